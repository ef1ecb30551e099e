"""Measure the listener and the expert against random play, under rules that they don't know.

    python tools/other_rules.py GAMES [RULE ...]

The rules are the cookbook's, the examples' and those of tests/strangers.py, each at its smallest
table.
"""

import sys
from pathlib import Path

import gofish_rules as gf
from gofish_rules.arena import match

ROOT = Path(__file__).parents[1]


def main(games, *names):
    sys.path[:0] = [str(ROOT / path) for path in ("tests", "examples", "examples/gofish-bluff/src")]
    from recipes import OTHERS_RULES
    from strangers import STRANGERS

    for variant in [*(cls() for cls in OTHERS_RULES), *STRANGERS]:
        if variant.name in names or not names:
            rules = gf.Rules(variant)
            players = rules.player_counts[0]
            print(f"{variant.name:16}{players} players", end="")
            for bot in "listener", "expert":
                seated = [bot] + ["random"] * (players - 1)
                share = match(seated, rules, games=int(games), seed=1).standings[0].win_share
                print(f"  {bot} {share.mean:.1%} ({share.low:.1%} to {share.high:.1%})", end="")
            print(flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

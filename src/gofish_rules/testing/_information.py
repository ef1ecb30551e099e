"""What an author should know of a rule that passes: none of it is a fault."""

from collections.abc import Iterator
from random import Random

from gofish_rules import GoFishError, Rules, new_game
from gofish_rules._core.rules import lines_of
from gofish_rules._shipped import is_shipped
from gofish_rules.arena import match
from gofish_rules.knowledge import sample

_GAMES = 24
_MAX_MOVES = 500


def information_on(rules: Rules) -> tuple[str, ...]:
    """Return the standard lines that are lost, how the bots do, and which tools refuse."""
    return (*_lost_lines(rules), *_bots(rules), *_refusals(rules))


def _lost_lines(rules: Rules) -> Iterator[str]:
    try:
        without_own = Rules(*(variant for variant in rules.variants if is_shipped(type(variant))))
    except GoFishError:
        without_own = Rules()
    topics = {line.key.split(".")[1] for line in lines_of(rules) if line.key.startswith("rules.")}
    for line in lines_of(without_own):
        if line.key.startswith("rules.") and line.key.split(".")[1] not in topics:
            yield f'The rules text no longer says "{line.text}" If that still holds, say it.'


def _bots(rules: Rules) -> Iterator[str]:
    players = min(rules.player_counts)
    for bot in "listener", "expert":
        seated = [bot] + ["forgetful"] * (players - 1)
        try:
            result = match(seated, rules, games=_GAMES, seed=0, jobs=1, max_moves=_MAX_MOVES)
        except GoFishError as error:
            yield f"The {bot} couldn't finish a match. {error}"
            continue
        share = result.standings[0].win_share
        yield (
            f"The {bot} won {share.mean:.0%} of {result.games} games against random play "
            f"({share.low:.0%} to {share.high:.0%}; par is {result.par:.0%})."
        )


def _refusals(rules: Rules) -> Iterator[str]:
    players = min(rules.player_counts)
    yield "The fast kernel refuses it, as it does every rule of your own."
    try:
        sample(new_game(players, rules, seed=0).view(0), Random(0))
    except GoFishError as error:
        yield f"knowledge.sample refuses it: {error}"
    try:
        from gofish_rules.learning._encoding import Encoding
    except ImportError:  # whoever lacks the extra has no use for the answer
        return
    try:
        Encoding(rules, players, "basic")
    except GoFishError as error:
        yield f"The learning environments refuse it: {error}"

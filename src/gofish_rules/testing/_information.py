"""What a rule that passes does to the rules text, the bots and the tools."""

from collections.abc import Iterator
from functools import partial
from random import Random

from gofish_rules import GoFishError, Rules, new_game
from gofish_rules._core.rules import lines_of
from gofish_rules._shipped import is_shipped
from gofish_rules.arena import match
from gofish_rules.knowledge import sample

_GAMES = 24
_GAMES_IF_BEHIND = 200
_MAX_MOVES = 500


def information_on(rules: Rules) -> tuple[str, ...]:
    """Return the standard lines that are lost, and which tools refuse."""
    return (*_lost_lines(rules), *_refusals(rules))


def _lost_lines(rules: Rules) -> Iterator[str]:
    try:
        without_own = Rules(*(variant for variant in rules.variants if is_shipped(type(variant))))
    except GoFishError:
        without_own = Rules()
    topics = {line.key.split(".")[1] for line in lines_of(rules) if line.key.startswith("rules.")}
    for line in lines_of(without_own):
        if line.key.startswith("rules.") and line.key.split(".")[1] not in topics:
            yield f'The rules text no longer says "{line.text}" If that still holds, say it.'


def bots_on(rules: Rules) -> tuple[list[str], list[str]]:
    """Play the listener and the expert against random play. Return notes, and warnings."""
    notes, warnings = [], []
    for bot in "listener", "expert":
        seated = [bot] + ["forgetful"] * (min(rules.player_counts) - 1)
        play = partial(match, seated, rules, seed=0, jobs=1, max_moves=_MAX_MOVES)
        try:
            result = play(games=_GAMES)
            if result.standings[0].win_share.mean < result.par:
                result = play(games=_GAMES_IF_BEHIND)
        except GoFishError as error:
            notes.append(f"The {bot} couldn't finish a match. {error}")
            continue
        share = result.standings[0].win_share
        line = (
            f"The {bot} won {share.mean:.0%} of {result.games} games against random play "
            f"({share.low:.0%} to {share.high:.0%}; par is {result.par:.0%})."
        )
        if result.unfinished:
            line += (
                f" {result.unfinished} were cut short at {_MAX_MOVES} moves, and nobody won those."
            )
        if result.no_winner:
            line += f" In {result.no_winner}, the rules let nobody win."
        if share.high < result.par:
            warnings.append(f"{line} Tell the bots what wins, in gofish_rewards or gofish_advice.")
        else:
            notes.append(line)
    return notes, warnings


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

"""The rules in force, as text that a family could play from."""

from collections.abc import Sequence

from gofish_rules._core.deck import Deck
from gofish_rules._core.dispatch import Dispatch
from gofish_rules._core.standard import Standard
from gofish_rules._core.variant import Variant
from gofish_rules._values.errors import PluginError, printable

# In the order of play. A variant's lines stand at the first of these hooks that it implements,
# and the standard line goes when a variant takes its hook over.
_STANDARD_LINES = {
    "gofish_max_players": "{players} people can play.",
    "gofish_deck": "Use a standard deck of 52 cards.",
    "gofish_extra_cards": "",
    "gofish_teams": "",
    "gofish_deal": "Deal seven cards each to two or three players, and five each to more. "
    "The rest, face down, is the pond.",
    "gofish_group": "",
    "gofish_book_size": "A book is {size} cards of one {group}.",
    "gofish_lays_book": "Lay a book face up as soon as you hold it, even from the deal.",
    "gofish_targets": "On your turn, ask another player who has cards (or anyone, if nobody has).",
    "gofish_wants": "Ask for a rank that you hold.",
    "gofish_actions": "",
    "gofish_answer": "Answers must be true.",
    "gofish_hand_over": "A player who has what you ask for hands it all over.",
    "gofish_again_after_hit": "If you get cards that way, ask again.",
    "gofish_fish": 'If you get none, "Go fish!": draw the top card of the pond, if there is one.',
    "gofish_again_after_miss": "Being told to go fish ends your turn, whatever you draw.",
    "gofish_next_player": "When your turn ends, the player on your left goes next.",
    "gofish_refill_size": "If you are to ask and have no cards, draw one. "
    "If the pond is empty too, sit out.",
    "any other": "",
    "gofish_ending": "The game ends{at_latest} when no cards are left to play.",
    "gofish_book_value": "Each book scores one point.",
    "gofish_bonus": "",
    "gofish_winners": "The highest score wins. A tie is a shared win.",
}


def describe(
    variants: Sequence[Variant], hooks: Dispatch, deck: Deck, player_counts: Sequence[int]
) -> str:
    """Number the standard lines that still hold, with each variant's lines among them."""
    topics = {
        variant.name: next(
            (hook for hook in _STANDARD_LINES if variant.name in hooks.implementers.get(hook, ())),
            "any other",
        )
        for variant in variants
    }
    facts = {
        "players": _either(player_counts),
        "size": next(iter(deck.book_sizes.values())),
        "group": "rank" if deck.groups_are_ranks else "group",
        "at_latest": ", at the latest," * bool(hooks.ending),
    }
    lines = []
    for hook, standard in _STANDARD_LINES.items():
        is_taken_over = hasattr(Standard, hook) and hooks.implementers[hook]
        if standard and not is_taken_over:
            lines.append(standard.format(**facts))
        for variant in variants:
            if topics[variant.name] == hook:
                lines += _lines_of(variant)
        if hook == "gofish_book_value" and is_taken_over and 1 in deck.book_values.values():
            lines.append("Any other book scores one point.")
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def _either(counts: Sequence[int]) -> str:
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return f"From {counts[0]} to {counts[-1]}"
    return f"Only {' or '.join(map(str, counts))}" if counts else "No number of"


def _lines_of(variant: Variant) -> list[str]:
    try:
        return [printable(line) for line in variant.describe().splitlines() if line]
    except Exception as error:
        raise PluginError(f"{variant.name!r}: describe must return text. ({error})") from error

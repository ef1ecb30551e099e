"""The rules in force, as text that a family could play from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gofish_rules._core.declaring import Call, declaration_of
from gofish_rules._core.hooks import HOOKS, Hooks
from gofish_rules._core.prepared import Prepared
from gofish_rules._core.variant import Variant
from gofish_rules._values.errors import PluginError, printable
from gofish_rules._values.plain import fields_of


class Line(NamedTuple):
    """A line of the rules text: its key in a table of words, its English, and its fields.

    A house rule's `text` may hold several lines, and its fields are its options.
    """

    key: str
    text: str
    fields: Mapping[str, Any]


def numbered(texts: Iterable[str]) -> str:
    """Number the lines of some texts."""
    lines = [printable(line) for text in texts for line in text.splitlines() if line]
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


def rules_text(
    variants: Sequence[Variant], prepared: Prepared, player_counts: Sequence[int]
) -> list[Line]:
    """Return the standard lines that still hold, with each rule's own lines among them."""
    places = {variant.name: _place(variant, prepared) for variant in variants}
    lines: list[Line] = []
    for hook in HOOKS.values():
        own = [_own_line(variant) for variant in variants if places[variant.name] is hook]
        standard = list(_standard_lines(hook, prepared, player_counts))
        lines += own + standard if hook is Hooks.gofish_book_value else standard + own
    return lines


def _place(variant: Variant, prepared: Prepared) -> Call:
    """Return the hook at which a rule's own lines stand."""
    for hook, names in prepared.dispatch.implementers.items():
        if variant.name in names and declaration_of(hook).line is not None:
            return hook
    return Hooks.gofish_react


def _own_line(variant: Variant) -> Line:
    try:
        text = "\n".join(variant.describe().splitlines())
    except Exception as error:
        raise PluginError(f"{variant.name!r}: describe must return text. ({error})") from error
    return Line(f"rule.{variant.name}", text, fields_of(variant))


def _standard_lines(hook: Call, prepared: Prepared, counts: Sequence[int]) -> Iterator[Line]:
    """Yield a hook's standard line, or what is still true of it beside the house rules."""
    key = f"rules.{hook.__name__.removeprefix('gofish_').replace('_', '-')}"
    text, deck = declaration_of(hook).line, prepared.deck
    if hook in prepared.implemented:
        if hook is Hooks.gofish_ending:
            text = "The game ends, at the latest, when no cards are left to play."
            yield Line(f"{key}.at-latest", text, {})
        if hook is Hooks.gofish_book_value and 1 in deck.book_values.values():
            yield Line(f"{key}.other", "Any other book scores one point.", {})
    elif text and hook is Hooks.gofish_max_players:
        yield Line(key, text.format(players=_either(counts)), {"counts": tuple(counts)})
    elif text and hook is Hooks.gofish_book_size:
        ((size, _),) = Counter(deck.book_sizes.values()).most_common(1)
        group = "rank" if deck.groups_are_ranks else "group"
        yield Line(f"{key}.{group}", text.format(size=size, group=group), {"size": size})
    elif text:
        yield Line(key, text, {})


def _either(counts: Sequence[int]) -> str:
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return f"From {counts[0]} to {counts[-1]}"
    return f"Only {' or '.join(map(str, counts))}" if counts else "No number of"

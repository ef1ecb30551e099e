"""The rules in force, as text that a family could play from."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gofish_rules._core.declaring import Call, declaration_of
from gofish_rules._core.hookspecs import HOOKS, Hooks
from gofish_rules._core.prepared import Prepared
from gofish_rules._core.variant import Variant
from gofish_rules._values.errors import PluginError, printable, safe_repr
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


def rules_text(prepared: Prepared, player_counts: Sequence[int]) -> list[Line]:
    """Return the standard lines that still hold, with each rule's own lines among them."""
    variants, replacements = prepared.dispatch.variants, _replacements(prepared)
    places = {variant.name: _place(variant, prepared) for variant in variants}
    lines: list[Line] = []
    for name, hook in HOOKS.items():
        own = [_own_line(variant) for variant in variants if places[variant.name] is hook]
        if name in replacements:
            lines += replacements[name] + own
        elif hook in prepared.implemented:
            lines += own + _line_beside_rule(hook, prepared)
        else:
            lines += _standard_line(hook, prepared, player_counts) + own
        if hook is Hooks.gofish_wild_cards and prepared.deck.wild_ranks:
            text = "Wild cards can't be asked for, and a hand with nothing else counts as empty."
            lines.append(Line("rules.wild-cards", text, {}))
        if hook is Hooks.gofish_removes_leftovers and prepared.deck.removes_leftovers:
            text = "A card that is left over goes out of play, face up, as soon as it is in a hand."
            lines.append(Line("rules.leftovers", text, {}))
        if hook is Hooks.gofish_book_size and name not in replacements:
            lines += _other_book_sizes(prepared)
    return lines


def _replacements(prepared: Prepared) -> dict[str, list[Line]]:
    lines: dict[str, list[Line]] = {}
    for rule, hooks in prepared.dispatch.each(Hooks.gofish_lines):
        for name, text in (hooks.gofish_lines() or {}).items():
            if name not in HOOKS or not declaration_of(HOOKS[name]).line:
                with_lines = [name for name, hook in HOOKS.items() if declaration_of(hook).line]
                raise PluginError(
                    f"{rule!r}: gofish_lines names {safe_repr(name)}, which has no standard line. "
                    f"These hooks have one: {', '.join(with_lines)}."
                )
            lines.setdefault(name, [])
            if text:
                lines[name].append(Line(f"rule.{rule}.{_topic(HOOKS[name])}", text, {}))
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


def _topic(hook: Call) -> str:
    return hook.__name__.removeprefix("gofish_").replace("_", "-")


def _standard_line(hook: Call, prepared: Prepared, counts: Sequence[int]) -> list[Line]:
    """Return the line of a hook that no rule implements, if it has one."""
    key, text = f"rules.{_topic(hook)}", declaration_of(hook).line
    if not text:
        return []
    if hook is Hooks.gofish_max_players:
        return [Line(key, text.format(players=_either(counts)), {"counts": tuple(counts)})]
    if hook is Hooks.gofish_book_size:
        size, group = _usual_size(prepared), "rank" if prepared.deck.groups_are_ranks else "group"
        return [Line(f"{key}.{group}", text.format(size=size, group=group), {"size": size})]
    if hook is Hooks.gofish_ending and prepared.deck.has_leftovers:
        return [Line(f"{key}.no-books", "The game ends when no more books can be made.", {})]
    if hook is Hooks.gofish_winners and Hooks.gofish_ending in prepared.implemented:
        text = "Unless a rule above names the winner, the highest score wins."
        return [Line(f"{key}.unless-named", text, {})]
    if hook is Hooks.gofish_tie_break and Hooks.gofish_winners in prepared.implemented:
        return []
    return [Line(key, text, {})]


def _line_beside_rule(hook: Call, prepared: Prepared) -> list[Line]:
    """Return what is still true of a standard line, when a rule implements its hook."""
    key = f"rules.{_topic(hook)}"
    if hook is Hooks.gofish_ending and prepared.deck.has_leftovers:
        text = "The game ends, at the latest, when no more books can be made."
        return [Line(f"{key}.no-books.at-latest", text, {})]
    if hook is Hooks.gofish_ending:
        text = "The game ends, at the latest, when no cards are left to play."
        return [Line(f"{key}.at-latest", text, {})]
    if hook is Hooks.gofish_book_value and 1 in map(
        prepared.deck.book_values.get, _sizes(prepared)
    ):
        return [Line(f"{key}.other", "Any other book scores one point.", {})]
    if hook is Hooks.gofish_tie_break:
        return [Line(f"{key}.remaining", "Any tie that remains is a shared win.", {})]
    return []


def _sizes(prepared: Prepared) -> dict[str, int]:
    """Return the size of each group's book, but for the wild ranks, which make none."""
    deck = prepared.deck
    return {group: size for group, size in deck.book_sizes.items() if group not in deck.wild_ranks}


def _usual_size(prepared: Prepared) -> int:
    """Return the commonest size of a book."""
    counts = Counter(_sizes(prepared).values())
    return max(counts, key=counts.__getitem__, default=0)


def _other_book_sizes(prepared: Prepared) -> list[Line]:
    usual = _usual_size(prepared)
    return [
        Line(
            "rules.book-size.other",
            f"For {group}, a book is {size} cards.",
            {"rank": group, "size": size},
        )
        for group, size in _sizes(prepared).items()
        if size != usual
    ]


def _either(counts: Sequence[int]) -> str:
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return f"From {counts[0]} to {counts[-1]}"
    return f"Only {' or '.join(map(str, counts))}" if counts else "No number of"

"""The rules in force, as text that a family could play from."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gofish_rules._core.deck import Deck
from gofish_rules._core.declarations import Call, declaration_of
from gofish_rules._core.hookspecs import HOOKS, Hooks
from gofish_rules._core.plugins import Plugins
from gofish_rules._core.variant import Variant
from gofish_rules._values.data import fields_of
from gofish_rules._values.english import english
from gofish_rules._values.errors import PluginError, printable, safe_repr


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


def rules_text(plugins: Plugins, deck: Deck, player_counts: Sequence[int]) -> list[Line]:
    """Return the standard lines that still hold, with each rule's own lines among them."""
    replacements = _replacements(plugins)
    places = {variant.name: _place(variant, plugins) for variant in plugins.variants}
    lines: list[Line] = []
    for name, hook in HOOKS.items():
        own = [_own_line(variant) for variant in plugins.variants if places[variant.name] is hook]
        if name in replacements:
            lines += replacements[name] + own
        elif hook in plugins.implemented:
            lines += own + _line_beside_rule(hook, deck)
        else:
            lines += _standard_line(hook, plugins, deck, player_counts) + own
        if hook is Hooks.gofish_wild_cards and deck.wild_ranks:
            lines.append(_line("rules.wild-cards"))
        if hook is Hooks.gofish_removes_leftovers and deck.removes_leftovers:
            lines.append(_line("rules.leftovers"))
        if hook is Hooks.gofish_book_size and name not in replacements:
            usual = _usual_size(deck)
            for group, size in _sizes(deck).items():
                if size != usual:
                    lines.append(_line("rules.book-size.other", rank=group, size=size))
    return lines


def _line(key: str, **fields: Any) -> Line:
    """Return a line of the English table."""
    either = " or ".join(map(str, fields.get("counts", ())))
    return Line(key, english()[key].replace("{counts:either}", either).format(**fields), fields)


def _replacements(plugins: Plugins) -> dict[str, list[Line]]:
    with_lines = {name: key for name, hook in HOOKS.items() if (key := declaration_of(hook).line)}
    lines: dict[str, list[Line]] = {}
    for rule, hooks in plugins.each(Hooks.gofish_lines):
        for name, text in (hooks.gofish_lines() or {}).items():
            if name not in with_lines:
                raise PluginError(
                    f"{rule!r}: gofish_lines names {safe_repr(name)}, which has no standard line. "
                    f"These hooks have one: {', '.join(with_lines)}."
                )
            lines.setdefault(name, [])
            if text:
                topic = with_lines[name].removeprefix("rules.")
                lines[name].append(Line(f"rule.{rule}.{topic}", text, {}))
    return lines


def _place(variant: Variant, plugins: Plugins) -> Call:
    """Return the hook whose place in the rules text gets this rule's description."""
    for hook, names in plugins.implementers.items():
        if variant.name in names and declaration_of(hook).line is not None:
            return hook
    return Hooks.gofish_react


def _own_line(variant: Variant) -> Line:
    try:
        text = "\n".join(variant.describe().splitlines())
    except Exception as error:
        raise PluginError(f"{variant.name!r}: describe must return text. ({error})") from error
    return Line(f"rule.{variant.name}", text, fields_of(variant))


def _standard_line(hook: Call, plugins: Plugins, deck: Deck, counts: Sequence[int]) -> list[Line]:
    """Return the line of a hook that no rule implements, if it has one."""
    key = declaration_of(hook).line
    if not key or (hook is Hooks.gofish_tie_break and Hooks.gofish_winners in plugins.implemented):
        return []
    if hook is Hooks.gofish_max_players:
        if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
            return [_line(key, least=counts[0], most=counts[-1])]
        return [_line(f"{key}.only", counts=tuple(counts)) if counts else _line(f"{key}.none")]
    if hook is Hooks.gofish_book_size:
        made_of = "rank" if deck.groups_are_ranks else "group"
        return [_line(f"{key}.{made_of}", size=_usual_size(deck))]
    if hook is Hooks.gofish_ending and deck.has_leftovers:
        return [_line(f"{key}.no-books")]
    if hook is Hooks.gofish_winners and Hooks.gofish_ending in plugins.implemented:
        return [_line(f"{key}.unless-named")]
    return [_line(key)]


def _line_beside_rule(hook: Call, deck: Deck) -> list[Line]:
    """Return what is still true of a standard line, when a rule implements its hook."""
    key = declaration_of(hook).line
    if hook is Hooks.gofish_ending:
        return [_line(f"{key}.no-books.at-latest" if deck.has_leftovers else f"{key}.at-latest")]
    if hook is Hooks.gofish_book_value and 1 in map(deck.book_values.get, _sizes(deck)):
        return [_line(f"{key}.other")]
    if hook is Hooks.gofish_tie_break:
        return [_line(f"{key}.remaining")]
    return []


def _sizes(deck: Deck) -> dict[str, int]:
    """Return the size of each group's book. Wild ranks make none, and are left out."""
    return {group: size for group, size in deck.book_sizes.items() if group not in deck.wild_ranks}


def _usual_size(deck: Deck) -> int:
    """Return the commonest size of a book."""
    counts = Counter(_sizes(deck).values())
    return max(counts, key=counts.__getitem__, default=0)

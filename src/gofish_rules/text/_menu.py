"""A seat's actions as a person picks from them: in a numbered list, or in labelled groups."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from math import ceil

from gofish_rules import Action, Ask, Card, IllegalAction, Leave, PluginError, View
from gofish_rules._values.data import fields_of
from gofish_rules.text._narrator import Narrator
from gofish_rules.text._vocabulary import BLANK

_LENGTH = 12


def rule_interrupts(view: View) -> list[Action]:
    """Return what house rules let this seat do at any moment."""
    return [action for action in view.interrupts if not isinstance(action, Leave)]


def short_menu(view: View, narrator: Narrator) -> list[str]:
    """List the first few numbered actions."""
    lines = _numbered_lines(view, narrator)
    if len(lines) <= _LENGTH:
        return lines
    more = narrator.phrase("play.more-moves", count=len(lines) - _LENGTH)
    return [*lines[:_LENGTH], f"  {more}"]


def whole_menu(view: View, narrator: Narrator) -> list[str]:
    """List the asks, and all the numbered actions."""
    asks = [action for action in view.legal_actions if isinstance(action, Ask)]
    return [f"  {narrator.say(ask)}" for ask in asks] + _numbered_lines(view, narrator)


def chosen_by_number(line: str, view: View, narrator: Narrator, at_prompt: bool) -> Action | None:
    """Return the action that a line such as `#2` picks, or `None` if it is no such line."""
    number, numbered = re.fullmatch(r"(#?)([0-9]{1,6})", line), _numbered(view)
    if not number or not numbered:
        return None
    may_be_a_rank = any(isinstance(action, Ask) for action in view.legal_actions)
    if not number[1] and (may_be_a_rank or not at_prompt):
        return None
    if not 1 <= int(number[2]) <= len(numbered):
        raise IllegalAction("no-such-number", narrator.phrase("play.choose", count=len(numbered)))
    return numbered[int(number[2]) - 1]


def _numbered(view: View) -> list[Action]:
    others = [action for action in view.legal_actions if not isinstance(action, Ask)]
    return others + [action for action in rule_interrupts(view) if action not in others]


def _numbered_lines(view: View, narrator: Narrator) -> list[str]:
    return [f"  #{n} {narrator.say(action)}" for n, action in enumerate(_numbered(view), 1)]


Path = tuple[Hashable, ...]
"""The choices that lead to an action: its type, then what it is about, and then whom."""


class Groups:
    """Some actions, ordered so that any group of them is a range.

    Attributes:
        actions: The actions in that order.
    """

    def __init__(self, actions: Sequence[Action], narrator: Narrator) -> None:
        self._narrator = narrator
        paths = {action: self._path(action) for action in actions}
        firsts: dict[Path, int] = {}
        order = {
            action: [firsts.setdefault(path[: n + 1], len(firsts)) for n in range(len(path))]
            for action, path in paths.items()
        }
        self.actions = sorted(paths, key=order.__getitem__)
        self._paths = [paths[action] for action in self.actions]

    def split(self, places: range, most: int) -> list[range]:
        """Divide some of the actions into as many groups as there is room for."""
        groups = [places]
        for depth in range(1, 1 + max((len(self._paths[n]) for n in places), default=0)):
            finer = self._runs(places, depth)
            if len(finer) > most:
                return groups if len(groups) > 1 else _joined(finer, most)
            groups = finer
        return groups

    def labels(self, groups: Sequence[range]) -> list[str]:
        """Label each group by what its actions share. If labels repeat, use the first and last."""
        try:
            labels = [self._shared(group) for group in groups]
        except PluginError:  # a plugin's template can't take a blank
            labels = []
        if len(set(labels)) == len(groups):
            return labels
        ends = [dict.fromkeys([self.actions[g[0]], self.actions[g[-1]]]) for g in groups]
        return [f" {BLANK} ".join(map(self._narrator.say, actions)) for actions in ends]

    def _runs(self, places: range, depth: int) -> list[range]:
        """Group the actions whose paths begin alike."""
        runs = [list(run) for _, run in groupby(places, lambda n: self._paths[n][:depth])]
        return [range(run[0], run[-1] + 1) for run in runs]

    def _shared(self, group: range) -> str:
        first = self.actions[group[0]]
        alike = [fields_of(self.actions[n]) for n in group if type(self.actions[n]) is type(first)]
        shared = {name: _common([fields[name] for fields in alike]) for name in alike[0]}
        return self._narrator._sentence(first, **shared)

    def _path(self, action: Action) -> Path:
        template, _, _ = self._narrator._template(action)
        seats = re.findall(r"\{(\w+):(?:[Ww]ho|seats)", template)
        fields = sorted(fields_of(action).items(), key=lambda field: field[0] in seats)
        return (type(action), *(part for _, value in fields for part in _parts(value)))


def _parts(value: Hashable) -> Iterator[Hashable]:
    if isinstance(value, Card):
        yield from (value.rank, value.suit)
    elif isinstance(value, tuple):
        yield len(value)
        for item in value:
            yield from _parts(item)
    else:
        yield value


def _common(values: Sequence[object]) -> object:
    """Return the value that all of these are, with a blank for each part in which they differ."""
    if all(value == values[0] for value in values):
        return values[0]
    cards = [value for value in values if isinstance(value, Card)]
    if len(cards) == len(values):
        rank, suit = _common([c.rank for c in cards]), _common([c.suit for c in cards])
        return Card(str(rank), str(suit))
    tuples = [value for value in values if isinstance(value, tuple)]
    if len(tuples) == len(values) and len({len(items) for items in tuples}) == 1:
        return tuple(map(_common, zip(*tuples, strict=True)))
    return BLANK


def _joined(groups: Sequence[range], most: int) -> list[range]:
    """Join neighbours, until no more than `most` groups are left."""
    size = ceil(len(groups) / most)
    runs = [groups[n : n + size] for n in range(0, len(groups), size)]
    return [range(run[0].start, run[-1].stop) for run in runs]

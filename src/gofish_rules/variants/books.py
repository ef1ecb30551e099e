"""House rules on what makes a book, and what it scores."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping

import attrs

from gofish_rules import Rules, RulesError, Variant, hookimpl


@attrs.frozen
class Pairs(Variant):
    """Two cards of a rank make a book. Of three, lay two and keep one."""

    name = "pairs"

    @hookimpl
    def gofish_book_size(self) -> int:
        return 2


@attrs.frozen
class Threes(Variant):
    """Three cards of a rank make a book."""

    name = "threes"

    @hookimpl
    def gofish_book_size(self, group: str) -> int | None:
        return None if group == "Joker" else 3  # there are only two jokers

    @hookimpl
    def gofish_removes_leftovers(self) -> bool:
        return True


_FACE_VALUES = {str(n): n for n in range(2, 11)} | {"J": 11, "Q": 12, "K": 13, "A": 15, "Joker": 20}
_NAMES = "two three four five six seven eight nine ten jack queen king ace joker"
_IN_WORDS = dict(zip(_FACE_VALUES, _NAMES.split(), strict=True))


def _spellings(rank: str) -> set[str]:
    """Return what someone might write for a rank, in lower case."""
    names = {rank.casefold(), _IN_WORDS.get(rank, rank.casefold())}
    plurals = {f"{name}es" if name.endswith("x") else f"{name}s" for name in names}
    return names | plurals | ({"t"} if rank == "10" else set())


def _pairs(values: Mapping[str, int] | Iterable[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    try:
        table = dict(values)
    except (TypeError, ValueError):
        table = None
    if table is None or not all(isinstance(r, str) and type(v) is int for r, v in table.items()):
        raise RulesError(
            "'rank-scores' takes a whole number for each rank: values={'cat': 3}.", reason="values"
        )
    return tuple(sorted(table.items()))


@attrs.frozen
class RankScores(Variant):
    """A book scores its face value: jack 11, queen 12, king 13, ace 15, joker 20.

    Attributes:
        values: Other values, for any ranks. One for a rank that the deck lacks is ignored, unless
            it looks like a slip for one that it has, such as `k` or `King`.
    """

    name = "rank-scores"
    revision = 2
    values: tuple[tuple[str, int], ...] = attrs.field(default=(), converter=_pairs)

    @hookimpl
    def gofish_book_value(self, group: str) -> int:
        at = bisect_left(self.values, (group,))  # they are sorted, and there may be very many
        value = dict(self.values[at : at + 1]).get(group, _FACE_VALUES.get(group))
        if value is None:
            raise RulesError(
                f"{group!r} has no face value. Give one: rank-scores:values={group}=5",
                reason="no-value",
                details={"name": group},
            )
        return value

    @hookimpl
    def gofish_refuse_rules(self, rules: Rules) -> str | None:
        given = {rank for rank, _ in self.values}
        meant = {
            word: rank for rank in rules.groups if rank not in given for word in _spellings(rank)
        }
        for rank in sorted(given.difference(rules.groups)):
            if found := meant.get(rank.strip().casefold()):
                return f"The deck has no rank {rank!r}. Did you mean {found!r}?"
        return None

    def at_revision(self, revision: int) -> Variant:
        if revision == 1:
            return _RankScores1(self.values)
        return super().at_revision(revision)

    def describe(self) -> str:
        own = ", ".join(f"{rank} {value}" for rank, value in self.values)
        return super().describe() + (f" But these score as follows: {own}." if own else "")


@attrs.frozen
class _RankScores1(RankScores):
    """A book scores its face value: jack 11, queen 12, king 13, ace 15, joker 20.

    This revision also ignores a slip, such as `k` for `K`.
    """

    revision = 1

    @hookimpl
    def gofish_refuse_rules(self, rules: Rules) -> str | None:
        return None

"""What a printed table shows, in one reader's words, and its layout as text."""

import textwrap
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from gofish_rules import Card, State, View
from gofish_rules._core.view import seen_of
from gofish_rules._values.cards import RANKS, SUITS
from gofish_rules._values.events import Ended, TurnBegan

if TYPE_CHECKING:
    from gofish_rules.text._narrator import Narrator


class Pile(NamedTuple):
    """Some cards: how many, and if the reader may see them, which, and what they are called."""

    size: int
    cards: tuple[Card, ...] = ()
    text: str = ""


class Row(NamedTuple):
    """One seat. Its facts are its team, its count of cards and its score, as far as they apply."""

    name: str
    facts: list[str]
    books: str
    hand: Pile
    is_to_act: bool


class Display(NamedTuple):
    """A whole table.

    Attributes:
        own_hand: The reader's hand as a line, in place of the cards in their row.
        lines: The teams' scores, the rules' standing facts, and who must act or who has won.
    """

    rows: list[Row]
    pond_label: str
    pond: Pile
    own_hand: str
    lines: list[str]


def describe(game: View | State, narrator: "Narrator", *, numbered: bool = True) -> Display:
    """Describe all that a view holds, or with a state every card and note."""
    if isinstance(game, State):
        view, hands = game.view(None), dict(enumerate(game.hands))
        notes = tuple((note.key, note.value) for note in game._hidden.notes)
        pond = Pile(len(game.pond), game.pond, _in_order(game.pond, narrator))
    else:
        view, notes, pond = game, seen_of(game).notes, Pile(game.pond_size)
        hands = {} if game.seat is None else {game.seat: game.hand}

    rows = [
        _row(view, seat, hands.get(seat, ()), narrator, numbered)
        for seat in range(len(view.hand_sizes))
    ]
    own_hand = ""
    if view.seat is not None and not view.is_over:
        cards = rows[view.seat].hand.text or narrator.phrase("play.hand.empty")
        own_hand = f"{narrator.phrase('play.hand')} {cards}"
    lines = [*_team_scores(view, narrator), *_facts(notes, narrator), _status(view, narrator)]
    return Display(rows, narrator.phrase("play.pond", count=pond.size), pond, own_hand, lines)


def is_usual(card: Card) -> bool:
    """Whether a card is one of the standard 52."""
    return card.rank in RANKS and card.suit in SUITS


def _row(
    view: View, seat: int, hand: tuple[Card, ...], narrator: "Narrator", numbered: bool
) -> Row:
    phrase, name = narrator.phrase, narrator.name(seat)
    if numbered:
        name = f"{seat + 1}. {name}"
    if seat == view.seat:
        name += f" ({phrase('play.you')})"
    if seat in view.left:
        facts = [phrase("play.left", player=seat)]
    else:
        facts = [phrase("play.cards", count=view.hand_sizes[seat])]
    if _has_teams(view):
        facts.insert(0, phrase("play.team", number=view.teams[seat] + 1))
    else:
        facts.append(phrase("play.score", score=view.scores[seat]))

    laid = Counter(phrase("play.book", rank=b.rank) for b in view.books if b.owner == seat)
    books = [book if count == 1 else f"{book} (x{count})" for book, count in laid.items()]
    books_text = phrase("play.books" if books else "play.books.none", books=", ".join(books))
    pile = Pile(view.hand_sizes[seat], hand, _by_rank(hand, narrator))
    return Row(name, facts, books_text, pile, seat == view.to_act)


def _by_rank(hand: Sequence[Card], narrator: "Narrator") -> str:
    """Name a hand's cards, as in `7♣ 7♥ | K♠`, or `cat: red, blue | dog: red`."""
    groups = []
    for rank, of_rank in groupby(hand, lambda card: card.rank):
        cards = list(of_rank)
        if all(map(is_usual, cards)):
            groups.append(_in_order(cards, narrator))
        else:
            suits = ", ".join(narrator.phrase("name-of-suit", suit=card.suit) for card in cards)
            groups.append(f"{narrator.phrase('name-of-rank', rank=rank)}: {suits}")
    return " | ".join(groups)


def _in_order(cards: Sequence[Card], narrator: "Narrator") -> str:
    names = [
        narrator.phrase("play.card", card=card) if is_usual(card) else narrator.say(card)
        for card in cards
    ]
    return (", " if any(" " in name for name in names) else " ").join(names)


def _has_teams(view: View) -> bool:
    return len(set(view.teams)) < len(view.teams)


def _team_scores(view: View, narrator: "Narrator") -> list[str]:
    if not _has_teams(view):
        return []
    scores = dict(zip(view.teams, view.scores, strict=True))
    teams = [
        f"{narrator.phrase('play.team', number=team + 1)}: "
        f"{narrator.phrase('play.score', score=score)}"
        for team, score in scores.items()
    ]
    return [" | ".join(teams)]


def _facts(notes: Iterable[tuple[str, Hashable]], narrator: "Narrator") -> list[str]:
    """Say each note for which the table of words has an entry."""
    return [
        narrator.phrase(f"note.{key}", value=value)
        for key, value in notes
        if value is not None and f"note.{key}" in narrator._vocabulary.words
    ]


def _status(view: View, narrator: "Narrator") -> str:
    if view.to_act is None:
        ends = [event for event in view.latest if isinstance(event, Ended)]
        return " ".join(map(narrator.say, ends))
    return narrator.say(view.decision or TurnBegan(view.to_act))


_NO_BREAK = "\0"  # stands for a space at which a line must not break


def as_text(display: Display, width: int) -> str:
    """Return a row for each seat, and then the other lines."""
    lines = []
    heads = _in_columns([[row.name, *row.facts] for row in display.rows])
    for row, head in zip(display.rows, heads, strict=True):
        head = f"  {head}"
        room = width - _width(head)
        if room >= min(_width(row.books), 24):
            first, *rest = wrapped(row.books, room)
            lines += [head + first, *(" " * _width(head) + line for line in rest)]
        else:
            lines += [*wrapped(head.rstrip(), width), *wrapped(row.books, width, "    ")]
        if not display.own_hand:
            lines += wrapped(row.hand.text, width, "    ")
    pond = display.pond_label + (f" | {display.pond.text}" if display.pond.text else "")
    for line in (pond, display.own_hand, *display.lines):
        lines += wrapped(line, width, "  ", "    ")
    return "\n".join(lines)


def wrapped(text: str, width: int, indent: str = "", later_indent: str | None = None) -> list[str]:
    """Break a line between words, and if it can be helped not inside a group of cards."""
    groups = text.split(" | ")
    if len(groups) > 1:
        is_short = [len(group) < width // 2 for group in groups]
        pairs = zip(groups, is_short, strict=True)
        text = f"{_NO_BREAK}| ".join(
            g.replace(" ", _NO_BREAK) if short else g for g, short in pairs
        )
    lines = textwrap.wrap(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=indent if later_indent is None else later_indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace(_NO_BREAK, " ") for line in lines]


def _in_columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(_width, column)) + 3 for column in zip(*rows, strict=True)]
    return [
        "".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        )
        for row in rows
    ]


def _width(text: str) -> int:
    """Count the terminal's columns: two for a Chinese character or an emoji, none for an accent."""
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in letters)

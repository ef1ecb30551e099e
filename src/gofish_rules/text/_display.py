"""What a table shows, in one reader's words. `_columns.py` and `_printing.py` draw it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from gofish_rules._core.state import State
from gofish_rules._core.view import View, seen_of
from gofish_rules._values.cards import RANKS, SUITS, Card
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

"""`hint`: a good move, and why."""

from collections.abc import Mapping, Sequence

import attrs

from gofish_rules.bots import _evidence as evidence
from gofish_rules.bots._options import legal_actions
from gofish_rules.bots._teacher import Teacher
from gofish_rules.plugin import Action, Ask, Event, IllegalAction, View
from gofish_rules.text import ENGLISH, Narrator


@attrs.frozen
class Hint:
    """A suggested move, with its reason. Two are equal if their actions and texts are.

    Attributes:
        action: The move.
        text: The move and its reason in words, as `str(hint)` gives too.
        reason: Why, as a code: `only` (there is no other move), `certain` (a sure hit),
            `certain-book`, `book` (a fair chance of one), `likely` (the chance of a hit),
            `quiet` (the same, and it gives nothing away), `fish` (a sure miss, for the draw),
            `advised` (by a house rule), `reward` (it suits a house rule's way of winning) or
            `other`.
        hit: The chance that the ask hits, or `None` if the move isn't an ask.
        book: The chance that the answer completes a book, or `None` if the move isn't an ask.
        evidence: The earlier event that proves a sure hit or miss, if any one event does.
        evidence_index: Where that event is in `view.events`.
        passed_over: A sure hit that this move is preferred to, if there is one. The text says why.
    """

    action: Action
    text: str
    reason: str = attrs.field(default="other", kw_only=True, eq=False)
    hit: float | None = attrs.field(default=None, kw_only=True, eq=False)
    book: float | None = attrs.field(default=None, kw_only=True, eq=False)
    evidence: Event | None = attrs.field(default=None, kw_only=True, eq=False)
    evidence_index: int | None = attrs.field(default=None, kw_only=True, eq=False)
    passed_over: Ask | None = attrs.field(default=None, kw_only=True, eq=False)

    def __str__(self) -> str:
        return self.text


def hint(view: View, names: Sequence[str] = (), words: Mapping[str, str] = ENGLISH) -> Hint:
    """Suggest a move, from this view alone.

    It is the expert's move, or a plainer one that the expert rates nearly as well. A sure hit is
    passed over only for a gain that the hint names. `Expert.ratings` rates every move.

    Args:
        view: The view of the seat to act.
        names: The players' names, as for a `Narrator`.
        words: The table of words, as for a `Narrator`.

    Returns:
        The move and its reason. One view always gets the same hint.

    Raises:
        IllegalAction: If this seat isn't to act. Its message is in the language of `words`.
        RulesError: If `view`, `names` or `words` isn't what a `Narrator` takes.

    Examples:
        >>> state = gf.position(["7 7 9", "Q K", "7 Q"], pond="7 9 9 9 K K K Q Q", turn=2)
        >>> state = gf.apply(state, gf.Ask(2, 1, "7"))
        >>> print(hint(state.view(0), ["Me", "Ann", "Otter"]))
        Ask Otter for sevens: you know that it will be a hit. Otter asked for sevens.
    """
    narrator = Narrator(view, names, words)
    try:
        legal_actions(view)
    except IllegalAction as error:
        message = narrator.say(error)
        raise IllegalAction(error.code, message, reason=error.reason, seat=error.seat) from None
    teacher = Teacher(view)
    action, passed_over, gain = teacher.choose()
    reason = teacher.reason(action)
    hit = book = proof = None
    if isinstance(action, Ask):
        hit, book = teacher.hit(action), teacher.book(action)
        proof = evidence.of_outcome(view, action, hit)

    key = f"hint.{reason}"
    shown_hit, shown_book = min(max(hit or 0.0, 0.01), 0.99), min(book or 0.0, 0.99)
    text = narrator.phrase(key, action=narrator.say(action), hit=shown_hit, book=shown_book)
    next_key, fields = None, {}
    if passed_over:
        next_key = f"hint.instead.{gain}"
        fields = {"target": passed_over.target, "rank": passed_over.rank}
    elif reason in ("certain", "certain-book", "fish"):
        next_key = f"hint.proof.{proof.key if proof else 'counted'}"
        fields = proof.fields if proof else {}
    # A translation that has only the first sentence isn't followed by a second in English.
    if next_key and (next_key in words or key not in words):
        text += " " + narrator.phrase(next_key, **fields)
    return Hint(
        action,
        text,
        reason=reason,
        hit=hit,
        book=book,
        evidence=view.events[proof.position] if proof else None,
        evidence_index=proof.position if proof else None,
        passed_over=passed_over,
    )

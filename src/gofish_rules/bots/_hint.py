"""`hint`: the expert's move, and why."""

from collections.abc import Mapping, Sequence
from random import Random

import attrs

from gofish_rules.bots._expert import Expert
from gofish_rules.knowledge import Knowledge
from gofish_rules.plugin import Action, Ask, View
from gofish_rules.text._english import ENGLISH
from gofish_rules.text._narrator import Narrator


@attrs.frozen
class Hint:
    """A suggested `action`. `text`, also `str(hint)`, gives it with its reason in a sentence."""

    action: Action
    text: str

    def __str__(self) -> str:
        return self.text


def hint(view: View, names: Sequence[str] = (), words: Mapping[str, str] = ENGLISH) -> Hint:
    """Return what the expert would do, from this view alone.

    `names` and `words` are those of a `Narrator`.

    Raises:
        IllegalAction: If this seat isn't to act.
    """
    narrator = Narrator(view, names, words)
    if not view.legal_actions:
        raise view.why_illegal(Ask(view.seat or 0, 0, ""))  # type: ignore[misc]
    favourites = Expert().favourites(view)
    action = Random(view.move).choice([a for a in favourites if isinstance(a, Ask)] or favourites)
    reason, facts = _reason(view, action)
    return Hint(action, narrator._fill(f"hint.{reason}", {"action": narrator.say(action), **facts}))


def _reason(view: View, action: Action) -> tuple[str, dict[str, float]]:
    if len(view.legal_actions) == 1:
        return "only", {}
    if not isinstance(action, Ask):
        return "other", {}
    knowledge, want = Knowledge(view), (action.target, action.rank, action.suit)
    cards = [card for card in view.hand if card.rank == action.rank]
    hit, book = knowledge.chance(*want), 0.0
    if cards and view.rules.group(cards[0]) == action.rank:
        needed = view.rules.book_size(action.rank) - len(cards)
        if needed == 1 or (needed > 1 and "hand-overs" not in view.rules.unproven):
            book = knowledge.chance(*want, count=needed)
    facts = {"hit": min(max(hit, 0.01), 0.99), "book": min(book, 0.99)}
    if hit == 1:
        return "certain-book" if book == 1 else "certain", facts
    if hit == 0:
        return "fish" if view.pond_size else "other", facts
    if book >= 0.1:
        return "book", facts
    return "quiet" if knowledge.told(action.rank) else "likely", facts

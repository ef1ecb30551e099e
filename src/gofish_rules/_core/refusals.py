"""The reasons for which an action is refused. The English table of words has their sentences."""

import re

from gofish_rules._values.cards import Card, plain_text
from gofish_rules._values.english import english
from gofish_rules._values.errors import IllegalAction

_REASONS_BY_CODE = {
    "game-over": "game-over",
    "stale-move": "stale-move",
    "not-your-turn": "not-your-turn you-left not-your-seat",
    "unknown-action": "unknown-action no-such-player not-now may-not-leave not-an-object "
    "bad-move-number unknown-type bad-fields",
    "bad-target": "no-such-seat target-is-you ask-one-player ask-everyone target-has-no-cards "
    "target-left must-ask target-not-allowed",
    "rank-not-held": "rank-not-text no-such-rank rank-not-held",
    "bad-card": "suit-not-text name-no-suit name-a-suit wild-card card-held card-not-allowed",
}
CODES = {reason: code for code, reasons in _REASONS_BY_CODE.items() for reason in reasons.split()}

# For a programmer's mistake, the engine says what it was given. A player's table doesn't.
_WITH_WHAT_WAS_GIVEN = {
    "unknown-action": "{} isn't an action in this game.",
    "no-such-player": "There is no player {}.",
    "no-such-seat": "There is no seat {} at this table.",
    "rank-not-text": "A rank is text, like '7', not {}.",
    "no-such-rank": "There is no rank {} in this game.",
    "suit-not-text": "A suit is text, like 'H', not {}.",
    "bad-move-number": "A move is a whole number, not {}.",
    "unknown-type": "This game has no action of type {}.",
    "bad-fields": "{}",
}


def refusal(
    reason: str,
    given: str = "",
    *,
    seat: int | None = None,
    rank: str | None = None,
    card: Card | None = None,
) -> IllegalAction:
    """Return the error for a reason. `given` goes into its sentence's field, if that has one."""
    template = _WITH_WHAT_WAS_GIVEN.get(reason) or english()[f"error.{reason}"]
    message = re.sub(r"\{.*?\}", lambda field: given, template)
    code, rank = CODES[reason], plain_text(rank)
    return IllegalAction(code, message, reason=reason, seat=seat, rank=rank, card=card)

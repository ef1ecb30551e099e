"""Why an action is illegal. Every refusal depends on the actor's view alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gofish_rules._values.actions import EVERYONE, Ask, Target
from gofish_rules._values.cards import RANKS, Card, plain_text
from gofish_rules._values.errors import IllegalAction, safe_repr
from gofish_rules._values.plain import is_whole

if TYPE_CHECKING:
    from gofish_rules._core.view import View

REFUSALS = {
    # reason: (code, message)
    "game-over": ("game-over", "The game is over."),
    "not-your-turn": ("not-your-turn", "It isn't your turn."),
    "unknown-action": ("unknown-action", "{given} isn't an action in this game."),
    "no-such-player": ("unknown-action", "There is no player {given}."),
    "not-now": ("unknown-action", "You can't do that now."),
    "you-left": ("not-your-turn", "You have left the game."),
    "may-not-leave": ("unknown-action", "The rules don't let you leave now."),
    "no-such-seat": ("bad-target", "There is no seat {given} at this table."),
    "target-is-you": ("bad-target", "You can't ask yourself."),
    "ask-one-player": ("bad-target", "Ask one player, not the whole table."),
    "ask-everyone": ("bad-target", "In this game you ask the whole table, not one player."),
    "target-has-no-cards": ("bad-target", "That player has no cards, so ask someone else."),
    "target-left": ("bad-target", "That player has left the game."),
    "must-ask": ("bad-target", "The rules don't let you ask that player now. Ask Player {given}."),
    "target-not-allowed": ("bad-target", "The rules don't let you ask that player now."),
    "rank-not-text": ("rank-not-held", "A rank is text, like '7', not {given}."),
    "no-such-rank": ("rank-not-held", "There is no rank {given} in this game."),
    "rank-not-held": (
        "rank-not-held",
        "You can only ask for a rank you hold, and you have no {given}.",
    ),
    "suit-not-text": ("bad-card", "A suit is text, like 'H', not {given}."),
    "name-no-suit": ("bad-card", "Ask for a rank, without naming a suit."),
    "name-a-suit": ("bad-card", "Ask for one exact card: name its suit too."),
    "wild-card": ("bad-card", "A wild card can't be asked for."),
    "card-held": ("bad-card", "You already hold that card."),
    "card-not-allowed": ("bad-card", "The rules don't let you ask for that now."),
}
_COURT = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def refusal(
    reason: str,
    given: object = "",
    *,
    seat: int | None = None,
    rank: str | None = None,
    card: Card | None = None,
) -> IllegalAction:
    """Return the error for one of `REFUSALS`."""
    code, message = REFUSALS[reason]
    message = message.format(given=given)
    return IllegalAction(code, message, reason=reason, seat=seat, rank=plain_text(rank), card=card)


def malformed_ask(view: View, ask: Ask) -> IllegalAction | None:
    """Refuse an ask that names no seat or rank of this game."""
    is_seat = is_whole(ask.target) and 0 <= ask.target < len(view.hand_sizes)
    if not is_seat and not (isinstance(ask.target, str) and ask.target == EVERYONE):
        return refusal("no-such-seat", safe_repr(ask.target))
    if not isinstance(ask.rank, str):
        return refusal("rank-not-text", safe_repr(ask.rank))
    if ask.rank not in view.rules.ranks:
        return refusal("no-such-rank", safe_repr(ask.rank))
    if not isinstance(ask.suit, str | None):
        return refusal("suit-not-text", safe_repr(ask.suit))
    return None


def wrong_target(view: View, ask: Ask, targets: Sequence[Target]) -> IllegalAction:
    """Refuse an ask whose target isn't one of `targets`."""
    if isinstance(ask.target, str):
        return refusal("ask-one-player")
    seat = int(ask.target)
    if seat == view.seat:
        return refusal("target-is-you", seat=seat)
    if list(targets) == [EVERYONE]:
        return refusal("ask-everyone")
    if seat in view.left:
        return refusal("target-left", seat=seat)
    if not view.hand_sizes[seat]:
        return refusal("target-has-no-cards", seat=seat)
    if len(targets) == 1 and isinstance(only := targets[0], int):
        return refusal("must-ask", only + 1, seat=only)
    return refusal("target-not-allowed", seat=seat)


def rank_not_held(view: View, rank: str) -> IllegalAction:
    """Refuse an ask for a rank that the asker lacks."""
    rank = plain_text(rank)
    if set(view.rules.ranks) >= set(RANKS):  # in a deck of letters, J isn't a jack
        lacked = f"{_COURT.get(rank, rank)}s"
    else:  # only a narrator knows the plural of a word
        lacked = f"{rank}s" if len(rank) <= 2 else f"{rank} cards"
    return refusal("rank-not-held", lacked, rank=rank)


def wrong_card(view: View, ask: Ask, wants: Sequence[str | Card]) -> IllegalAction:
    """Refuse an ask that isn't among `wants`, which are all that may be asked of its rank."""
    card = None if ask.suit is None else Card(ask.rank, ask.suit)
    if card not in view.rules.deck:
        card = None
    if ask.suit is not None and ask.rank in wants:
        reason = "name-no-suit"
    elif ask.suit is None and wants:
        reason = "name-a-suit"
    elif wants and card in view.hand:
        reason = "card-held"
    else:
        reason = "card-not-allowed"
    return refusal(reason, rank=ask.rank, card=card)

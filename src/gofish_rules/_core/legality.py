"""Which actions are legal, and why others aren't. That depends on the actor's view alone.

An action is legal exactly when it is on the list, so the list and the check can't drift apart.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import attrs

from gofish_rules._core.cache import Cache
from gofish_rules._core.hookspecs import Hooks
from gofish_rules._values.actions import EVERYONE, Action, Ask, Leave, Target
from gofish_rules._values.arguments import is_index
from gofish_rules._values.cards import MAX_PLAYERS, RANKS, Card, as_str
from gofish_rules._values.data import is_whole, same
from gofish_rules._values.english import english
from gofish_rules._values.errors import IllegalAction, PluginError, safe_repr

if TYPE_CHECKING:
    from gofish_rules._core.view import View

_SEATS = tuple(range(MAX_PLAYERS))
_OTHERS = tuple(_SEATS[:seat] + _SEATS[seat + 1 :] for seat in _SEATS)
_COURT = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def standard_targets(asker: int, hands: Sequence[object]) -> tuple[int, ...]:
    """Return the other seats that have cards, or every other seat if none has.

    Each of `hands` is a hand, or its size.
    """
    others = _OTHERS[asker][: len(hands) - 1]
    if all(hands):
        return others
    return tuple([seat for seat in others if hands[seat]]) or others


def standard_wants(hand: tuple[Card, ...]) -> Iterable[str]:
    """Return the ranks that a hand holds."""
    ranks, last = [], None
    for card in hand:  # in deck order, so the cards of a rank are together
        if card.rank != last:
            last = card.rank
            ranks.append(last)
    return ranks


def asks_for(
    cache: Cache, asker: int, targets: tuple[Target, ...], wants: Iterable[str | Card]
) -> tuple[Action, ...]:
    """Return an ask for each rank or card, of each target."""
    asks: list[Action] = []
    by_rank = cache.asks_by_rank(asker, targets)
    for want in wants:
        asks += (
            by_rank[want] if isinstance(want, str) else cache.asks_for_card(asker, targets, want)
        )
    return tuple(asks)


def legal_actions(view: View) -> tuple[Action, ...]:
    """List what the seat to act may do."""
    prepared = view.rules._prepared
    if view.decision:
        owner = prepared.plugins.owner_of(view.decision)
        actions = tuple(owner.gofish_choices(view, view.decision) or ())
    else:
        actions = asks_for(prepared.cache, view.turn, _targets(view), _wants(view))
        actions += tuple(prepared.plugins.hooks.gofish_actions(view) or ())
    if Hooks.gofish_objection in prepared.plugins.implemented:
        return tuple(action for action in actions if _is_allowed(view, action))
    return actions


def interrupts(view: View) -> tuple[Action, ...]:
    """List what a seat may do unprompted."""
    if view.seat is None or view.is_over or view.seat in view.left:
        return ()
    hooks = view.rules._prepared.plugins.hooks
    actions = [
        action for action in hooks.gofish_interrupts(view) or () if _is_allowed(view, action)
    ]
    if hooks.gofish_may_leave(view) is not False:
        actions.append(Leave(view.seat))
    return tuple(actions)


def _targets(view: View) -> tuple[Target, ...]:
    targets = view.rules._prepared.plugins.hooks.gofish_targets(view)
    if targets is None or (targets and all(target in view.left for target in targets)):
        targets = standard_targets(view.turn, view.hand_sizes)
    return tuple([target for target in targets if target not in view.left])


def _wants(view: View) -> Iterable[str | Card]:
    wants = view.rules._prepared.plugins.hooks.gofish_wants(view)
    if wants is None:
        wants = standard_wants(view.hand)
    if wild := view.rules._prepared.deck.wild_ranks:
        return [want for want in wants if _rank_of(want) not in wild]
    return wants


def _rank_of(want: str | Card) -> str:
    return want.rank if isinstance(want, Card) else want


def _is_allowed(view: View, action: Action) -> bool:
    plugins = view.rules._prepared.plugins
    objectors = [
        name
        for name, rule in plugins.each(Hooks.gofish_objection)
        if rule.gofish_objection(view, action)
    ]
    if (owner := plugins.owners.get(type(action))) in objectors:
        raise PluginError(
            f"{owner!r}: its legal list and its check disagree. "
            f"It offers {action}, and its gofish_objection refuses it."
        )
    return not objectors


def require_turn(view: View) -> int:
    """Return the view's seat, or raise `IllegalAction` if it isn't to act."""
    if view.to_act is None:
        raise refusal("game-over")
    if view.seat in view.left:
        raise refusal("you-left", seat=view.seat)
    if view.seat != view.to_act:
        raise refusal("not-your-turn", seat=view.to_act)
    return view.to_act


def checked_action(view: View, action: object) -> Action:
    """Return the legal action that equals this one, or raise the reason why there is none."""
    verdict = _verdict(view, action)
    if isinstance(verdict, IllegalAction):
        raise verdict
    return verdict


def why_illegal(view: View, action: object) -> IllegalAction | None:
    """Return what `checked_action` would raise."""
    verdict = _verdict(view, action)
    return verdict if isinstance(verdict, IllegalAction) else None


def _verdict(view: View, action: object) -> Action | IllegalAction:
    if view.is_over:
        return refusal("game-over")
    is_known = type(action) in (Ask, Leave) or type(action) in view.rules.types
    if not isinstance(action, Action) or not is_known:
        return refusal("unknown-action", safe_repr(action))
    if not is_whole(action.player):
        return refusal("no-such-player", safe_repr(action.player))
    if action.player != view.seat:
        return refusal("not-your-turn", seat=view.to_act)
    if view.seat in view.left:
        return refusal("you-left", seat=view.seat)
    if isinstance(action, Ask):
        return _verdict_on_ask(view, action)
    for legal in view.legal_actions:
        if same(legal, action):
            return legal
    for legal in interrupts(view):
        if same(legal, action):
            return legal
    if isinstance(action, Leave):
        return refusal("may-not-leave")
    owner = view.rules._prepared.plugins.owners[type(action)]
    if view.seat == view.to_act or owner in view.rules.implementers("gofish_interrupts"):
        return _objection(view, action) or refusal("not-now")
    return refusal("not-your-turn", seat=view.to_act)


def _verdict_on_ask(view: View, ask: Ask) -> Action | IllegalAction:
    if view.seat != view.to_act:
        return refusal("not-your-turn", seat=view.to_act)
    if fault := _malformed_ask(view, ask):
        return fault
    for legal in view.legal_actions:
        if type(legal) is not Ask or legal.rank != ask.rank or legal.suit != ask.suit:
            continue  # == is slow, and a big deck has thousands of asks
        if legal.target == ask.target:
            return legal
    if view.decision:
        return _objection(view, ask) or refusal("not-now")
    return _why_not_ask(attrs.evolve(view, legal_actions=()), ask)  # hooks see no list yet


def _why_not_ask(view: View, ask: Ask) -> IllegalAction:
    targets = _targets(view)
    if ask.target not in targets:
        return _wrong_target(view, ask, targets)
    if ask.rank in view.rules._prepared.deck.wild_ranks:
        return refusal("wild-card", rank=ask.rank)
    wants = [want for want in _wants(view) if _rank_of(want) == ask.rank]
    if not wants and all(card.rank != ask.rank for card in view.hand):
        return _rank_not_held(view, ask.rank)
    return _objection(view, ask) or _wrong_card(view, ask, wants)


def _objection(view: View, action: Action) -> IllegalAction | None:
    view = attrs.evolve(view, legal_actions=())  # the hook is asked before the list exists
    for _, rule in view.rules._prepared.plugins.each(Hooks.gofish_objection):
        try:
            if found := rule.gofish_objection(view, action):
                return found
        except PluginError:
            continue  # the action is refused anyway, and may be too malformed for the hook to read
    return None


def _malformed_ask(view: View, ask: Ask) -> IllegalAction | None:
    """Refuse an ask that names no seat or rank of this game."""
    is_seat = is_index(ask.target, len(view.hand_sizes))
    if not is_seat and not (isinstance(ask.target, str) and ask.target == EVERYONE):
        return refusal("no-such-seat", safe_repr(ask.target))
    if not isinstance(ask.rank, str):
        return refusal("rank-not-text", safe_repr(ask.rank))
    if ask.rank not in view.rules.ranks:
        return refusal("no-such-rank", safe_repr(ask.rank))
    if not isinstance(ask.suit, str | None):
        return refusal("suit-not-text", safe_repr(ask.suit))
    return None


def _wrong_target(view: View, ask: Ask, targets: Sequence[Target]) -> IllegalAction:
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
        return refusal("must-ask", f"Player {only + 1}", seat=only)
    return refusal("target-not-allowed", seat=seat)


def _rank_not_held(view: View, rank: str) -> IllegalAction:
    """Refuse an ask for a rank that the asker lacks."""
    rank = as_str(rank)
    if set(view.rules.ranks) >= set(RANKS):  # in a deck of letters, J isn't a jack
        lacked = f"{_COURT.get(rank, rank)}s"
    else:  # only a narrator knows the plural of a word
        lacked = f"{rank}s" if len(rank) <= 2 else f"{rank} cards"
    return refusal("rank-not-held", lacked, rank=rank)


def _wrong_card(view: View, ask: Ask, wants: Sequence[str | Card]) -> IllegalAction:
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

# These messages quote the bad value, for programmers. The words for players leave it out.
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
    """Return the error for a reason. If its message has a field, `given` fills it."""
    template = _WITH_WHAT_WAS_GIVEN.get(reason) or english()[f"error.{reason}"]
    message = re.sub(r"\{.*?\}", lambda field: given, template)
    code, rank = CODES[reason], as_str(rank)
    return IllegalAction(code, message, reason=reason, seat=seat, rank=rank, card=card)

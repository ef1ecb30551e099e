"""Which actions are legal, and why the others aren't. Both depend on the actor's view alone.

An action is legal exactly when it is on the list, so the list and the check can't drift apart.
"""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

import attrs

from gofish_rules._core.asks import asks_of
from gofish_rules._values.actions import EVERYONE, Action, Ask
from gofish_rules._values.cards import RANKS
from gofish_rules._values.errors import IllegalAction, PluginError, safe_repr
from gofish_rules._values.plain import fields_of, is_whole

if TYPE_CHECKING:
    from gofish_rules._core.view import View

_COURT = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_GAME_OVER = "game-over", "The game is over."
_NOT_YOUR_TURN = "not-your-turn", "It isn't your turn."


def legal_actions(view: View) -> tuple[Action, ...]:
    """List what the seat to act may do."""
    hooks = view.rules._hooks
    actions: list[Action] = []
    if view._decisions:
        decision = view._decisions[0]
        actions += hooks.choices[hooks.owners[type(decision)]](view, decision)
    else:
        actions += asks_of(view.turn, hooks.targets(view), hooks.wants(view))
        for offer in hooks.actions.values():
            actions += offer(view) or ()
    if hooks.objection:
        return tuple(action for action in actions if _survives(view, action))
    return tuple(actions)


def _survives(view: View, action: Action) -> bool:
    hooks = view.rules._hooks
    objectors = [name for name, objection in hooks.objection.items() if objection(view, action)]
    if (owner := hooks.owners.get(type(action))) in objectors:
        lister = "gofish_choices" if view.decision else "gofish_actions"
        raise PluginError(
            f"{owner!r}: its legal list and its check disagree. "
            f"{lister} offers {action}, and gofish_objection refuses it."
        )
    return not objectors


def require_turn(view: View) -> int:
    """Return the view's seat, or raise `IllegalAction` if it isn't to act."""
    if view.to_act is None or view.seat != view.to_act:
        raise IllegalAction(*(_GAME_OVER if view.is_over else _NOT_YOUR_TURN))
    return view.to_act


def vet_action(view: View, action: object) -> Action | IllegalAction:
    """Return the legal action that equals this one, or the reason why there is none."""
    if view.is_over:
        return IllegalAction(*_GAME_OVER)
    if not isinstance(action, Action) or not (
        type(action) is Ask or type(action) in view.rules._hooks.owners
    ):
        return IllegalAction("unknown-action", f"{safe_repr(action)} isn't an action in this game.")
    if not is_whole(action.player):
        return IllegalAction("unknown-action", f"There is no player {safe_repr(action.player)}.")
    if action.player != view.to_act or view.seat != view.to_act:
        return IllegalAction(*_NOT_YOUR_TURN)
    if isinstance(action, Ask) and (fault := _malformed(view, action)):
        return fault
    same = operator.eq if isinstance(action, Ask) else _same
    for legal in view.legal_actions:
        if same(legal, action):
            return legal
    view = attrs.evolve(view, legal_actions=())  # as the hooks saw it
    if isinstance(action, Ask) and view.decision is None:
        return _why_not_ask(view, action)
    return _objection(view, action) or IllegalAction("unknown-action", "You can't do that now.")


def _same(legal: Any, given: Any) -> bool:
    """Compare as `==` does, except that `True` and `1.0` don't pass for `1`."""
    if is_whole(legal):
        return is_whole(given) and bool(legal == given)
    if isinstance(legal, str):
        return isinstance(given, str) and legal == given
    if type(legal) is not type(given):
        return False
    if attrs.has(type(legal)):
        return all(map(_same, fields_of(legal).values(), fields_of(given).values()))
    if isinstance(legal, tuple):
        return len(legal) == len(given) and all(map(_same, legal, given))
    return bool(legal == given)


def _malformed(view: View, ask: Ask) -> IllegalAction | None:
    is_seat = is_whole(ask.target) and 0 <= ask.target < len(view.hand_sizes)
    if not is_seat and not _same(EVERYONE, ask.target):
        return IllegalAction(
            "bad-target", f"There is no seat {safe_repr(ask.target)} at this table."
        )
    if not isinstance(ask.rank, str):
        return IllegalAction(
            "rank-not-held", f"A rank is text, like '7', not {safe_repr(ask.rank)}."
        )
    if ask.rank not in view.rules._deck.ranks:
        return IllegalAction(
            "rank-not-held", f"There is no rank {safe_repr(ask.rank)} in this game."
        )
    if not isinstance(ask.suit, str | None):
        return IllegalAction("bad-card", f"A suit is text, like 'H', not {safe_repr(ask.suit)}.")
    return None


def _why_not_ask(view: View, ask: Ask) -> IllegalAction:
    hooks = view.rules._hooks
    targets = list(hooks.targets(view))
    if ask.target not in targets:
        if ask.target == view.seat:
            reason = "You can't ask yourself."
        elif ask.target == EVERYONE:
            reason = "Ask one player, not the whole table."
        elif targets == [EVERYONE]:
            reason = "In this game you ask the whole table, not one player."
        elif not view.hand_sizes[ask.target]:
            reason = "That player has no cards, so ask someone else."
        else:
            reason = "The rules don't let you ask that player now."
        return IllegalAction("bad-target", reason)
    wants = [want for want in hooks.wants(view) if getattr(want, "rank", want) == ask.rank]
    if not wants and all(card.rank != ask.rank for card in view.hand):
        usual = set(view.rules.ranks) >= set(RANKS)  # in a deck of letters, J isn't a jack
        lacked = _COURT.get(ask.rank, ask.rank) if usual else ask.rank
        return IllegalAction(
            "rank-not-held", f"You can only ask for a rank you hold, and you have no {lacked}s."
        )
    if objection := _objection(view, ask):
        return objection
    if ask.suit is not None and ask.rank in wants:
        reason = "Ask for a rank, without naming a suit."
    elif ask.suit is None and wants:
        reason = "Ask for one exact card: name its suit too."
    elif any(map(ask.matches, view.hand)) and wants:
        reason = "You already hold that card."
    else:
        reason = "The rules don't let you ask for that now."
    return IllegalAction("bad-card", reason)


def _objection(view: View, action: Action) -> IllegalAction | None:
    for objection in view.rules._hooks.objection.values():
        try:
            found: IllegalAction | None = objection(view, action)
        except PluginError:
            continue  # the action is refused anyway, and may be too malformed for the hook to read
        if found:
            return found
    return None

"""Actions on their way from a client to a server."""

from typing import Any

import attrs

from gofish_rules._core.legality import checked_action, refusal
from gofish_rules._core.rules import to_game_json, types_by_tag
from gofish_rules._core.view import View
from gofish_rules._values.actions import Action, Ask, Leave
from gofish_rules._values.arguments import is_index
from gofish_rules._values.data import freeze, is_too_deep, is_whole, same, with_whole_numbers
from gofish_rules._values.errors import RulesError, safe_repr


def action_to_dict(action: Action, view: View) -> dict[str, Any]:
    """Return an action as a client should send it: with the move number, so that it counts once.

    Args:
        action: Any action, such as a bot's, a hint's, a parsed one or a `Leave`.
        view: The view in which it was chosen.

    Raises:
        RulesError: If these aren't an action and a view.

    Examples:
        >>> view = gf.new_game(2, seed=1).view(0)
        >>> gf.action_to_dict(gf.Ask(0, 1, "7"), view)
        {'type': 'ask', 'player': 0, 'target': 1, 'rank': '7', 'suit': None, 'move': 0}
    """
    if not isinstance(action, Action) or not isinstance(view, View):
        raise RulesError(
            "action_to_dict takes an Action and then a View, "
            f"not {safe_repr(action)} and {safe_repr(view)}."
        )
    return {**to_game_json(action, view.rules), "move": view.move}


def action_from_dict(data: object, view: View) -> Action:
    """Return the action or the interrupt that a client sent, if it is legal.

    Args:
        data: Parsed JSON, not yet trusted, as `action_to_dict` writes it. If it has a `move`,
            that must be the current one, though a `Leave` may carry an earlier one. `player`
            may be left out.
        view: The sender's view, so that nobody can act for another seat.

    Raises:
        IllegalAction: If it is malformed or illegal, or with the code `stale-move` if the game
            has moved on.
        RulesError: If `view` isn't a view.

    Examples:
        >>> view = gf.position(["7 7", "7 7"]).view(0)
        >>> gf.action_from_dict({"type": "ask", "target": 1, "rank": "7", "move": 0}, view)
        Ask(player=0, target=1, rank='7', suit=None)
    """
    if not isinstance(view, View):
        raise RulesError(f"action_from_dict takes the data and then a View, not {safe_repr(view)}.")
    if not isinstance(data, dict) or is_too_deep(data):
        raise refusal("not-an-object")
    fields = {"player": view.seat, **with_whole_numbers(data)}
    move = fields.pop("move", view.move)
    if not is_whole(move):
        raise refusal("bad-move-number", safe_repr(move))
    kind = fields.get("type")
    cls = types_by_tag(view.rules).get(kind) if isinstance(kind, str) else None
    if move != view.move and not (cls is Leave and is_index(move, view.move) and _may_leave(view)):
        raise refusal("stale-move")
    if cls is None or not issubclass(cls, Action):
        raise refusal("unknown-type", safe_repr(kind))

    action = _offered(cls, fields, view) or _built(cls, fields)
    if not view.is_over and (view.seat is None or action.player != view.seat):
        raise refusal("not-your-seat")
    return checked_action(view, action)


def _may_leave(view: View) -> bool:
    return view.seat is not None and view.why_illegal(Leave(view.seat)) is None


def _offered(cls: type[Action], fields: dict[str, Any], view: View) -> Action | None:
    """Find a plugin's action among those on offer, since its fields may hold any frozen value."""
    if cls in (Ask, Leave):
        return None
    for action in (*view.legal_actions, *view.interrupts):
        if type(action) is cls:
            data = to_game_json(action, view.rules)
            if data.keys() == fields.keys() and same(data, fields, as_json=True):
                return action
    return None


def _built(cls: type[Action], fields: dict[str, Any]) -> Action:
    try:
        return cls(**{name: freeze(value) for name, value in fields.items() if name != "type"})
    except Exception as error:  # a plugin's converters and validators may raise anything
        names = ", ".join(field.name for field in attrs.fields(cls))
        raise refusal("bad-fields", f"{fields['type']!r} takes the fields {names}.") from error

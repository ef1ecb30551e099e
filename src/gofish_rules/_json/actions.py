"""Actions on their way from a client to a server."""

from typing import Any

import attrs

from gofish_rules._core.legality import vet_action
from gofish_rules._core.tags import tagged, types_by_tag
from gofish_rules._core.view import View
from gofish_rules._values.actions import Action, Ask, Leave
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import IllegalAction, RulesError, safe_repr
from gofish_rules._values.plain import is_whole

MAX_NESTING = 32


def action_to_dict(action: Action, view: View) -> dict[str, Any]:
    """Return an action as a client should send it: with the move number, so that it counts once.

    Args:
        action: Any action, such as a bot's, a hint's, a parsed one or a `Leave`.
        view: The view in which it was chosen.

    Returns:
        Plain data for `json.dumps`, which `action_from_dict` reads.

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
    return {**tagged(action, view.rules), "move": view.move}


def action_from_dict(data: object, view: View) -> Action:
    """Return the action or the interrupt that a client sent, if it is legal.

    Args:
        data: Parsed JSON, not yet trusted, as `action_to_dict` writes it. If it has a `move`,
            that must be the current one, though a `Leave` may carry an earlier one. `player`
            may be left out.
        view: The sender's view, so that nobody can act for another seat.

    Returns:
        The action, ready for `apply`.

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
        raise _unknown("not-an-object", "An action must be a small JSON object.")
    fields = {"player": view.seat, **data}
    move = fields.pop("move", view.move)
    if not is_whole(move):
        raise _unknown("bad-move-number", f"A move is a whole number, not {safe_repr(move)}.")
    kind = fields.get("type")
    cls = types_by_tag(view.rules).get(kind) if isinstance(kind, str) else None
    if move != view.move and not (cls is Leave and 0 <= move < view.move and _may_leave(view)):
        raise IllegalAction("stale-move", "The game has moved on since then.")
    if cls is None or not issubclass(cls, Action):
        raise _unknown("unknown-type", f"This game has no action of type {safe_repr(kind)}.")

    action = _offered(cls, fields, view) or _built(cls, fields)
    if not view.is_over and (view.seat is None or action.player != view.seat):
        message = "You can only act for your own seat."
        raise IllegalAction("not-your-turn", message, reason="not-your-seat")
    verdict = vet_action(view, action)
    if isinstance(verdict, IllegalAction):
        raise verdict
    return verdict


def _unknown(reason: str, message: str) -> IllegalAction:
    return IllegalAction("unknown-action", message, reason=reason)


def _may_leave(view: View) -> bool:
    return view.seat is not None and view.why_illegal(Leave(view.seat)) is None


def _offered(cls: type[Action], fields: dict[str, Any], view: View) -> Action | None:
    """Find a plugin's action among those on offer, since its fields may hold any frozen value."""
    if cls in (Ask, Leave):
        return None
    for action in (*view.legal_actions, *view.interrupts):
        if type(action) is cls and _same_data(tagged(action, view.rules), fields):
            return action
    return None


def _built(cls: type[Action], fields: dict[str, Any]) -> Action:
    try:
        return cls(**{name: _thaw(value) for name, value in fields.items() if name != "type"})
    except Exception as error:  # a plugin's converters and validators may raise anything
        names = ", ".join(field.name for field in attrs.fields(cls))
        raise _unknown("bad-fields", f"{fields['type']!r} takes the fields {names}.") from error


def _same_data(ours: Any, theirs: Any) -> bool:
    """Compare plain data, where `True` doesn't pass for `1`."""
    if ours != theirs or isinstance(ours, bool) != isinstance(theirs, bool):
        return False
    if isinstance(ours, dict):
        return all(_same_data(ours[key], theirs[key]) for key in ours)
    if isinstance(ours, list):
        return all(map(_same_data, ours, theirs))
    return True


def _thaw(data: Any) -> Any:
    """Turn plain data back into frozen values: lists into tuples, and cards into cards."""
    if isinstance(data, list):
        return tuple(map(_thaw, data))
    if isinstance(data, dict) and data.keys() == {"rank", "suit"}:
        return Card(**data)
    return data


def is_too_deep(data: object) -> bool:
    """Whether lists and objects are nested beyond the limit."""
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        level = [
            child
            for item in level
            for child in (item.values() if isinstance(item, dict) else item)
            if isinstance(child, (dict, list, tuple))
        ]
        if not level:
            return False
    return True

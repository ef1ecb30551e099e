"""Actions from JSON that nobody has vouched for."""

from typing import Any

import attrs

from gofish_rules._core.legality import require_turn, vet_action
from gofish_rules._core.view import View
from gofish_rules._values.actions import Action, Ask
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import IllegalAction, RulesError, safe_repr
from gofish_rules._values.plain import is_whole, plain_fields

MAX_NESTING = 32


def action_from_dict(data: object, view: View) -> Action:
    """Return the legal action that a client sent, in the form of `Action.to_dict`.

    Args:
        data: Parsed JSON, not yet trusted. If it has a `move`, as the legal actions in
            `View.to_dict` do, that must be the current move. `player` may be left out.
        view: The sender's view, so that nobody can act for another seat.

    Raises:
        IllegalAction: If it is malformed or illegal, or with the code `stale-move` if the game
            has moved on.
    """
    if not isinstance(view, View):
        raise RulesError(f"action_from_dict takes the data and then a View, not {safe_repr(view)}.")
    if not isinstance(data, dict) or is_too_deep(data):
        raise IllegalAction("unknown-action", "An action must be a small JSON object.")
    fields = {"player": view.seat, **data}
    move = fields.pop("move", view.move)
    if not is_whole(move):
        raise IllegalAction("unknown-action", f"A move is a whole number, not {safe_repr(move)}.")
    if move != view.move:
        raise IllegalAction("stale-move", "The game has moved on since then.")

    kind = fields.pop("type", None)
    types: list[type[Action]] = [Ask]
    types += [cls for cls in view.rules.types if issubclass(cls, Action)]
    cls = next((cls for cls in types if cls.kind == kind), None)
    if cls is None:
        raise IllegalAction("unknown-action", f"This game has no action of type {safe_repr(kind)}.")
    if any(isinstance(value, dict | list) for value in fields.values()):  # it may nest any value
        for legal in view.legal_actions:
            if type(legal) is cls and _same_data(plain_fields(legal), fields):
                return legal
    try:
        action = cls(**{name: thaw(value) for name, value in fields.items()})
    except Exception as error:  # a plugin's converters and validators may raise anything
        names = ", ".join(field.name for field in attrs.fields(cls))
        raise IllegalAction("unknown-action", f"{kind!r} takes the fields {names}.") from error
    if require_turn(view) != action.player:
        raise IllegalAction("not-your-turn", "You can only act for your own seat.")
    verdict = vet_action(view, action)
    if isinstance(verdict, IllegalAction):
        raise verdict
    return verdict


def _same_data(ours: Any, theirs: Any) -> bool:
    """Compare plain data, where `True` doesn't pass for `1`."""
    if ours != theirs or isinstance(ours, bool) != isinstance(theirs, bool):
        return False
    keys = ours if isinstance(ours, dict) else range(len(ours)) if isinstance(ours, list) else ()
    return all(_same_data(ours[key], theirs[key]) for key in keys)


def thaw(data: Any) -> Any:
    """Turn plain data back into frozen values: lists into tuples, and cards into cards."""
    if isinstance(data, list):
        return tuple(map(thaw, data))
    if isinstance(data, dict) and data.keys() == {"rank", "suit"}:
        return Card(**data)
    return data


def is_too_deep(data: object) -> bool:
    """Whether lists and objects are nested beyond the limit."""
    level = [data]
    for _ in range(MAX_NESTING):
        level = [
            child
            for item in level
            for child in (item.values() if isinstance(item, dict) else item)  # type: ignore[attr-defined]
            if isinstance(child, dict | list | tuple)
        ]
        if not level:
            return False
    return True

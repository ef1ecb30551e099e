"""The actions that a person may choose by number: all but asking and leaving."""

import re

from gofish_rules._core.view import View
from gofish_rules._values.actions import Action, Ask, Leave
from gofish_rules._values.errors import IllegalAction
from gofish_rules.text._narrator import Narrator

_LENGTH = 12


def rule_interrupts(view: View) -> list[Action]:
    """Return what house rules let this seat do at any moment."""
    return [action for action in view.interrupts if not isinstance(action, Leave)]


def short_menu(view: View, narrator: Narrator) -> list[str]:
    """List the first few numbered actions."""
    lines = _numbered_lines(view, narrator)
    if len(lines) <= _LENGTH:
        return lines
    more = narrator.phrase("play.more-moves", count=len(lines) - _LENGTH)
    return [*lines[:_LENGTH], f"  {more}"]


def whole_menu(view: View, narrator: Narrator) -> list[str]:
    """List the asks, and all the numbered actions."""
    asks = [action for action in view.legal_actions if isinstance(action, Ask)]
    return [f"  {narrator.say(ask)}" for ask in asks] + _numbered_lines(view, narrator)


def chosen_by_number(line: str, view: View, narrator: Narrator, at_prompt: bool) -> Action | None:
    """Return the action that a line such as `#2` picks, or `None` if it is no such line."""
    number, numbered = re.fullmatch(r"(#?)([0-9]{1,6})", line), _numbered(view)
    if not number or not numbered:
        return None
    may_be_a_rank = any(isinstance(action, Ask) for action in view.legal_actions)
    if not number[1] and (may_be_a_rank or not at_prompt):
        return None
    if not 1 <= int(number[2]) <= len(numbered):
        raise IllegalAction("no-such-number", narrator.phrase("play.choose", count=len(numbered)))
    return numbered[int(number[2]) - 1]


def _numbered(view: View) -> list[Action]:
    others = [action for action in view.legal_actions if not isinstance(action, Ask)]
    return others + [action for action in rule_interrupts(view) if action not in others]


def _numbered_lines(view: View, narrator: Narrator) -> list[str]:
    return [f"  #{n} {narrator.say(action)}" for n, action in enumerate(_numbered(view), 1)]

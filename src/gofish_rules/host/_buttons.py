"""A person's actions as buttons.

A token holds a range of the actions on offer, and a checksum of the person and the game's version,
so the host stores no tokens. It is made from that person's view alone, and so leaks no secret.
"""

import hashlib
import re
from collections.abc import Sequence

import attrs

from gofish_rules import Action, Leave, View
from gofish_rules.text import Narrator
from gofish_rules.text._menu import Groups

_MAX_CHOICES = 25  # Discord allows no more on a message


@attrs.frozen
class Choice:
    """A button.

    Attributes:
        label: Its words, in the reader's language.
        token: What to give `Game.click` when it is pressed: up to 64 ASCII characters.
    """

    label: str
    token: str


class Buttons:
    """The buttons of one person, at one version of a game."""

    def __init__(self, view: View, narrator: Narrator, owner: object, version: int) -> None:
        # Leave is the last interrupt, if it is allowed. It gets a button only on request.
        offered = [*view.legal_actions, *view.interrupts]
        self._groups = Groups(offered, narrator)
        self._actions = self._groups.actions
        self._moves = range(sum(type(action) is not Leave for action in self._actions))
        self._made_for = owner, version, view.hand

    def for_every_move(self) -> tuple[Choice, ...]:
        """Return buttons that lead to each action but leaving."""
        return self.within(self._moves) if self._moves else ()

    def within(self, places: range) -> tuple[Choice, ...]:
        """Return buttons that lead to each action in a range."""
        return self._choices(self._groups.split(places, _MAX_CHOICES))

    def for_actions(self, actions: Sequence[Action]) -> tuple[Choice, ...]:
        """Return a button for each of some actions, if there is room."""
        if len(actions) > _MAX_CHOICES:
            return self.for_every_move()
        return self._choices([range(n, n + 1) for n in map(self._actions.index, actions)])

    def read(self, token: object) -> Action | range | None:
        """Return a token's action, or its range of several. It is `None` if it isn't ours."""
        found = isinstance(token, str) and re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})-\w{16}", token)
        if not found or not int(found[1]) < int(found[2]) <= len(self._actions):
            return None
        places = range(int(found[1]), int(found[2]))
        if token != self._token(places):
            return None
        return self._actions[places.start] if len(places) == 1 else places

    def _choices(self, groups: Sequence[range]) -> tuple[Choice, ...]:
        return tuple(map(Choice, self._groups.labels(groups), map(self._token, groups)))

    def _token(self, places: range) -> str:
        made_from = ascii((self._made_for, self._actions[places.start], len(places)))
        return f"{places.start}-{places.stop}-{hashlib.sha256(made_from.encode()).hexdigest()[:16]}"

"""`Narrator`: one seat's voice."""

from collections.abc import Mapping, Sequence
from typing import Any

from gofish_rules._core.view import View
from gofish_rules._values.actions import Action, Decision
from gofish_rules._values.cards import Card
from gofish_rules._values.errors import RulesError, printable, safe_repr
from gofish_rules._values.events import Ended, Event, Moved, Showed
from gofish_rules._values.plain import Tagged, fields_of
from gofish_rules.text._english import ENGLISH
from gofish_rules.text._parser import parse
from gofish_rules.text._tokens import fold
from gofish_rules.text._vocabulary import Vocabulary


class Narrator:
    """Puts a game into words from one seat's side, and reads what that seat types.

    Its text has no control characters, but isn't escaped for HTML.

    Args:
        view: Any view of the game by that seat. A spectator's gives the third person throughout.
        names: The players' names, by seat. The default is "Player 1" for seat 0, and so on.
        words: Entries that replace or add to those of `ENGLISH`.
    """

    def __init__(
        self, view: View, names: Sequence[str] = (), words: Mapping[str, str] = ENGLISH
    ) -> None:
        if not isinstance(view, View):
            raise RulesError(
                f"A Narrator takes a view, such as state.view(0), not {safe_repr(view)}."
            )
        if (
            isinstance(names, str)
            or not isinstance(names, Sequence)
            or not all(isinstance(name, str) for name in names)
        ):
            raise RulesError(
                f"names must be a list with a name for each seat, not {safe_repr(names)}."
            )
        if not isinstance(words, Mapping) or not all(isinstance(w, str) for w in words.values()):
            raise RulesError(f"words must be a dict of text, like ENGLISH, not {safe_repr(words)}.")
        self._vocabulary = Vocabulary(view, names, {**ENGLISH, **words})

    def name(self, seat: int) -> str:
        """Return a seat's name, made printable and distinct from the others."""
        return self._vocabulary.name(seat)

    def say(self, thing: Event | Action | Decision | Card | View) -> str:
        """Return a sentence for an event or a decision, or a phrase for an action or a card.

        For a view, it says how things stand: the hand, each seat's cards and score, and the pond.
        """
        if isinstance(thing, View):
            return self._standing(self._own(thing))
        if isinstance(thing, Card):
            return printable(self._vocabulary.card(thing))
        if not isinstance(thing, Tagged):
            raise RulesError(
                f"Only events, actions, decisions, cards and views have words: {safe_repr(thing)}."
            )
        fields, form = fields_of(thing), ""
        if isinstance(thing, Ended):
            fields |= {"winner": thing.winners[0], "score": thing.scores[thing.winners[0]]}
            form = ".shared" if len(thing.winners) > 1 else ""
        elif isinstance(thing, Moved | Showed) and not thing.cards:
            form = ".hidden"
        elif fields.get("suit") and "rank" in fields:
            fields.setdefault("card", Card(fields["rank"], fields["suit"]))
            form = ".exact"
        words = self._vocabulary.words
        is_engines = type(thing).__module__.startswith("gofish_rules._values")
        kind = thing.kind if is_engines else f"plugin.{thing.kind}"
        kind += ".pond" * (isinstance(thing, Showed) and thing.source == "pond")
        key = kind + form if kind + form in words else kind
        return self._fill(
            key, fields, "" if key in words else thing.words or _plain_template(thing)
        )

    def phrase(self, key: str, /, **fields: Any) -> str:
        """Fill in one entry of the table of words.

        Args:
            key: The entry's key, such as "pond-size", or one that your program added.
            **fields: The values of the fields that the entry names.

        Returns:
            The entry, with its fields filled in.

        Raises:
            RulesError: If the table has no such key.
            PluginError: If the entry names a field that isn't given.
        """
        if key not in self._vocabulary.words:
            raise RulesError(f"The table of words has no key {safe_repr(key)}.")
        return self._fill(key, fields)

    def parse(self, text: str, view: View) -> Action:
        """Return the legal action that a player means by `text`.

        It reads `7`, `sevens`, `2 q`, `Ann kings`, `queen of hearts`, and whatever `say` gives
        for an action. A number for a player counts from 1.

        Raises:
            IllegalAction: With the code `unreadable` or `ambiguous`, or the one that `apply`
                would give if the text is clear but the action is illegal. Mere chatter is
                `unreadable` even out of turn.
        """
        return parse(text, self._own(view), self._vocabulary, self.say)

    def command(self, text: str) -> str | None:
        """Return the command that a line is, by the table's `typed.command.*` entries."""
        typed = fold(text.strip().lstrip("/").rstrip("."))
        for table in (self._vocabulary.words, ENGLISH):
            for key, entry in table.items():
                if key.startswith("typed.command.") and typed in fold(entry).split("|"):
                    return key.removeprefix("typed.command.")
        return None

    def _own(self, view: View) -> View:
        if not isinstance(view, View) or view.seat != self._vocabulary.seat:
            raise RulesError(f"This narrator needs a view of seat {self._vocabulary.seat}.")
        return view

    def _standing(self, view: View) -> str:
        hand = self._fill("hand" if view.hand else "hand.empty", {"cards": view.hand})
        seats = [
            self._fill("seat", {"player": seat, "count": size, "score": view.scores[seat]})
            for seat, size in enumerate(view.hand_sizes)
        ]
        pond = self._fill("pond-size", {"count": view.pond_size})
        return " ".join([*[hand] * (view.seat is not None), *seats, pond])

    def _fill(self, key: str, fields: Mapping[str, Any], default: str = "") -> str:
        return printable(self._vocabulary.phrase(key, default, **fields))


def _plain_template(thing: Tagged) -> str:
    """Make do for a plugin's type that has no words: its kind, then its fields."""
    parts = [thing.kind.replace("-", " ").capitalize()]
    for name, value in fields_of(thing).items():
        if name == "player" and isinstance(thing, Action):
            continue
        if name in ("player", "target", "seat") and isinstance(value, int):
            parts.append(f"{{{name}:whom}}")
        elif isinstance(value, Card):
            parts.append(f"{{{name}:card}}")
        elif value and isinstance(value, tuple) and all(isinstance(v, Card) for v in value):
            parts.append(f"{{{name}:cards}}")
        else:
            parts.append(f"{name} {{{name}}}")
    return " ".join(parts) + ("" if isinstance(thing, Action) else ".")

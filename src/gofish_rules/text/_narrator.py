"""`Narrator`: one seat's voice."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gofish_rules import Action, Card, Decision, Event, IllegalAction, Rules, RulesError, View
from gofish_rules._core.rules import lines_of
from gofish_rules._core.rules_text import numbered
from gofish_rules._shipped import is_shipped
from gofish_rules._values.arguments import checked_count, is_index
from gofish_rules._values.cards import RANKS
from gofish_rules._values.data import Tagged, fields_of
from gofish_rules._values.errors import printable, reworded, safe_repr, suggestion
from gofish_rules._values.events import (
    Began,
    Booked,
    Ended,
    Missed,
    Moved,
    Refused,
    Showed,
    TookBack,
)
from gofish_rules.text._display import as_text, describe
from gofish_rules.text._grammar import first_key
from gofish_rules.text._languages import ENGLISH, require_table
from gofish_rules.text._parser.commands import command_in
from gofish_rules.text._vocabulary import vocabulary_for

if TYPE_CHECKING:
    from gofish_rules.text._parser.parser import Parser


class Narrator:
    """Puts a game into words from one seat's side, and reads what that seat types.

    Its text has no control characters, but for the line breaks of the rules text and the table.
    It isn't escaped for HTML.

    Args:
        view: Any view of the game by that seat. A spectator's gives the third person throughout.
        names: The players' names, by seat. The default is "Player 1" for seat 0, and so on.
        words: Entries that replace or add to those of `ENGLISH`, such as `language("pl")`.
        aliases: For any seat, other names that `parse` accepts, such as chat mentions.

    Raises:
        RulesError: If an argument is of the wrong kind.
    """

    def __init__(
        self,
        view: View,
        names: Sequence[str] = (),
        words: Mapping[str, str] = ENGLISH,
        *,
        aliases: Mapping[int, Sequence[str]] | None = None,
    ) -> None:
        if not isinstance(view, View):
            raise RulesError(
                f"A Narrator takes a view, such as state.view(0), not {safe_repr(view)}."
            )
        if not _is_list_of_text(names):
            raise RulesError(
                f"names must be a list with a name for each seat, not {safe_repr(names)}."
            )
        if words is ENGLISH:
            words = {}
        require_table(words)
        self._view, self._names = view, tuple(names)
        self._vocabulary = vocabulary_for(view.rules, tuple(words.items())).seated(view, names)
        self._aliases = _checked(aliases, view)

    def name(self, seat: int) -> str:
        """Return a seat's name, made printable and distinct from the others.

        Args:
            seat: A seat of this game.

        Returns:
            The name. Two that are alike get their players' numbers: "Ann (1)", "Ann (2)".

        Raises:
            RulesError: If there is no such seat.
        """
        return self._vocabulary.people.name(seat)

    def say(
        self, thing: Event | Action | Decision | Card | View | IllegalAction | RulesError | Rules
    ) -> str:
        """Put something into words.

        Args:
            thing: An event, decision, action, card, view, refusal or set of rules. A `RulesError`
                is said in words for a settings screen, with no name from the code.

        Returns:
            A phrase for an action or a card, and otherwise sentences. For a view, they say how
            things stand: the hand, each seat's cards and score, and the pond. For rules, they
            are the numbered lines of `Rules.describe`.

        Raises:
            RulesError: If the thing has no words, or is another seat's view.
            PluginError: If its entry in the table can't be filled in.
        """
        if isinstance(thing, View):
            return self._standing(self._own(thing))
        if isinstance(thing, Card):
            return printable(self._vocabulary.cards.card(thing))
        if isinstance(thing, IllegalAction):
            return self._refusal(thing)
        if isinstance(thing, RulesError):
            key = f"setup.{thing.reason}.{thing.details.get('about', '')}"
            while key not in self._vocabulary.words:  # fall back to a more general entry
                key = key.rpartition(".")[0] or "setup.other"
            return self.phrase(key, **thing.details)
        if isinstance(thing, Rules):
            return self._rules_text(thing)
        if not isinstance(thing, Tagged):
            raise RulesError(
                "Only events, actions, decisions, cards, views, refusals and rules have words: "
                f"{safe_repr(thing)}."
            )
        if isinstance(thing, Ended):
            return " ".join([*self._why(thing), self._sentence(thing)])
        return self._sentence(thing)

    def table(self, view: View, width: int = 80) -> str:
        """Show how things stand: each seat's cards, score and books, the pond, and who must act.

        Args:
            view: This seat's current view.
            width: How many columns a line may take.

        Returns:
            A few lines, whose columns line up in a font of fixed width.

        Raises:
            RulesError: If the view is another seat's.
        """
        return as_text(describe(self._own(view), self), checked_count("width", width))

    def phrase(self, key: str, /, **fields: Any) -> str:
        """Fill in one entry of the table of words.

        Args:
            key: The entry's key, such as "pond-size", or one that your program added.
            **fields: The values of the fields that the entry names.

        Raises:
            RulesError: If the table has no such key.
            PluginError: If the entry names a field that isn't given.
        """
        words = self._vocabulary.words
        if not isinstance(key, str) or key not in words:
            raise RulesError(
                f"The table of words has no key {safe_repr(key)}.{suggestion(str(key), words)}"
            )
        return printable(self._vocabulary.phrase(key, **fields))

    def parse(self, text: str, view: View, *, chat: bool = False) -> Action:
        """Return the action that a player means by a line of text.

        It reads `7`, `2 q`, `Ann kings`, `Bob, do you have any queens?`, and whatever `say` gives
        for an action. A number for a player counts from 1. A remark is never a move.

        Args:
            text: What the player typed.
            view: This seat's current view.
            chat: Whether people also talk here. Only a line that plainly asks for a card is then
                a move: `any 8s?` or `/ask bob 8`, but not `bob 8` or `how about 8?`.

        Returns:
            One of `view.legal_actions`, or of `view.interrupts` if the line is just its phrase.

        Raises:
            IllegalAction: With the code `unreadable` or `ambiguous`, or the one that `apply`
                would give if the text is clear but the action is illegal. An `unreadable` line has
                the reason `mistyped` if it seems meant as a move, and otherwise `chatter`, even
                out of turn. The message is in this narrator's words, and may name their cards.
            RulesError: If the view is another seat's.
        """
        try:
            return self._parser.parse(text, self._own(view), chat)
        except IllegalAction as error:
            message = self._refusal(error)
            if message == str(error):
                raise
            raise reworded(error, message) from None

    def command(self, text: str) -> str | None:
        """Say which command a line is, by the table's `typed.command.*` entries.

        Letter case, accents, a leading `/`, a "please" and the marks of a sentence don't matter.
        But "quit", "undo" and "yes" can't be questions, and "leave" takes only the `/` and a full
        stop. The English commands work in every language.

        Args:
            text: What the player typed.

        Returns:
            The last part of the entry's key, such as "hint" or "quit", or `None`.
        """
        return command_in(text, self._vocabulary) if isinstance(text, str) else None

    @cached_property
    def _parser(self) -> "Parser":
        # A program that only narrates needn't load it.
        from gofish_rules.text._parser.parser import Parser

        return Parser(self._vocabulary, self._aliases, self._template)

    def _own(self, view: View) -> View:
        if not isinstance(view, View) or view.seat != self._vocabulary.seat:
            raise RulesError(f"This narrator needs a view of seat {self._vocabulary.seat}.")
        return view

    def _sentence(self, thing: Tagged, /, **replaced: Any) -> str:
        return printable(self._vocabulary.fill(*self._template(thing, **replaced)))

    def _template(self, thing: Tagged, /, **replaced: Any) -> tuple[str, str, dict[str, Any]]:
        """Return the template that says a thing, its key, and the values of its fields."""
        fields, form, detail = fields_of(thing) | replaced, "", ""
        if isinstance(thing, Refused) and "refusals" in self._view.rules.unproven:
            detail = ".claim"  # it may be a lie
        if isinstance(thing, Ended) and not thing.winners:
            form = ".nobody"
        elif isinstance(thing, Ended):
            fields |= {"winner": thing.winners[0], "score": thing.scores[thing.winners[0]]}
            teams = self._view.teams
            partners = [seat for seat, team in enumerate(teams) if team == teams[fields["winner"]]]
            if len(partners) > 1 and set(thing.winners) <= set(partners):
                fields["winners"], form = tuple(partners), ".shared"  # one may have left
                detail = ".team"
            elif len(thing.winners) > 1:
                form = ".shared"
        elif isinstance(thing, Missed) and not self._has_pond:
            form = ".no-pond"
        elif isinstance(thing, Moved | Showed) and not thing.cards:
            form = ".hidden"
        elif isinstance(thing, Booked) and self._is_mixed(thing):
            form = ".mixed"
        elif fields.get("suit") and "rank" in fields:
            fields.setdefault("card", Card(fields["rank"], fields["suit"]))
            form = ".exact"

        kind = thing.kind if is_shipped(type(thing)) else f"plugin.{thing.kind}"
        if isinstance(thing, Showed) and thing.source == "pond":
            kind += ".pond"
        if isinstance(thing, TookBack) and thing.destination == "pond":
            kind += ".pond"
        words = self._vocabulary.words
        key = first_key(words, kind + form + detail, kind + form, kind)
        template = words[key] if key in words else thing.words or _plain_template(thing)
        return template, key, fields

    @cached_property
    def _has_pond(self) -> bool:
        """Whether the deal left any cards to fish for."""
        began = self._view.events[0]
        return not isinstance(began, Began) or began.pond_size > 0

    def _is_mixed(self, book: Booked) -> bool:
        """Whether a book has cards of several groups, such as three sevens and a joker."""
        rules = self._view.rules
        return len({rules.group(card) for card in book.cards if card in rules.deck}) > 1

    def _why(self, end: Ended) -> list[str]:
        words = self._vocabulary.words
        key = first_key(words, f"why.{end.reason}.{end.rule}", f"why.{end.reason}")
        return [self.phrase(key, rule=end.rule)] if key in words else []

    def _standing(self, view: View) -> str:
        sentences = []
        if view.seat is not None:
            sentences.append(self.phrase("hand" if view.hand else "hand.empty", cards=view.hand))
        for seat, size in enumerate(view.hand_sizes):
            key = "seat.left" if seat in view.left else "seat"
            sentences.append(self.phrase(key, player=seat, count=size, score=view.scores[seat]))
        sentences.append(self.phrase("pond-size", count=view.pond_size))
        return " ".join(sentences)

    def _rules_text(self, rules: Rules) -> str:
        """Say the numbered lines. Each is the engine's own, unless the table rewords it."""
        vocabulary = vocabulary_for(rules, self._vocabulary.entries).seated(self._view, self._names)
        words, texts = vocabulary.words, []
        revisions = {f"rule.{variant.name}": variant.revision for variant in rules.variants}
        for line in lines_of(rules):
            key = first_key(words, f"{line.key}.revision-{revisions.get(line.key)}", line.key)
            is_reworded = key in words and words[key] != ENGLISH.get(key)
            texts.append(vocabulary.phrase(key, **line.fields) if is_reworded else line.text)
        return numbered(texts)

    def _refusal(self, error: IllegalAction) -> str:
        """Say a refusal with the table's entry for its reason, or else with its own message."""
        key, words = f"error.{error.reason}", self._vocabulary.words
        fields = {"seat": error.seat, "rank": error.rank, "card": error.card}
        fields = {name: value for name, value in fields.items() if value is not None}
        if key not in words:
            return printable(str(error))
        named = self._vocabulary.field_names(key)
        lacks_a_field = bool(named & {"seat", "rank", "card"} - set(fields))
        # The engine knows neither the players' names nor a custom rank's plural.
        says_more = "seat" in named or ("rank" in named and error.rank not in RANKS)
        if lacks_a_field or (words[key] == ENGLISH.get(key) and not says_more):
            return printable(str(error))
        return self.phrase(key, **fields)


def _is_list_of_text(names: object) -> bool:
    if isinstance(names, str) or not isinstance(names, Sequence):
        return False
    return all(isinstance(name, str) for name in names)


def _checked(aliases: Mapping[int, Sequence[str]] | None, view: View) -> dict[int, list[str]]:
    if aliases is None:
        return {}
    if not isinstance(aliases, Mapping) or not all(
        is_index(seat, len(view.hand_sizes)) and _is_list_of_text(names)
        for seat, names in aliases.items()
    ):
        raise RulesError(
            "aliases must give seats of this game a list of names each, like {1: ['Bobby']}, "
            f"not {safe_repr(aliases)}."
        )
    return {seat: list(names) for seat, names in aliases.items()}


def _plain_template(thing: Tagged) -> str:
    """Return a template for a plugin's type that has no words: its kind, then its fields."""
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

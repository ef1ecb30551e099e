"""What a hosted game tells whom, and in which language."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import attrs

from gofish_rules import Ask, Event, State, View, text
from gofish_rules.host._buttons import Choice
from gofish_rules.host._players import Player
from gofish_rules.text import Narrator
from gofish_rules.text._languages import base_of
from gofish_rules.text._menu import short_menu


class Narrators:
    """Makes each narrator when it is first needed.

    Attributes:
        people: The seats that people play.
        names: The players' names, by seat.
    """

    def __init__(
        self, players: Sequence[Player], state: State, language: str, words: Mapping[str, str]
    ) -> None:
        self.players, self.names = players, [player.name for player in players]
        self.people = [seat for seat, player in enumerate(players) if player.bot is None]
        self._state, self._language, self._own_words = state, language, words
        self._cache: dict[tuple[int | None, str], text.Narrator] = {}
        for code in {language, *(player.language for player in players if player.language)}:
            self._table(code)  # a missing extra shows now, and not in the middle of a game

    def words(self, seat: int) -> Mapping[str, str]:
        """Return the table of words that a person reads."""
        return self._table(self._language_of(seat))

    def narrator(self, seat: int | None) -> text.Narrator:
        """Return the narrator that speaks to a person, or with `None` to everyone."""
        return self._narrator(seat, self._language_of(seat))

    def readers(self, seat: int) -> list[text.Narrator]:
        """Return the narrators that read a person's lines: their own, and then the game's."""
        codes = dict.fromkeys((self._language_of(seat), self._language))
        return [self._narrator(seat, code) for code in codes]

    def speaks_games_language(self, seat: int) -> bool:
        """Whether a person can read the messages to everyone."""
        return base_of(self._language_of(seat)) == base_of(self._language)

    def _language_of(self, seat: int | None) -> str:
        return self._language if seat is None else self.players[seat].language or self._language

    def _table(self, code: str) -> Mapping[str, str]:
        table = {} if code == "en" else text.language(code)
        return {**table, **self._own_words} if code == self._language else table

    def _narrator(self, seat: int | None, code: str) -> text.Narrator:
        if (seat, code) not in self._cache:
            aliases = {n: player.aliases for n, player in enumerate(self.players)}
            self._cache[seat, code] = text.Narrator(
                self._state.view(seat), self.names, self._table(code), aliases=aliases
            )
        return self._cache[seat, code]


@attrs.frozen
class Message:
    """Something to send.

    Attributes:
        to: The one person who may read it, or `None` for everyone.
        text: The words, in the reader's language. They aren't escaped for HTML or Markdown.
        events: The events that the text tells, all of one move. A reply or a prompt has none.
        is_prompt: Whether it shows a person their hand and asks for their move.
        choices: Up to 25 buttons to show with it. Only a prompt or a reply has any.
    """

    to: Player | None
    text: str
    events: tuple[Event, ...] = ()
    is_prompt: bool = False
    choices: tuple[Choice, ...] = ()


@attrs.frozen
class Reply:
    """Text that waits to be collected. It follows the story of the move with this number.

    Attributes:
        outlives_undo: Whether it stays true if the game goes back to that move or before.
    """

    move: int
    seat: int | None
    text: str
    choices: tuple[Choice, ...] = ()
    outlives_undo: bool = False


@attrs.define
class Outbox:
    """What some players haven't been told yet. The story is put into words only when it is told.

    Attributes:
        narrators: Those players, and their narrators.
        next_move: The first move whose story is still to be told. The deal is move 0.
        replies: The other texts, oldest first.
    """

    narrators: Narrators
    secrets_only: bool
    next_move: int = 0
    replies: tuple[Reply, ...] = ()

    def audience(self) -> list[int | None]:
        """List who is told of a public event: everyone, and each person who wouldn't read that."""
        return [seat for seat in (None, *self.narrators.people) if not self._reads_the_group(seat)]

    def tell(
        self,
        move: int,
        seats: Iterable[int | None],
        key: str,
        *,
        outlives_undo: bool = False,
        **fields: object,
    ) -> None:
        """Tell some readers an entry of the table of words, each in their language."""
        for seat in seats:
            text = self.narrators.narrator(seat).phrase(key, **fields)
            self.replies += (Reply(move, seat, text, outlives_undo=outlives_undo),)

    def rewind(self, move: int) -> None:
        """Go back to a move, and drop the uncollected messages about later ones."""
        self.next_move = min(self.next_move, move + 1)
        kept = [reply for reply in self.replies if reply.move < move or reply.outlives_undo]
        self.replies = tuple(attrs.evolve(reply, move=min(reply.move, move)) for reply in kept)

    def messages(self, states: Iterable[State]) -> list[Message]:
        """Return the story of those states that are untold, with the replies in their places."""
        untold = [state for state in states if state.move >= self.next_move]
        by_move = [(state.move, message) for state in untold for message in self._story(state)]
        for reply in self.replies:
            message = Message(self._reader(reply.seat), reply.text, choices=reply.choices)
            by_move.append((reply.move, message))
        return [message for _, message in sorted(by_move, key=lambda pair: pair[0])]

    def _story(self, state: State) -> Iterator[Message]:
        public = state.view(None).latest
        for seat in (None, *self.narrators.people):
            events = state.view(seat).latest
            if self._reads_the_group(seat):
                events = _without(events, public)
            if events:
                text = " ".join(map(self.narrators.narrator(seat).say, events))
                yield Message(self._reader(seat), text, events)

    def _reads_the_group(self, seat: int | None) -> bool:
        return self.secrets_only and seat is not None and self.narrators.speaks_games_language(seat)

    def _reader(self, seat: int | None) -> Player | None:
        return None if seat is None else self.narrators.players[seat]


def _without(events: Sequence[Event], public: Sequence[Event]) -> tuple[Event, ...]:
    secrets = list(events)
    for event in public:
        if event in secrets:
            secrets.remove(event)
    return tuple(secrets)


def prompt_for(view: View, narrator: Narrator) -> str:
    """Show the person who is to act their hand, and ask for their move."""
    sentences = [narrator.phrase("hand" if view.hand else "hand.empty", cards=view.hand)]
    if view.decision:
        sentences.append(narrator.say(view.decision))
    if ask := next((action for action in view.legal_actions if isinstance(action, Ask)), None):
        sentences.append(narrator.phrase("host.prompt", example=narrator.say(ask)))
    return "\n".join([" ".join(sentences), *short_menu(view, narrator)])

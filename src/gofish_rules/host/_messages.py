"""What the players are told."""

from collections.abc import Iterator, Sequence

import attrs

from gofish_rules import Ask, Event, State, View
from gofish_rules.host._menu import short_menu
from gofish_rules.host._players import Player
from gofish_rules.host._voices import Voices
from gofish_rules.text import Narrator


@attrs.frozen
class Message:
    """Something to send.

    Attributes:
        to: The one person who may read it, or `None` for everyone.
        text: The words, in the reader's language. They aren't escaped for HTML or Markdown.
        events: The events that the text tells, all of one move. A reply or a prompt has none.
        is_prompt: Whether it shows a person their hand and asks for their move.
    """

    to: Player | None
    text: str
    events: tuple[Event, ...] = ()
    is_prompt: bool = False


@attrs.frozen
class Reply:
    """Text that waits to be collected. It follows the story of the move with this number."""

    move: int
    seat: int | None
    text: str


@attrs.define
class Outbox:
    """What hasn't been collected yet. The story is put into words only then.

    Attributes:
        next_move: The first move whose story is still to be told. The deal is move 0.
        replies: The other texts, oldest first.
        owes_prompt: Whether the game has changed since the last prompt.
    """

    next_move: int = 0
    replies: tuple[Reply, ...] = ()
    owes_prompt: bool = True

    def rewind(self, move: int) -> None:
        """Go back to a move. What was taken back before anyone heard of it is never told."""
        self.next_move, self.owes_prompt = min(self.next_move, move + 1), True
        self.replies = tuple(attrs.evolve(r, move=min(r.move, move)) for r in self.replies)


class Teller:
    """Turns moves into messages for everyone, and for each person."""

    def __init__(self, players: Sequence[Player], voices: Voices, secrets_only: bool) -> None:
        self._players, self._voices, self._secrets_only = players, voices, secrets_only
        self._people = [seat for seat, player in enumerate(players) if player.bot is None]

    def messages(self, outbox: Outbox, untold: Sequence[State], state: State) -> list[Message]:
        """Return the story of the untold states, with the replies in their places, and a prompt."""
        by_move = [(past.move, message) for past in untold for message in self._story(past)]
        by_move += [(r.move, Message(self._reader(r.seat), r.text)) for r in outbox.replies]
        messages = [message for _, message in sorted(by_move, key=lambda pair: pair[0])]
        if outbox.owes_prompt and state.to_act in self._people:
            text = _prompt(state.view(state.to_act), self._voices.narrator(state.to_act))
            messages.append(Message(self._reader(state.to_act), text, is_prompt=True))
        return messages

    def notice(self, move: int, key: str, **fields: object) -> tuple[Reply, ...]:
        """Return an entry of the table of words, for all who would hear of a public event."""
        seats = [None] if self._secrets_only else [None, *self._people]
        return tuple(Reply(move, s, self._voices.narrator(s).phrase(key, **fields)) for s in seats)

    def _story(self, state: State) -> Iterator[Message]:
        public = state.view(None).latest
        for seat in (None, *self._people):
            events = state.view(seat).latest
            if self._secrets_only and seat is not None:
                events = _without(events, public)
            if events:
                text = " ".join(map(self._voices.narrator(seat).say, events))
                yield Message(self._reader(seat), text, events)

    def _reader(self, seat: int | None) -> Player | None:
        return None if seat is None else self._players[seat]


def _without(events: Sequence[Event], public: Sequence[Event]) -> tuple[Event, ...]:
    secrets = list(events)
    for event in public:
        if event in secrets:
            secrets.remove(event)
    return tuple(secrets)


def _prompt(view: View, narrator: Narrator) -> str:
    sentences = [narrator.phrase("hand" if view.hand else "hand.empty", cards=view.hand)]
    if view.decision:
        sentences.append(narrator.say(view.decision))
    if ask := next((action for action in view.legal_actions if isinstance(action, Ask)), None):
        sentences.append(narrator.phrase("host.prompt", example=narrator.say(ask)))
    return "\n".join([" ".join(sentences), *short_menu(view, narrator)])

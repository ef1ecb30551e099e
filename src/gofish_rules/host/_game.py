"""`Game`: one game, with its players."""

import json
from collections.abc import Mapping, Sequence
from copy import copy
from itertools import takewhile
from typing import Any, Self

import gofish_rules as gf
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._core.state import start_of
from gofish_rules._values.arguments import checked_count, checked_index
from gofish_rules._values.errors import safe_repr
from gofish_rules.host import _saving
from gofish_rules.host._buttons import Buttons, Choice
from gofish_rules.host._lines import read_line
from gofish_rules.host._messages import Message, Narrators, Outbox, Reply, prompt_for
from gofish_rules.host._players import Bots, Player, checked_players, require_language
from gofish_rules.text._check import require_usable


class Game:
    """Hosts one game: it plays the bots, reads what people type, and says what to tell whom.

    It does no input or output. Unlike a state it changes, so use it from one thread at a time.

    Args:
        players: Who sits in each seat.
        rules: The rules; by default, the standard game.
        seed: Repeats the deal and the bots' moves. Leave it out of a real game.
        first: The seat that starts.
        state: A game to go on with, in place of a new deal. Its story is told from the deal.
        language: The code of the language of the messages to everyone.
        words: Entries that replace or add to that language's.
        secrets_only: Whether a person's messages leave out what everyone is told.
        max_moves: How many moves in a row bots may make before the game counts as stuck.
        catalog: Where to look up bots; by default, among the built-in and installed ones.

    Raises:
        RulesError: If two players have one id, a bot or a language is unknown, an entry of
            `words` can't be used, or the rules can't seat that many.

    Examples:
        >>> from gofish_rules.host import Game, Player
        >>> game = Game([Player("Ann", id=1), Player("Otter", bot="listener")], seed=7)
        >>> game.hear(1, "otter, any jacks?")
        >>> game.state.move
        1
    """

    _owes_prompt: bool  # whether the game has changed since the last prompt

    def __init__(
        self,
        players: Sequence[Player],
        rules: gf.Rules | None = None,
        *,
        seed: int | str | None = None,
        first: int = 0,
        state: gf.State | None = None,
        language: str = "en",
        words: Mapping[str, str] | None = None,
        secrets_only: bool = False,
        max_moves: int = MAX_MOVES,
        catalog: gf.Catalog | None = None,
    ) -> None:
        players = checked_players(players)
        if state is None:
            state = gf.new_game(len(players), rules, seed=seed, first=first)
        elif rules is not None or seed is not None or first:
            raise gf.RulesError("A state has its own rules, seed and turn, so leave those out.")
        elif (seats := len(start_of(state).hands)) != len(players):
            raise gf.RulesError(f"This game has {seats} seats, for {len(players)} players.")
        require_language(language)
        require_usable(words or {}, state.rules)
        self._language, self._words, self._catalog = language, dict(words or {}), catalog
        self._secrets_only = bool(secrets_only)
        self._max_moves = checked_count("max_moves", max_moves)
        self._begin(players, state, version=state.move)

    def _begin(self, players: Sequence[Player], state: gf.State, version: int) -> None:
        self._latest_states = [state]
        self._bots = Bots(players, self._catalog)
        self._bot_moves = 0  # since a person last moved
        # `replace` adds an outbox, so that uncollected messages keep their readers and names.
        self._outboxes = [self._new_outbox(players)]
        self._move_on_to(version)

    @property
    def state(self) -> gf.State:
        """The game as it stands. It holds every secret."""
        return self._latest_states[-1]

    @property
    def players(self) -> tuple[Player, ...]:
        """Who sits in each seat."""
        return tuple(self._narrators.players)

    @property
    def version(self) -> int:
        """A number that goes up with each move, `undo`, `replace` and `rematch`."""
        return self.state.move + self._version_offset

    @property
    def is_stuck(self) -> bool:
        """Whether the bots have stopped at `max_moves`. A person's move starts them again."""
        return self._bot_moves >= self._max_moves and not self.state.is_over

    def hear(self, sender: object, line: str, *, at_prompt: bool = False) -> str | None:
        """Take any line from anyone. Play it if it is a move, and answer it if it needs an answer.

        It answers `hint`, `moves`, `table`, `rules` and `help` in private. A near miss and
        `leave` get a private question, which a button or `/yes` confirms. Chatter, a line of over
        500 characters, and lines from strangers get no answer.

        Args:
            sender: The id of whoever typed it.
            line: What they typed.
            at_prompt: Whether the line can only be meant for the game. Short forms such as `k`
                and `2 q` then play, and any line that can't be read is answered.

        Returns:
            The command's name, or `None` for a move, `leave`, `yes`, `no` or talk. `undo`, `save`
            and `quit` do nothing unless your program acts on them. In a chat they need `/` or `!`.

        Raises:
            PluginError: If a house rule is broken. No line is ever the cause of an error.
        """
        seat = self._seat_of(sender)
        if seat is None or not isinstance(line, str):
            return None
        parsed = read_line(line, self.state.view(seat), seat, self._narrators, at_prompt)
        if parsed.command in ("yes", "no") or at_prompt:
            token = self._questions.pop(seat, None)
            if parsed.command == "yes" and token:
                self.click(sender, token)
        if parsed.action:
            self.play(parsed.action)
        if parsed.reply:
            choices = self._buttons(seat).for_actions(parsed.offers) if parsed.offers else ()
            self._reply(seat, parsed.reply, choices)
            if not parsed.command:  # a new try at a move replaces the last question
                self._questions[seat] = choices[0].token if len(choices) == 1 else ""
        return None if parsed.command in ("yes", "no") else parsed.command

    def click(self, sender: object, token: object) -> bool:
        """Take a press of any button by anyone.

        It plays the button's action, or answers in private with narrower choices. A token that was
        made for another person or version is answered as out of date. A stranger gets no answer.

        Args:
            sender: The id of whoever pressed it.
            token: The `token` of a message's choice, as the client sent it.

        Returns:
            Whether a move was made.
        """
        if (seat := self._seat_of(sender)) is None:
            return False
        buttons, phrase = self._buttons(seat), self._narrators.narrator(seat).phrase
        chosen = buttons.read(token)
        if chosen is None:
            self._reply(seat, phrase("host.stale"))
        elif isinstance(chosen, range):
            self._reply(seat, phrase("host.which"), buttons.within(chosen))
        else:
            self.play(chosen)
        return isinstance(chosen, gf.Action)

    def play(self, action: gf.Action) -> None:
        """Play a person's action at once, even a `Leave`.

        Args:
            action: It may be any seat's, so check a client's with `action_from_dict`.

        Raises:
            IllegalAction: If the action is illegal. Nothing has then changed.
        """
        self._apply(action)
        self._bot_moves = 0

    def play_bots(self, limit: int | None = None) -> int:
        """Let the bots move until a person must act, or the game is over or stuck.

        Args:
            limit: The most moves to make. With 1, a screen can show each before the next.

        Returns:
            How many moves they made.

        Raises:
            PluginError: If a bot raises or picks an illegal move. The game stays as it was just
                before that move, and `time_out` or a later call asks the bot again.
        """
        most = self._max_moves if limit is None else checked_count("limit", limit)
        made = 0
        while made < most and not self.is_stuck and self.state.to_act in self._bots.factories:
            self._play_bot(self.state.to_act)
            made += 1
        return made

    def time_out(self, version: int) -> bool:
        """Let a bot make one move for whoever is late. For a person, it is the `listener`.

        Args:
            version: What `version` was when the timer started. If the game has changed since,
                nothing happens, so a late or doubled timer is harmless.

        Returns:
            Whether a move was made.
        """
        seat, move, narrators = self.state.to_act, self.state.move, self._narrators
        if version != self.version or seat is None or self.is_stuck:
            return False
        self._play_bot(seat)
        if seat in narrators.people:
            others = [reader for reader in self._outbox.audience() if reader != seat]
            self._outbox.tell(move, others, "host.late.others", player=seat)
            self._outbox.tell(move, [seat], "host.late")
        return True

    def undo(self) -> bool:
        """Go back to just before the last move for a person's seat, and tell the players.

        The same cards will come up again.

        Returns:
            Whether there was such a move.
        """
        actions = self.state.actions
        since = len(list(takewhile(lambda a: a.player in self._bots.factories, reversed(actions))))
        if since == len(actions):
            return False
        state, version = gf.undo(self.state, since + 1), self.version
        self._latest_states, self._bot_moves = [state], 0
        self._bots.forget()
        self._move_on_to(version + 1)
        for outbox in self._outboxes:
            outbox.rewind(state.move)
        outbox, seat = self._outbox, actions[state.move].player
        outbox.tell(state.move, outbox.audience(), "play.undone", outlives_undo=True, player=seat)
        return True

    def replace(self, seat: int, player: Player) -> None:
        """Give a seat, with its cards and books, to a bot or another person, and tell the players.

        Args:
            seat: Its number, from 0.
            player: Who plays it from now on. They aren't told the story so far. If they play it
                already, nothing happens.

        Raises:
            RulesError: If there is no such seat, another has that id, or the bot is unknown.
        """
        seat = checked_index(seat, len(self.players), "seats")
        players = checked_players([*self.players[:seat], player, *self.players[seat + 1 :]])
        if player == self.players[seat]:
            return
        move = self.state.move
        before, after = self._outbox, self._new_outbox(players, move + 1)
        self._bots.seat(seat, player)
        old, new = (outbox.narrators.narrator(None).name(seat) for outbox in (before, after))
        is_other_person = player.id != before.narrators.players[seat].id
        leaver = [seat] if is_other_person and seat in before.audience() else []
        for outbox, readers in (before, leaver), (after, after.audience()):
            outbox.tell(move, readers, "host.replaced", outlives_undo=True, old=old, new=new)
        self._outboxes.append(after)
        self._bot_moves = 0
        self._move_on_to(self.version + 1)

    def rematch(self, seed: int | str | None = None) -> Self:
        """Return a new game with the same players, rules and settings. The next seat starts.

        A person who left is seated again, and so is a bot that took a seat over.

        Args:
            seed: Repeats the deal and the bots' moves. Without it, the deal is random.
        """
        seats = len(self.players)
        first = (start_of(self.state).turn + 1) % seats
        state = gf.new_game(seats, self.state.rules, seed=seed, first=first)
        game = copy(self)
        game._begin(self.players, state, self.version + 1)
        return game

    def messages(self) -> list[Message]:
        """Collect what there is to tell. Each message is returned once.

        Returns:
            For each move, a message to everyone and one to each person. Replies stand in their
            places among those. The last is a prompt, if a person has newly to act.
        """
        state, states, outboxes = self.state, self._latest_states, self._outboxes
        if outboxes[0].next_move < states[0].move:  # some untold moves came before a reload
            states = list(gf.replay(state))
        messages = []
        ends = [*(outbox.next_move for outbox in outboxes[1:]), state.move + 1]
        for outbox, end in zip(outboxes, ends, strict=True):
            messages += outbox.messages(past for past in states if past.move < end)
        if self._owes_prompt and (seat := state.to_act) in self._narrators.people:
            text = prompt_for(state.view(seat), self._narrators.narrator(seat))
            choices = self._buttons(seat).for_every_move()
            messages.append(Message(self.players[seat], text, is_prompt=True, choices=choices))
        self._latest_states, self._owes_prompt = [state], False
        self._outboxes = [Outbox(self._narrators, self._secrets_only, state.move + 1)]
        return messages

    def to_dict(self) -> dict[str, Any]:
        """Return the game as plain data for `json.dumps`. It holds every secret.

        Returns:
            An ordinary save. Its `meta` has the players, the settings, and any messages that
            haven't been collected. A bot is saved by its name and options.

        Raises:
            RulesError: If those wouldn't give the same bot again, as for a function.
        """
        *earlier, outbox = self._outboxes
        saved: _saving.Saved = {
            **_saving.saved_outbox(outbox, self._bots.factories),
            "earlier": tuple(_saving.saved_outbox(outbox, {}) for outbox in earlier),
            "language": self._language,
            "words": self._words,
            "secrets_only": self._secrets_only,
            "max_moves": self._max_moves,
            "bot_moves": self._bot_moves,
            "owes_prompt": self._owes_prompt,
            "version_offset": self._version_offset,
            "questions": tuple(self._questions.items()),
        }
        meta = {"names": self._narrators.names, _saving.KEY: saved}
        data: dict[str, Any] = json.loads(gf.dumps(self.state, meta=meta))
        return data

    @classmethod
    def from_dict(
        cls,
        data: Mapping[str, Any],
        catalog: gf.Catalog | None = None,
        *,
        words: Mapping[str, str] | None = None,
    ) -> Self:
        """Return a game from its data, to go on as if it had never been saved. No code is run.

        Args:
            data: What `to_dict` returned.
            catalog: Where to find its house rules and bots, if any are your own.
            words: Takes the place of the `words` that were saved.

        Raises:
            LoadError: If the data is damaged, or needs a missing house rule or bot.
        """
        try:
            text = json.dumps({**data})
        except (TypeError, ValueError, RecursionError) as error:
            raise gf.LoadError(f"from_dict takes a dict of JSON, not {safe_repr(data)}.") from error
        state = gf.loads(text, catalog=catalog)
        saved = _saving.read_meta(json.loads(text)["meta"])
        try:
            game = cls(
                [_saving.loaded_player(player, catalog) for player in saved["players"]],
                state=state,
                language=saved["language"],
                words=saved.get("words") if words is None else words,
                secrets_only=saved["secrets_only"],
                max_moves=saved["max_moves"],
                catalog=catalog,
            )
            game._outboxes = [game._loaded(outbox) for outbox in (*saved.get("earlier", ()), saved)]
        except gf.RulesError as error:
            raise gf.LoadError(f"The save can't be opened. {error}") from error
        game._bot_moves, game._owes_prompt = saved["bot_moves"], saved["owes_prompt"]
        game._version_offset = saved.get("version_offset", 0)
        game._questions = dict(saved.get("questions", ()))
        return game

    @property
    def _outbox(self) -> Outbox:
        return self._outboxes[-1]

    @property
    def _narrators(self) -> Narrators:
        return self._outbox.narrators

    def _new_outbox(self, players: Sequence[Player], next_move: int = 0) -> Outbox:
        narrators = Narrators(players, self.state, self._language, self._words)
        return Outbox(narrators, self._secrets_only, next_move)

    def _loaded(self, saved: _saving.SavedOutbox) -> Outbox:
        players = [_saving.loaded_player(player, self._catalog) for player in saved["players"]]
        # `gofish play` may have taken back some moves of the save.
        outbox = self._new_outbox(players, min(saved["next_move"], self.state.move + 1))
        outbox.replies = saved["replies"]
        return outbox

    def _seat_of(self, sender: object) -> int | None:
        players = self._narrators.players
        return next((seat for seat in self._narrators.people if players[seat].id == sender), None)

    def _buttons(self, seat: int) -> Buttons:
        narrator = self._narrators.narrator(seat)
        return Buttons(self.state.view(seat), narrator, self.players[seat].id, self.version)

    def _reply(self, seat: int, text: str, choices: tuple[Choice, ...] = ()) -> None:
        self._outbox.replies += (Reply(self.state.move, seat, text, choices),)

    def _move_on_to(self, version: int) -> None:
        """Begin a new version, at which no earlier button or question counts."""
        self._version_offset = version - self.state.move
        self._questions: dict[int, str] = {}  # the token that each seat's `/yes` would click
        self._owes_prompt = True

    def _apply(self, action: gf.Action) -> None:
        self._latest_states.append(gf.apply(self.state, action))
        self._move_on_to(self.version)

    def _play_bot(self, seat: int) -> None:
        self._apply(self._bots.choose(self.state, seat, self._narrators.names[seat]))
        self._bot_moves += 1
        if self.is_stuck:
            outbox = self._outbox
            outbox.tell(self.state.move, outbox.audience(), "play.stuck", count=self._max_moves)

"""`Game`: one game, with its players."""

import json
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, Self

import gofish_rules as gf
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._core.state import start_of
from gofish_rules._values.arguments import checked_count
from gofish_rules._values.errors import safe_repr
from gofish_rules._values.plain import plain
from gofish_rules.host import _saving
from gofish_rules.host._lines import read_line
from gofish_rules.host._messages import Message, Outbox, Reply, Teller
from gofish_rules.host._players import Bots, Player, checked_players, require_language
from gofish_rules.host._voices import Voices
from gofish_rules.text._tables import require_table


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
        words: Entries that replace or add to that language's. They aren't saved.
        secrets_only: Whether a person's messages leave out what everyone is told.
        max_moves: How many moves in a row bots may make before the game counts as stuck.
        catalog: Where to look up bots; by default, among the built-in and installed ones.

    Raises:
        RulesError: If two players have one id, a bot or a language is unknown, or the rules
            can't seat that many.

    Examples:
        >>> from gofish_rules.host import Game, Player
        >>> game = Game([Player("Ann", id=1), Player("Otter", bot="listener")], seed=7)
        >>> game.hear(1, "otter, any jacks?")
        >>> game.state.move
        1
    """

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
        self._players = checked_players(players)
        if state is None:
            state = gf.new_game(len(players), rules, seed=seed, first=first)
        elif rules is not None or seed is not None or first:
            raise gf.RulesError("A state has its own rules, seed and turn, so leave those out.")
        elif (seats := len(start_of(state).hands)) != len(players):
            raise gf.RulesError(f"This game has {seats} seats, for {len(players)} players.")
        require_language(language)
        require_table(words or {})

        self._latest_states = [state]
        self._bots = Bots(self._players, catalog)
        self._voices = Voices(self._players, state, language, words or {})
        self._secrets_only = bool(secrets_only)
        self._teller = Teller(self._players, self._voices, self._secrets_only)
        self._outbox = Outbox()
        self._max_moves = checked_count("max_moves", max_moves)
        self._bot_moves = 0  # since a person last moved

    @property
    def state(self) -> gf.State:
        """The game as it stands. It holds every secret."""
        return self._latest_states[-1]

    @property
    def players(self) -> tuple[Player, ...]:
        """Who sits in each seat."""
        return self._players

    @property
    def is_stuck(self) -> bool:
        """Whether the bots have stopped at `max_moves`. A person's move starts them again."""
        return self._bot_moves >= self._max_moves and not self.state.is_over

    def hear(self, sender: object, line: str, *, at_prompt: bool = False) -> str | None:
        """Take any line from anyone. Play it if it is a move, and answer it if it needs an answer.

        It answers `hint`, `moves`, `table`, `rules` and `help` in private, and plays `leave`.
        Chatter, and lines from strangers, get no answer.

        Args:
            sender: The id of whoever typed it.
            line: What they typed.
            at_prompt: Whether the line can only be meant for the game. Short forms such as `k`
                and `2 q` then play, and any line that can't be read is answered.

        Returns:
            The name of the command, if the line is one and no move. `undo`, `save` and `quit`
            do nothing, unless your program acts on them.

        Raises:
            PluginError: If a house rule is broken. No line is ever the cause of an error.
        """
        ids = [player.id for player in self._players]
        if sender is None or sender not in ids or not isinstance(line, str):
            return None
        seat = ids.index(sender)
        heard = read_line(line, self.state.view(seat), seat, self._voices, at_prompt)
        if heard.action:
            self.play(heard.action)
        if heard.reply:
            self._outbox.replies += (Reply(self.state.move, seat, heard.reply),)
        return heard.command

    def play(self, action: gf.Action) -> None:
        """Play a person's action, such as a click.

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

    def time_out(self, move: int) -> bool:
        """Let a bot make one move for whoever is late. For a person, it is the `listener`.

        Args:
            move: What `state.move` was when the timer started. If the game has moved on, nothing
                happens, so a late or doubled timer is harmless.

        Returns:
            Whether a move was made.
        """
        seat = self.state.to_act
        if move != self.state.move or seat is None or self.is_stuck:
            return False
        self._play_bot(seat)
        if seat not in self._bots.factories:
            late = self._voices.narrator(seat).phrase("host.late")
            self._outbox.replies += (Reply(move, seat, late),)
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
        state = gf.undo(self.state, since + 1)
        notice = self._teller.notice(state.move, "play.undone", player=actions[state.move].player)
        self._latest_states, self._bot_moves = [state], 0
        self._bots.forget()
        self._outbox.rewind(state.move)
        self._outbox.replies += notice
        return True

    def messages(self) -> list[Message]:
        """Collect what there is to tell. Each message is returned once.

        Returns:
            For each move, a message to everyone and one to each person. Replies stand in their
            places among those. The last is a prompt, if a person has newly to act.
        """
        state, outbox = self.state, self._outbox
        states = self._latest_states
        if outbox.next_move < states[0].move:  # the story starts before this object did
            states = list(gf.replay(state))
        untold = [past for past in states if past.move >= outbox.next_move]
        messages = self._teller.messages(outbox, untold, state)
        self._latest_states, self._outbox = [state], Outbox(state.move + 1, owes_prompt=False)
        return messages

    def to_dict(self) -> dict[str, Any]:
        """Return the game as plain data for `json.dumps`. It holds every secret.

        Returns:
            An ordinary save. Its `meta` has the players, the settings, and any messages that
            haven't been collected. A bot is saved by its name alone.
        """
        factories, outbox = self._bots.factories, self._outbox
        saved: _saving.Saved = {
            "players": tuple(
                _saving.saved_player(player, factories.get(seat))
                for seat, player in enumerate(self._players)
            ),
            "language": self._voices.language,
            "secrets_only": self._secrets_only,
            "max_moves": self._max_moves,
            "bot_moves": self._bot_moves,
            "next_move": outbox.next_move,
            "replies": plain(outbox.replies),
            "owes_prompt": outbox.owes_prompt,
        }
        meta = {"names": self._voices.names, _saving.KEY: saved}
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
            words: The `words` that the game was given, if any.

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
                words=words,
                secrets_only=saved["secrets_only"],
                max_moves=saved["max_moves"],
                catalog=catalog,
            )
        except gf.RulesError as error:
            raise gf.LoadError(f"The save can't be opened. {error}") from error
        game._bot_moves = saved["bot_moves"]
        next_move = min(saved["next_move"], state.move + 1)  # `gofish play` may have undone some
        game._outbox = Outbox(next_move, saved["replies"], saved["owes_prompt"])
        return game

    def _apply(self, action: gf.Action) -> None:
        self._latest_states.append(gf.apply(self.state, action))
        self._outbox.owes_prompt = True

    def _play_bot(self, seat: int) -> None:
        self._apply(self._bots.choose(self.state, seat))
        self._bot_moves += 1
        if self.is_stuck:
            notice = self._teller.notice(self.state.move, "play.stuck", count=self._max_moves)
            self._outbox.replies += notice

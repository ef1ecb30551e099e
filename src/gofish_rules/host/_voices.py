"""A narrator for each reader, in that reader's language."""

from collections.abc import Mapping, Sequence

from gofish_rules import State, text
from gofish_rules.host._players import Player
from gofish_rules.text._tables import base_of


class Voices:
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
        self._narrators: dict[tuple[int | None, str], text.Narrator] = {}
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
        if (seat, code) not in self._narrators:
            aliases = {n: player.aliases for n, player in enumerate(self.players)}
            self._narrators[seat, code] = text.Narrator(
                self._state.view(seat), self.names, self._table(code), aliases=aliases
            )
        return self._narrators[seat, code]

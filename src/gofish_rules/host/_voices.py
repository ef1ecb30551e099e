"""A narrator for each reader, in that reader's language."""

from collections.abc import Mapping, Sequence

from gofish_rules import State, text
from gofish_rules.host._players import Player


class Voices:
    """Makes each narrator when it is first needed.

    Attributes:
        names: The players' names, by seat.
        language: The code of the game's own language.
    """

    def __init__(
        self, players: Sequence[Player], state: State, language: str, words: Mapping[str, str]
    ) -> None:
        self.names, self.language = [player.name for player in players], language
        self._players, self._state, self._own_words = players, state, dict(words)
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
        codes = dict.fromkeys((self._language_of(seat), self.language))
        return [self._narrator(seat, code) for code in codes]

    def _language_of(self, seat: int | None) -> str:
        return self.language if seat is None else self._players[seat].language or self.language

    def _table(self, code: str) -> dict[str, str]:
        table = {} if code == "en" else text.language(code)
        return table | self._own_words if code == self.language else table

    def _narrator(self, seat: int | None, code: str) -> text.Narrator:
        if (seat, code) not in self._narrators:
            aliases = {n: player.aliases for n, player in enumerate(self._players)}
            self._narrators[seat, code] = text.Narrator(
                self._state.view(seat), self.names, self._table(code), aliases=aliases
            )
        return self._narrators[seat, code]

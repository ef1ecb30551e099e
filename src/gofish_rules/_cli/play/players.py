"""Who sits where in `gofish play`: a person in seat 0, and a bot or a person in each other."""

from collections.abc import Sequence
from pathlib import Path

from gofish_rules import Catalog, RulesError
from gofish_rules._catalog.bots import checked_bots
from gofish_rules._catalog.specs import file_and_member, split_spec
from gofish_rules._values.errors import safe_repr
from gofish_rules.host import Player

_HUMAN = "human"


def people_among(opponents: Sequence[str], catalog: Catalog) -> list[int]:
    """Return the seats that people play. A plugin may have a bot that is called `human`."""
    if any(entry.kind == "bot" and entry.name == _HUMAN for entry in catalog.entries):
        return [0]
    return [seat for seat, name in enumerate([_HUMAN, *opponents]) if name.casefold() == _HUMAN]


def renamed(names: Sequence[str], given: Sequence[str], people: list[int], seats: int) -> list[str]:
    """Return a name for each seat: those `given` for the people in order, or else `names`."""
    if len(given) > len(people):
        raise RulesError(
            f"There are {len(given)} names, but people play only {len(people)} of the "
            f"seats. Add the player {_HUMAN} for each other person."
        )
    by_seat = dict(enumerate(names))
    for seat, name in zip(people, given, strict=False):
        if name:
            by_seat[seat] = Player(name, id=seat).name  # which refuses one that is too long
    return [by_seat.get(seat, "") for seat in range(seats)]


def bot_player(bot: str, catalog: Catalog, may_import: bool) -> Player:
    """Seat a bot under its own name. Only the command line may name a file."""
    if not (in_file := file_and_member(bot)):
        return Player(split_spec(bot)[0].capitalize(), bot=bot)
    if not may_import:
        raise RulesError(
            f"The save's bot {safe_repr(bot)} is in a file, and a save can't run code. "
            "Name the opponents again on the command line."
        )
    path, member = in_file
    own_name = split_spec(member)[0] or Path(path).stem.capitalize()
    return Player(own_name, bot=checked_bots([bot], catalog)[0])

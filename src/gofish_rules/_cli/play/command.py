"""`gofish play`: from its arguments to the players and a `TerminalGame`."""

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gofish_rules import Catalog, RulesError, State, loads, loads_meta, new_game, text
from gofish_rules._catalog.bots import checked_bots
from gofish_rules._catalog.lookup import name_of_rules
from gofish_rules._catalog.specs import file_and_member, split_spec
from gofish_rules._cli.arguments import add_command, add_rules, catalog_of, plugin_files, rules_of
from gofish_rules._cli.play.autosave import Autosave
from gofish_rules._cli.play.game import TerminalGame, not_a_flag
from gofish_rules._cli.play.terminal import Keyboard
from gofish_rules._cli.saves import setting_in, with_setting
from gofish_rules._saves.files import read_save
from gofish_rules._values.errors import safe_repr
from gofish_rules.host import Game, Player
from gofish_rules.host._players import with_saved_names


def add_commands(commands: Any) -> None:
    """Add `play`."""
    parser = add_command(commands, "play", run)
    option = parser.add_argument
    option(
        "opponents",
        nargs="*",
        metavar="PLAYER",
        help="an opponent: a bot's name, file.py:Class, or human (default: listener)",
    )
    add_rules(parser)
    option("--name", action="append", default=[], help="your name; repeat it for each human")
    option("--language", help="es, fr, de, pl, or a file of words (default: en)")
    option("--seed", help="repeats a game (default: random)")
    option("--save", metavar="FILE", help="a new file for the save (default: gofish-save.json)")
    option("--resume", metavar="FILE", help="go on with a saved game")


def run(args: Namespace) -> int:
    """Play in the terminal, against bots or other people at the same keyboard."""
    catalog = catalog_of(args)
    words = _words(args.language)
    is_new_file = bool(args.save) and not _is_same_file(args.save, args.resume)
    if is_new_file:
        _check_new_file(args.save)
    if args.resume:
        if args.rules or args.seed is not None:
            raise RulesError("A saved game has its own rules and seed, so leave those out.")
        contents = read_save(args.resume)
        state, meta = loads(contents, catalog=catalog), loads_meta(contents)
    else:
        contents = None
        state, meta = _new_game(args, catalog), {}

    opponents = _opponents(args, state, meta)
    people = people_among(opponents, catalog)
    names = renamed(setting_in(meta, "names"), args.name, people, len(state.hands))
    if args.opponents or not args.resume:
        meta = with_setting(meta, "bots", opponents)
    if any(args.name):
        meta = with_setting(meta, "names", names)

    players = [
        Player("", id=seat)
        if seat in people
        else bot_player(opponents[seat - 1], catalog, may_import=bool(args.opponents))
        for seat in range(len(names))
    ]
    players = [with_saved_names(p, name or p.name) for p, name in zip(players, names, strict=True)]
    game = Game(players, state=state, words=words, catalog=catalog)
    keyboard = Keyboard(game, words)
    if is_new_file:
        autosave = Autosave(args.save, None, meta, keyboard.narrator.phrase)
    else:
        autosave = Autosave(args.resume, contents, meta, keyboard.narrator.phrase)
    rules_name = name_of_rules(state.rules, ",".join(args.rules), catalog)
    terminal = TerminalGame(game, keyboard, autosave, _resume_arguments(args))
    return 0 if terminal.play(rules_name) else 2


def _words(language: str | None) -> dict[str, str]:
    """Return the table of words, with the help and the wordings that suit this terminal."""
    words = {} if language is None else text.language(language)
    entries = {**text.ENGLISH, **words}
    topics = ("ask", "commands", "leave")
    words["host.help"] = " ".join(entries[f"play.help.{topic}"] for topic in topics)
    # The table shows each player's number, so "2 kings" is no quantity here.
    words["typed.part.terse"] = entries["typed.part.terse"] + " | <seat> <ranks>"
    return words


def _resume_arguments(args: Namespace) -> list[str]:
    """Return the arguments that a resume needs again, since a save doesn't hold them."""
    arguments = []
    if any(map(file_and_member, args.opponents)):
        arguments += args.opponents
    for file in plugin_files(args):
        arguments += ["--plugin", not_a_flag(file)]
    if args.language:
        arguments += ["--language", not_a_flag(args.language)]
    return arguments


def _is_same_file(path: str, other: str | None) -> bool:
    return other is not None and os.path.realpath(path) == os.path.realpath(other)


def _check_new_file(path: str) -> None:
    if os.path.lexists(path):
        raise RulesError(f"{path} exists. Go on with it by --resume, or name a new file.")
    if not Path(path).parent.is_dir():
        raise RulesError(f"There is no folder {Path(path).parent} to save in.")


def _new_game(args: Namespace, catalog: Catalog) -> State:
    rules = rules_of(args, catalog)
    if args.opponents:
        return new_game(1 + len(args.opponents), rules, seed=args.seed)
    return new_game(min(rules.player_counts, default=2), rules, seed=args.seed)


def _opponents(args: Namespace, state: State, meta: dict[str, Any]) -> list[str]:
    needed = len(state.hands) - 1
    if args.opponents and len(args.opponents) != needed:
        raise RulesError(
            f"This game has {needed + 1} seats, so name an opponent for each but yours: "
            f"{needed}, not {len(args.opponents)}."
        )
    opponents: list[str] = args.opponents or setting_in(meta, "bots")
    if len(opponents) != needed:  # there are none, or the list is another program's
        return ["listener"] * needed
    return opponents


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

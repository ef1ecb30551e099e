"""`gofish play`."""

import os
import re
import shlex
import signal
import sys
from argparse import Namespace
from pathlib import Path
from random import Random
from typing import Any

from gofish_rules import (
    Action,
    Catalog,
    IllegalAction,
    PluginError,
    RulesError,
    State,
    View,
    apply,
    bots,
    new_game,
    replay,
    save,
)
from gofish_rules._cli import screen
from gofish_rules._cli.arguments import add_command, add_rules, catalog_of, rules_of
from gofish_rules._cli.files import open_save, texts_in, unused_path
from gofish_rules._core.state import seed_of
from gofish_rules._matches.deals import MAX_MOVES
from gofish_rules._values.errors import printable, safe_repr
from gofish_rules.text import Narrator

_ME = 0
_HELP = """\
To ask, type a rank: 7, kings, q. With more opponents, add a number or a name: 2 q.
The commands are hint, moves, table, rules, save, quit and help."""


def add_commands(commands: Any) -> None:
    """Add `play`."""
    parser = add_command(commands, "play", run)
    option = parser.add_argument
    option("bots", nargs="*", metavar="BOT", help="your opponents (default: listener)")
    add_rules(parser)
    option("--name", help="your name, for the save")
    option("--seed", help="repeats a game (default: random)")
    option("--save", metavar="FILE", help="a new file for the save (default: gofish-save.json)")
    option("--resume", metavar="FILE", help="go on with a saved game")


def run(args: Namespace) -> int:
    """Play against bots in the terminal."""
    catalog = catalog_of(args)
    if args.save and (os.path.lexists(args.save) and args.save != args.resume):
        raise RulesError(f"{args.save} exists. Go on with it by --resume, or name a new file.")
    if args.save and not Path(args.save).parent.is_dir():
        raise RulesError(f"There is no folder {Path(args.save).parent} to save in.")
    if args.resume:
        if args.rules or args.seed is not None:
            raise RulesError("A saved game has its own rules and seed, so leave those out.")
        state, meta = open_save(args.resume, catalog)
    else:
        rules = rules_of(args, catalog)
        players = 1 + len(args.bots) if args.bots else min(rules.player_counts, default=2)
        state, meta = new_game(players, rules, seed=args.seed), {}
    return _Sitting(state, meta, args, catalog).play()


class _Sitting:
    """A person in seat 0 and bots in the others, until the end or a quit."""

    def __init__(
        self, state: State, meta: dict[str, Any], args: Namespace, catalog: Catalog
    ) -> None:
        opponents = len(state.hands) - 1
        specs = args.bots or texts_in(meta, "bots") or ["listener"] * opponents
        if len(specs) != opponents:
            raise RulesError(f"This game needs a bot for each of {opponents}, not {len(specs)}.")
        names = texts_in(meta, "names") or [""] * len(state.hands)
        names[_ME] = args.name or names[_ME]
        self.state, self.path, self.plugins = state, args.save or args.resume, args.plugin
        self.bots = {seat: bots.create(s, catalog=catalog) for seat, s in enumerate(specs, 1)}
        self.meta = {**meta, "bots": specs} | ({"names": names} if args.name else {})
        self.narrator = Narrator(state.view(_ME), names)

    def play(self) -> int:
        for name in ("SIGHUP", "SIGTERM"):  # a closed terminal is as good as Ctrl-C
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
        try:
            print(f"Rules: {self.state.rules}\n{_HELP}\n")
            for past in replay(self.state):  # it's a memory game, so a resume tells it all again
                self._tell(past)
            self._play_on()
        except (EOFError, KeyboardInterrupt):
            print()
        finally:
            saved = (self.state.is_over and not self.path) or self._save(leaving=True)
        return 0 if saved else 2

    def _play_on(self) -> None:
        unattended = 0
        while (seat := self.state.to_act) is not None:
            view = self.state.view(seat)
            unattended = 0 if seat == _ME else unattended + 1
            if unattended > MAX_MOVES:
                print(f"The bots are stuck after {MAX_MOVES:,} moves, so the game is unfinished.")
                return
            action = self._prompt(view) if seat == _ME else self._bot_move(seat, view)
            if action is None:
                return
            self.state = apply(self.state, action)
            self._tell(self.state)
        self._show_table()

    def _show_table(self) -> None:
        print(screen.table(self.state.view(_ME), self.narrator, ["you", *self.meta["bots"]]))

    def _tell(self, state: State) -> None:
        if latest := state.view(_ME).latest:
            print(*map(self.narrator.say, latest))

    def _bot_move(self, seat: int, view: View) -> Action:
        # The same generator comes back after a resume, so saving changes nothing.
        rng = Random(f"bot:{seed_of(self.state)}:{view.move}")
        try:
            action = self.bots[seat].choose(view, rng)
        except Exception as error:
            raise PluginError(
                f"{self.meta['bots'][seat - 1]!r} raised {safe_repr(error)}."
            ) from error
        if refusal := view.why_illegal(action):
            raise PluginError(
                f"{self.meta['bots'][seat - 1]!r} chose {safe_repr(action)}. {refusal}"
            )
        return action

    def _prompt(self, view: View) -> Action | None:
        self._show_table()
        question = [self.narrator.say(view.decision)] if view.decision else []
        for line in question + screen.menu(view, self.narrator, whole=False):
            print(line)
        while True:
            if sys.stdin is None:  # closed before the start
                raise EOFError
            text = input("> ").strip()
            try:
                return self._action(text, view)
            except IllegalAction as error:
                command = text.casefold().lstrip("/") if error.code == "unreadable" else None
                if command in ("quit", "exit"):
                    return None
                self._answer(command, view, error)

    def _action(self, text: str, view: View) -> Action:
        numbered = screen.others(view)
        mark = "#?" if len(numbered) == len(view.legal_actions) else "#"
        if (number := re.fullmatch(mark + r"([0-9]{1,6})", text)) and numbered:
            if not 1 <= int(number[1]) <= len(numbered):
                raise IllegalAction("unknown-action", f"Choose from #1 to #{len(numbered)}.")
            return numbered[int(number[1]) - 1]
        return self.narrator.parse(text, view)

    def _answer(self, command: str | None, view: View, error: IllegalAction) -> None:
        match command:
            case "hint":
                print(bots.hint(view, texts_in(self.meta, "names")))
            case "moves":
                print(*screen.menu(view, self.narrator, whole=True), sep="\n")
            case "table" | "hand":
                self._show_table()
            case "rules":
                print(view.rules.describe())
            case "save":
                self._save(leaving=False)
            case "help" | "?" | "":
                print(_HELP)
            case _:
                print(printable(str(error)))

    def _save(self, *, leaving: bool) -> bool:
        """Save where asked. On leaving, fall back on other folders rather than lose the game."""
        spare = [Path("gofish-save"), *[Path.home() / "gofish-save"] * leaving]
        for path in [*filter(None, [self.path]), *map(unused_path, spare)]:
            try:
                save(self.state, path, meta=self.meta)
            except OSError as error:
                print(printable(f"Can't save in {path}: {error.strerror or error}."))
                continue
            self.path = path
            plugins = [part for file in self.plugins for part in ("--plugin", file)]
            resume = shlex.join(["gofish", "play", "--resume", str(path), *plugins])
            print(
                printable(
                    f"Saved in {path}." if self.state.is_over else f"Saved. To go on: {resume}"
                )
            )
            return True
        return False

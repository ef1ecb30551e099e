"""The commands that play many games: `match`, `compare` and `study`."""

import json
import math
import signal
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from gofish_rules import PluginError, RulesError, State, arena, save
from gofish_rules._catalog.bots import BotFactory, find_bots
from gofish_rules._catalog.files import rule_files, with_file_rules
from gofish_rules._cli import plots, reports
from gofish_rules._cli.arguments import add_command, add_rules, catalog_of, rules_of
from gofish_rules._cli.replay import narrate
from gofish_rules._cli.saves import unused_path
from gofish_rules._core.bot import MAX_MOVES
from gofish_rules._values.errors import printable
from gofish_rules.arena import Comparison, MatchInterrupted, MatchResult, MatchStopped, RoundRobin

T = TypeVar("T")

_Outcome = MatchResult | RoundRobin | Comparison
_BOT = "a name such as listener, file.py:Class, or LABEL=either"


def add_commands(commands: Any) -> None:
    """Add `match`, `compare` and `study`."""
    parser = add_command(commands, "match", run_match)
    option = parser.add_argument
    option("bots", nargs="+", metavar="BOT", help=f"{_BOT}; or a folder of bot files")
    output = _add_shared_options(parser)
    option("--round-robin", action="store_true", help="play a match for each pair of the bots")
    option("--ranking", action="store_true", help="play a round robin, and print only its ranking")
    option("--plot", metavar="FILE", help="also draw the win shares, as PNG, SVG or PDF")
    option("--save-games", metavar="DIR", help="save the listed faults, or the --replay game")
    output("--replay", type=int, metavar="N", help="narrate game N of the match with this --seed")

    parser = add_command(commands, "compare", run_compare)
    option = parser.add_argument
    # --against may swallow these two, and `run_compare` then takes them back from its list.
    option("new", metavar="NEW", help=_BOT).required = False
    option("old", metavar="OLD", help="the bot to measure it by").required = False
    option(
        "--against",
        nargs="+",
        action="extend",
        metavar="BOT",
        help="the other seats (default: listener)",
    )
    _add_shared_options(parser)
    option("--save-games", metavar="DIR", help="save the listed faults")

    parser = add_command(commands, "study", run_study)
    option = parser.add_argument
    option(
        "candidates", nargs="+", metavar="RULE", help="a name or file.py:Class, to add to --rules"
    )
    _add_game_options(parser)
    option("--players", type=int, nargs="+", default=[2, 4], help="table sizes (default: 2 4)")
    option("--bot", default="listener", help="the skilled player (default: %(default)s)")
    option("--plot", metavar="FILE", help="also draw the figures, as PNG, SVG or PDF")
    option("--json", action="store_true", help="print JSON")


def _add_game_options(parser: ArgumentParser) -> None:
    """Add the options of every command that plays many games."""
    add_rules(parser)
    option = parser.add_argument
    option("--games", type=int, default=1000, help="rounded up to whole deals (default: 1000)")
    option("--seed", help="repeats the games (default: random)")
    option("--max-moves", type=int, default=MAX_MOVES, help="the move cap (default: %(default)s)")
    option("--jobs", type=int, help="how many processes, or with --fast threads")
    option("--fast", action="store_true", help="use the compiled kernel")


def _add_shared_options(parser: ArgumentParser) -> Callable[..., object]:
    """Return the function that adds another choice of output."""
    _add_game_options(parser)
    option = parser.add_argument
    option("--players", type=int, help="fill the table with copies of the last bot")
    option("--time-limit", type=float, metavar="SECONDS", help="a slower choice forfeits the game")
    option("--games-csv", metavar="FILE", help="also write a row for each seat in each game")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print JSON")
    output("--csv", action="store_true", help="print CSV")
    return output


def run_match(args: Namespace) -> int:
    """Play bots against each other."""
    options = _options(args)
    bots = find_bots(args.bots, options["catalog"])
    is_round_robin = args.round_robin or args.ranking
    if args.replay is not None:
        if args.seed is None or is_round_robin or not 0 <= args.replay < 2**60:
            raise RulesError(
                "--replay takes a game's number, from 0, with one match's bots and --seed. "
                "For a round robin's game, name only that match's bots, and drop --round-robin."
            )
        return _replay(args, _filled(bots, args.players), options)
    if args.plot:
        plots.require_drawable(args.plot)  # fail now, not after the games
    if is_round_robin:
        players = 2 if args.players is None else args.players
        play = partial(arena.round_robin, bots, players=players, **options)
        matches = math.comb(len(bots), 2) if players == 2 else math.perm(len(bots), 2)
        return _run(args, bots, play, matches)
    table = _filled(bots, args.players)
    return _run(args, table, partial(arena.match, table, **options))


def run_compare(args: Namespace) -> int:
    """Measure whether a new bot is better than an old one, against the same rivals."""
    new, old, against = args.new, args.old, args.against or ["listener"]
    if new is None and len(against) > 2:
        *against, new, old = against
    if old is None:
        raise RulesError("Name two bots to compare: gofish compare NEW OLD --against RIVAL.")
    options = _options(args)
    pair = find_bots([new, old], options["catalog"])
    if len(pair) != 2:
        raise RulesError(f"A comparison is of two bots, not {len(pair)}.")
    rivals = _filled((pair[0], *find_bots(against, options["catalog"])), args.players)[1:]
    return _run(args, pair + rivals, partial(arena.compare, *pair, rivals, **options), matches=2)


def run_study(args: Namespace) -> int:
    """Measure what house rules do to a game's length, its fairness and the reward for skill."""
    options = _game_options(args)
    with redirect_stdout(sys.stderr):
        candidates = [with_file_rules([name]) for name in args.candidates]
    if args.plot:
        plots.require_drawable(args.plot)  # fail now, not after the games

    def report(study: arena.Study) -> None:
        print(json.dumps(study.to_dict(), indent=2) if args.json else study)
        if args.plot:
            plots.plot_study(study, args.plot)

    options |= {"players": args.players, "bot": args.bot}
    play = partial(arena.study, candidates, options.pop("rules"), **options)
    return _play_and_report(play, report, lambda study: sum(row.games for row in study.rows))


def _options(args: Namespace) -> dict[str, Any]:
    return _game_options(args) | {"time_limit": args.time_limit, "in_worker": True}


def _game_options(args: Namespace) -> dict[str, Any]:
    """Return what `_add_game_options` read, as the arena's arguments."""
    with redirect_stdout(sys.stderr):
        catalog = catalog_of(args)
        rules = rules_of(args, catalog)
    is_named = args.rules and not rule_files(args.rules)  # reports then show the names as typed
    names = "games", "seed", "max_moves", "jobs", "fast"
    return {name: getattr(args, name) for name in names} | {
        "rules": ",".join(args.rules) if is_named else rules,
        "catalog": catalog,
        "progress": True,
    }


def _filled(bots: tuple[BotFactory, ...], players: int | None) -> tuple[BotFactory, ...]:
    if players is None:
        return bots
    if not len(bots) <= players <= 1000:
        raise RulesError(f"{len(bots)} bots can't fill a table of --players {players}.")
    return bots + bots[-1:] * (players - len(bots))


def _run(
    args: Namespace,
    bots: Sequence[BotFactory],
    play: Callable[..., _Outcome],
    matches: int | None = None,
) -> int:
    if args.save_games:
        Path(args.save_games).mkdir(parents=True, exist_ok=True)
    args.played_elsewhere = not args.fast and not all(bot.is_shipped for bot in bots)
    with ExitStack() as stack:
        if args.games_csv:
            on_rows = stack.enter_context(reports.games_csv(args.games_csv, args.games, matches))
            play = partial(play, on_rows=on_rows)
        return _play_and_report(play, partial(_report, args), lambda o: _matches_of(o)[0].games)


def _play_and_report(
    play: Callable[[], T], report: Callable[[T], None], games_in: Callable[[T], int]
) -> int:
    """Play, report whatever was played, and return the exit status."""
    stop: MatchStopped | MatchInterrupted | None = None
    # A bot's printing would spoil JSON or CSV.
    with _sigterm_as_ctrl_c() as terminated, redirect_stdout(sys.stderr):
        try:
            outcome = play()
        except (MatchStopped, MatchInterrupted) as error:
            outcome, stop = error.result, error
    if not isinstance(stop, MatchStopped) or games_in(outcome):
        report(outcome)
    if isinstance(stop, MatchStopped):
        raise stop
    if stop is None:
        return 0
    print(stop, file=sys.stderr)
    return 143 if terminated.is_set() else 130


@contextmanager
def _sigterm_as_ctrl_c() -> Iterator[threading.Event]:
    """Treat SIGTERM as Ctrl-C. Yield an event that is set if it arrives."""
    terminated = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield terminated
        return

    def interrupt(*_: object) -> None:
        terminated.set()
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGTERM, interrupt)
    try:
        yield terminated
    finally:
        signal.signal(signal.SIGTERM, before)


def _matches_of(outcome: _Outcome) -> Sequence[MatchResult]:
    if isinstance(outcome, Comparison):
        return [outcome.new, outcome.old]
    return outcome if isinstance(outcome, RoundRobin) else [outcome]


def _report(args: Namespace, outcome: _Outcome) -> None:
    if isinstance(outcome, Comparison):
        data: object = outcome.to_dict()
        table, text = reports.comparison_csv(outcome), str(outcome)
    elif isinstance(outcome, MatchResult):
        data, table, text = outcome.to_dict(), reports.as_csv([outcome], 1), str(outcome)
    elif args.ranking:
        data, table, text = (
            reports.ranking_data(outcome),
            reports.ranking_csv(outcome),
            str(outcome),
        )
    else:
        data = [result.to_dict() | {"planned_matches": outcome.planned} for result in outcome]
        table = reports.as_csv(outcome, outcome.planned)
        text = "\n\n".join([*map(str, outcome), str(outcome)])
    if args.json:
        print(json.dumps(data, indent=2))
    elif args.csv:
        print(table, end="")
    else:
        print(text)
    if args.save_games:
        for number, result in enumerate(_matches_of(outcome), 1):
            prefix = "" if isinstance(outcome, MatchResult) else f"match-{number}-"
            _save_faults(result, Path(args.save_games), prefix)
    if not isinstance(outcome, Comparison) and args.plot:
        plots.plot(outcome, args.plot)


def _replay(args: Namespace, bots: tuple[BotFactory, ...], options: dict[str, Any]) -> int:
    """Play a game several times, and narrate it if it goes the same way each time."""
    number = args.replay
    options |= {"games": range(number, number + 1), "progress": False}
    with redirect_stdout(sys.stderr):
        result, again = (arena.match(bots, **options) for _ in range(2))
        state = result.game(number)
        if again.game(number) != state:
            raise PluginError(
                f"Game {number} can't be replayed, since it goes another way each time."
            )
    names = _names_by_seat(result, number)
    narrate(state, names)
    for fault in result.faults:
        if fault.game == number:
            culprit = fault.culprit
            who = "" if culprit is None else f" {result.standings[culprit].bot} forfeited:"
            print(f"The game ended early.{who} {fault.reason}")
            for line in fault.traceback.splitlines():
                print(printable(line), file=sys.stderr)
    if args.save_games:
        _save(state, names, Path(args.save_games, f"game-{number}"))
    return 0


def _save_faults(result: MatchResult, folder: Path, prefix: str) -> None:
    for fault in result.faults:
        try:
            with redirect_stdout(sys.stderr):  # an unfinished game is played again
                state = result.game(fault.game)
        except PluginError as error:
            print(f"Not saved: {error}", file=sys.stderr)
        else:
            _save(state, _names_by_seat(result, fault.game), folder / f"{prefix}game-{fault.game}")


def _names_by_seat(result: MatchResult, game: int) -> list[str]:
    return [result.standings[bot].bot for bot in result.seating(game)]


def _save(state: State, names: list[str], stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    path = unused_path(stem)
    save(state, path, meta={"names": names})
    print(f"Saved {printable(str(path))}.", file=sys.stderr)

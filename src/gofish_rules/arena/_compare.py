"""`compare`: is one bot better than another, against the same rivals?"""

from typing import Any

import attrs

from gofish_rules._catalog.bots import BotFactory, BotSpec, BotSpecs, find_bots
from gofish_rules._core.rules import Rules
from gofish_rules._values.arguments import check_keywords
from gofish_rules._values.errors import RulesError
from gofish_rules._values.plain import plain
from gofish_rules.arena._plan import Plan, Settings, checked_settings, distinct_names
from gofish_rules.arena._report import Report, Standings, as_html, as_text
from gofish_rules.arena._result import INTERRUPTED, MatchResult, heading_lines, trouble_lines
from gofish_rules.arena._run import Run
from gofish_rules.arena._tally import Batch, Estimate, Sums, whole_win


@attrs.frozen
class Comparison:
    """Two bots' matches against the same rivals. `str(comparison)` is a table and a verdict.

    Attributes:
        difference: The new bot's win share less the old one's, from -1 to 1. The new bot is the
            better if the whole interval is above 0.
        new: The match that the new bot played. The bot is `new.standings[0]`.
        old: The match that the old bot played. The bot is `old.standings[0]`.
    """

    difference: Estimate
    new: MatchResult
    old: MatchResult

    def to_dict(self) -> dict[str, Any]:
        """Return the results as plain data for `json.dumps`."""
        difference = plain(self.difference)
        return {"difference": difference, "new": self.new.to_dict(), "old": self.old.to_dict()}

    def __str__(self) -> str:
        return as_text(self._report())

    def _repr_html_(self) -> str:
        return as_html(self._report())

    def _report(self) -> Report:
        new, old, gain = self.new.standings[0], self.old.standings[0], self.difference
        lines: Report = [
            *heading_lines(self.new, f"{self.new.games:,} games each"),
            f"Against: {', '.join(row.bot for row in self.new.standings[1:])}",
            "",
            Standings([new, old]),
            "",
            *trouble_lines(self.new),
            *trouble_lines(self.old),
            f"The difference is {100 * gain.mean:+.1f} points, with a 95% interval of "
            f"{100 * gain.low:+.1f} to {100 * gain.high:+.1f}.",
            self._verdict(),
        ]
        if self.new.interrupted:
            lines.append(INTERRUPTED)
        return lines

    def _verdict(self) -> str:
        new, old, gain = self.new.standings[0].bot, self.old.standings[0].bot, self.difference
        if gain.low > 0:
            return f"{new} is better than {old}."
        if gain.high < 0:
            return f"{new} is worse than {old}."
        verdict = "These games don't show which is better."
        if gain.mean == 0:
            return verdict
        # A margin shrinks with the root of the games. Twice the games at which it would equal the
        # difference give four chances in five of showing it.
        margin = (gain.high - gain.low) / 2
        needed = float(f"{2 * self.new.games * (margin / gain.mean) ** 2:.1g}")
        return (
            f"{verdict} A real difference of this size would take about {needed:,.0f} games each."
        )


def compare(
    new: BotSpec,
    old: BotSpec,
    against: BotSpecs = ("listener",),
    rules: Rules | None = None,
    **options: Any,
) -> Comparison:
    """Measure how much more one bot wins than another does, against the same rivals.

    Both get the same deals, seats and generators, and the interval comes from the difference in
    each deal. The more alike the two bots play, the fewer games it takes to tell them apart.

    Args:
        new: A bot, as for `match`.
        old: The bot to measure it by.
        against: A bot for each of the other seats.
        rules: The rules; by default, the standard game.
        **options: Those of `match`. Each of the two bots plays `games` games.

    Raises:
        RulesError: If an argument is wrong.
        PluginError: If a bot can't be imported, or can't be sent to another process.
        MatchStopped: If a house rule or the executor fails. It holds the results so far.

    Examples:
        >>> from gofish_rules.arena import compare
        >>> compare("listener", "listener", against=["forgetful"], games=10).difference.mean
        0.0
    """
    check_keywords("compare", options, checked_settings)
    settings = checked_settings(rules, **options)
    pair = find_bots([new, old], settings.catalog)
    return play_comparison(pair, find_bots(against, settings.catalog), settings)


def play_comparison(
    pair: tuple[BotFactory, ...], rivals: tuple[BotFactory, ...], settings: Settings
) -> Comparison:
    """Do the work of `compare`."""
    if len(pair) != 2:
        raise RulesError(f"A comparison is of two bots, not {len(pair)}.")
    everyone = (*pair, *rivals)
    names = distinct_names([bot.name for bot in everyone])
    new, old, *others = (
        attrs.evolve(bot, name=name) for bot, name in zip(everyone, names, strict=True)
    )
    plans: dict[int | str, Plan] = {bot.name: settings.plan([bot, *others]) for bot in (new, old)}
    players, gains = 1 + len(rivals), Sums()

    def add(batches: list[Batch]) -> None:
        nonlocal gains
        new_wins, old_wins = (batch.wins[0] for batch in batches)
        gains += Sums.of([one - other for one, other in zip(new_wins, old_wins, strict=True)])

    with Run(everyone, players, 2, settings) as run:
        run.check_bots()
        results = run.play(plans, add)
    deals, unit = results[0].games // players, players * whole_win(players)
    comparison = Comparison(gains.estimate(deals, unit, most=1.0, least=-1.0), *results)
    run.raise_if_stopped(comparison)
    return comparison

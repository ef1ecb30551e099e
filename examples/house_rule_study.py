"""How do lucky fish, pairs and ask-everyone change the game? Needs the fast and plot extras.

python examples/house_rule_study.py [PICTURE [GAMES]]
"""

import sys

import numpy as np
from matplotlib.figure import Figure

import gofish_rules as gf
from gofish_rules.arena import match
from gofish_rules.fast import simulate

RULES = ("standard", "lucky-fish", "pairs", "ask-everyone")
TABLES = (2, 4)
TITLES = (
    "Length of a game\nasks, between listeners",
    "The first seat's advantage\npoints over par, between listeners",
    "The reward for skill\npoints over par, listener v forgetful",
)


def with_margin(values):
    return values.mean(), 1.96 * values.std(ddof=1) / np.sqrt(len(values))


def measure(name, players, games):
    """Return a figure and its 95% margin for each of the titles."""
    rules, par = gf.house_rules(name), 1 / players
    played = simulate(["listener"] * players, rules, games=games, seed=1)
    best = played.scores == played.scores.max(axis=1, keepdims=True)
    first_seat = best[:, 0] * played.finished / best.sum(axis=1)
    seating = ["listener"] + ["forgetful"] * (players - 1)
    skill = match(seating, rules, games=games, seed=1, fast=True).standings[0].win_share
    return (
        with_margin(played.asks),
        with_margin(100 * (first_seat - par)),
        (100 * (skill.mean - par), 100 * (skill.high - skill.mean)),
    )


def main(picture="house-rules.png", games=200_000):
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    panels = figure.subplots(1, len(TITLES), sharey=True)
    print(f"{'Players':8}{'Rules':14}{'Asks':>15}{'First seat':>15}{'Skill':>15}")
    for side, players in enumerate(TABLES):
        rows = np.array([measure(name, players, int(games)) for name in RULES])
        for name, row in zip(RULES, rows, strict=True):
            print(f"{players:<8}{name:14}", *(f"{x:9.1f} ± {e:3.1f}" for x, e in row), sep="")
        for panel, (values, margins) in zip(panels, rows.transpose(1, 2, 0), strict=True):
            places = np.arange(len(RULES)) + 0.4 * side - 0.2
            bars = panel.barh(places, values, 0.38, xerr=margins, label=f"{players} players")
            panel.bar_label(bars, fmt="%.1f", padding=3, fontsize=9)
    for panel, title in zip(panels, TITLES, strict=True):
        panel.set_title(title, fontsize=10)
        panel.axvline(0, color="black", linewidth=0.8)
        panel.margins(x=0.2)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(range(len(RULES)), RULES)
    panels[0].invert_yaxis()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])

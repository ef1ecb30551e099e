"""The testing kit catches broken plugins, and passes sound ones."""

import itertools
import random

import attrs
import pytest
from helpers import ROOT, gofish, rule
from hypothesis import given

import gofish_rules as gf
from gofish_rules import events
from gofish_rules._cli.main import main
from gofish_rules.testing import CheckFailure, check_bot, check_variant, rule_sets, states
from gofish_rules.variants import Pairs


@attrs.frozen
class Told(gf.Event):
    card: gf.Card


@attrs.frozen
class Revealed(Told):
    reveals = True


@attrs.frozen
class Skip(gf.Action):
    pass


def telling(kind, audience):
    def react(self, table, event):
        if isinstance(event, events.Drew):
            table.announce(kind(event.cards[0]), to=audience(event))

    return rule(gofish_types=lambda self: [kind], gofish_react=react)


def skipping(**hooks):
    usual = {
        "gofish_types": lambda self: [Skip],
        "gofish_actions": lambda self, view: [Skip(view.seat)] * bool(view.hand),
        "gofish_perform": lambda self, table: table.pass_turn(),
    }
    return rule(**usual | hooks)


def lying(self, table, ask):
    table.announce(events.Refused(ask.target, ask.rank, None))
    table.conclude(ask, hit=False)


def losing(self, table):
    table._move.pond = table.pond[1:]


COUNTER = itertools.count()
REFUSAL = gf.IllegalAction("no", "No.")
BROKEN = {
    "leaks a drawn card": ("secrecy", telling(Told, lambda event: gf.EVERYONE)),
    "leaks to one seat": ("secrecy", telling(Told, lambda event: [0])),
    "leaks in a note": (
        "secrecy",
        rule(gofish_react=lambda self, table: table.remember("mine", table.pond[-1:])),
    ),
    "leaks in the score": (
        "secrecy",
        rule(gofish_bonus=lambda s, table, seat: sum(c.suit == "H" for c in table.hands[seat])),
    ),
    "uses global randomness": (
        "determinism",
        rule(gofish_again_after_miss=lambda self: random.random() < 1e-9),
    ),
    "keeps a counter": (
        "determinism",
        rule(gofish_again_after_miss=lambda self: next(COUNTER) % 2 == 0),
    ),
    "never ends": ("termination", rule(gofish_lays_book=lambda self: False)),
    "lists what it refuses": (
        "play",
        skipping(gofish_objection=lambda self, action: REFUSAL if type(action) is Skip else None),
    ),
    "loses a card": ("conservation", rule(gofish_fish=losing)),
    "lies without saying so": ("proofs", rule(gofish_answer=lying)),
    "keeps cards without saying so": (
        "proofs",
        rule(gofish_hand_over=lambda self, cards: cards[:1]),
    ),
    "asks freely without saying so": (
        "proofs",
        rule(gofish_wants=lambda self, view: view.rules.ranks if view.hand else ()),
    ),
    "can't describe itself": ("words", rule(describe=lambda self: None)),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_the_kit_catches_a_rule_that(fault):
    check, variant = BROKEN[fault]
    with pytest.raises(CheckFailure, match=f"'mine' fails the {check} check") as caught:
        check_variant(variant, games=5, max_moves=500)
    assert caught.value.check == check
    assert len(str(caught.value).splitlines()) < 46


def test_a_listed_action_that_its_rule_then_refuses_is_caught():
    def perform(self):
        raise REFUSAL

    with pytest.raises(CheckFailure, match="gofish_perform raised IllegalAction"):
        check_variant(skipping(gofish_perform=perform))


def test_a_failure_is_a_short_game_whose_code_replays_it():
    variant = BROKEN["leaks a drawn card"][1]
    with pytest.raises(CheckFailure, match=r"Told\(card=") as caught:
        check_variant(variant)
    failure, names = caught.value, {"gf": gf, "Mine": type(variant), "Ask": gf.Ask}
    exec("\n".join(line.strip() for line in str(failure).splitlines()[2:]), names)
    assert names["state"] == gf.apply(failure.state, failure.action)
    assert names["state"].move == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant",
    [
        telling(Told, lambda e: [e.destination]),
        telling(Revealed, lambda e: gf.EVERYONE),
        skipping(),
    ],
)
def test_the_kit_passes_a_sound_rule(variant):
    check_variant(variant, games=5)


def bot(choose):
    return type("Mine", (), {"name": "mine", "choose": choose})


def from_the_start(self, view, rng):
    self.seen = 0 if len(view.events) < 40 else self.seen
    return rng.choice(view.legal_actions)


@pytest.mark.parametrize(
    ("check", "choose"),
    [
        ("legality", lambda self, view, rng: gf.Ask(view.seat, view.seat, "7")),
        ("legality", lambda self, view, rng: 1 / 0),
        ("determinism", lambda self, view, rng: random.choice(view.legal_actions)),
        ("determinism", lambda self, view, rng: view.legal_actions[-(next(COUNTER) % 2)]),
        ("takeover", from_the_start),
    ],
)
def test_the_kit_catches_a_broken_bot(check, choose):
    with pytest.raises(CheckFailure, match=f"'mine' fails the {check} check"):
        check_bot(bot(choose), gf.Rules())


@given(states(rule_sets(Pairs(), most=2)))
def test_the_strategies_give_reachable_states_under_the_given_rule(state):
    assert Pairs() in state.rules.variants
    assert list(gf.replay(state))[-1] == state


def test_the_check_command_passes_and_fails(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import attrs, random, gofish_rules as gf\n"
        "@attrs.frozen\n"
        "class Coin(gf.Variant):\n"
        "    name = 'coin'\n"
        "    gofish_again_after_miss = gf.hookimpl(lambda self: random.random() < 0.5)\n"
    )
    failed = gofish("check", "coin", "--plugin", "mine.py", cwd=tmp_path)
    assert (failed.returncode, "fails the determinism check" in failed.stderr) == (1, True)
    for name in ("pairs", "listener"):
        assert gofish("check", name, "--games", 1).stdout == f"{name} passes every check.\n"


@attrs.frozen
class Unused(gf.Event):
    pass


@attrs.frozen
class Toast(gf.Decision):
    pass


def forgetting_to_conclude(self, table, ask):
    if not table.answer(ask):
        table.draw(ask.player)
        table.pass_turn()


def toasting(self, table, event):
    if isinstance(event, events.Booked):
        table.decide(Toast(event.source))


def expecting_cards(self, table, event):
    if isinstance(event, events.Shuffled):
        raise LookupError("who shuffled?")
    table.remember("mine", 1)


DOUBTFUL = {
    "gofish_ending never answered": rule(gofish_ending=lambda self: False),
    "The type Unused never came up": rule(gofish_types=lambda self: [Unused]),
    "Seat 1 never moved in 20 games of 2 players": rule(
        gofish_again_after_miss=lambda self: True, gofish_max_players=lambda self: 2
    ),
    "The starter always won": rule(
        gofish_winners=lambda self: [0], gofish_max_players=lambda self: 2
    ),
    "never called table.conclude": rule(gofish_answer=forgetting_to_conclude),
    "With ask-everyone, 'mine' fails the play check": rule(
        gofish_again_after_hit=lambda self, table, ask: bool(table.hands[ask.target])
    ),
    "With a player leaving, 'mine' fails": rule(gofish_react=expecting_cards),
    "a decision that was dropped": rule(
        gofish_types=lambda self: [Toast, Skip],
        gofish_react=toasting,
        gofish_choices=lambda self, decision: [Skip(decision.player)],
        gofish_perform=lambda self: None,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("words", DOUBTFUL)
def test_a_doubt_is_a_warning_in_the_report(words):
    report = check_variant(DOUBTFUL[words], games=1)
    assert any(words in warning for warning in report.warnings)
    assert words in str(report)


@pytest.mark.slow
def test_a_warning_is_a_failure_when_strict():
    with pytest.raises(CheckFailure, match=r"strict check\.\n.*never answered") as caught:
        check_variant(rule(gofish_ending=lambda self: False), games=1, strict=True)
    assert caught.value.check == "strict"


def test_the_whole_deck_for_two_authors_is_noticed():
    report = check_variant("exact-card", "hand-size:cards=all", games=1)
    assert "The starter always won in 20 games of 2 players." in report.warnings


def test_the_kit_plays_a_rules_interrupts():
    broken = rule(
        gofish_types=lambda self: [Skip],
        gofish_interrupts=lambda self, view: [Skip(view.seat)],
        gofish_perform=lambda self: 1 / 0,
    )
    with pytest.raises(CheckFailure, match="gofish_perform raised ZeroDivisionError"):
        check_variant(broken, games=1)


@pytest.mark.slow
def test_a_users_own_threes_is_checked_and_drawn_as_theirs():
    mine = rule("threes", gofish_refill_size=lambda self: 3)
    assert check_variant(mine, games=2).rules.book_size("7") == 4


@pytest.mark.slow
def test_the_commands_trace_and_warn(tmp_path, capsys):
    (tmp_path / "idle.py").write_text(
        "import attrs, gofish_rules as gf\n"
        "@attrs.frozen\n"
        "class Idle(gf.Variant):\n"
        "    name = 'idle'\n"
        "    gofish_refill_size = gf.hookimpl(lambda self: None)\n"
    )
    command = ["check", f"{tmp_path / 'idle.py'}:Idle", "--games", "1"]
    assert main([*command, "--trace"]) == 0
    printed = capsys.readouterr().out
    assert "idle: gofish_refill_size(table, seat=" in printed
    assert "Warning: 'idle': gofish_refill_size never answered." in printed
    assert main([*command, "--strict"]) == 1
    save = str(ROOT / "tests/records/format-1/casual-finished.json")
    assert main(["replay", save, "--trace"]) == 0
    assert "lucky-fish: gofish_shows_catch(" in capsys.readouterr().out
    assert main(["replay", save, "--trace", "--seat", "0"]) == 2

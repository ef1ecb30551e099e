"""Why a game ends, who wins it, and rules that hold the end back."""

import attrs
import pytest
from helpers import ask, at, rule
from winning_books import Guess, Name, WinningBooks

import gofish_rules as gf
from gofish_rules import events
from gofish_rules.testing import check_variant


@attrs.frozen
class Toast(gf.Decision):
    pass


@attrs.frozen
class Cheer(gf.Action):
    pass


def toasting(**hooks):
    """Return a rule under which each book puts a decision to its owner."""

    def react(self, table, event):
        if isinstance(event, events.Booked):
            table.decide(Toast(event.source))

    return rule(
        gofish_types=lambda self: [Toast, Cheer],
        gofish_react=react,
        gofish_choices=lambda self, decision: [Cheer(decision.player)],
        gofish_perform=lambda self: None,
        **hooks,
    )


def why(state):
    return state.latest[-1].reason, state.latest[-1].rule


def test_a_game_says_why_it_ended():
    assert why(ask(at("7 7 | 7 7"), 1, "7")) == ("no-cards", None)
    assert why(
        ask(
            at(
                "7 | 9",
                "7 7 7 9 9 9",
                "stalemate",
                "first-out",
                rule(gofish_ending=lambda s, table: table.move > 0),
            ),
            1,
            "7",
        )
    ) == ("rule", "mine")
    assert why(ask(at("7 7 | 7 7", "", "first-out", "stalemate"), 1, "7")) == ("rule", "first-out")


def test_the_reason_is_no_part_of_an_endings_equality():
    assert at("7 | ", "7 7 7", "early-finish").latest[-1] == events.Ended((0, 1), (0, 0))


def test_a_decision_on_the_last_book_is_taken_if_its_rule_holds_the_end_back():
    assert ask(at("7 7 | 7 7", "", toasting()), 1, "7").is_over
    state = ask(at("7 7 | 7 7", "", toasting(gofish_before_end=lambda self: None)), 1, "7")
    assert state.legal_actions == (Cheer(0),)
    assert gf.apply(state, Cheer(0)).winners == (0,)


def test_an_ending_that_is_held_back_still_comes_with_its_winners():
    patient = toasting(gofish_before_end=lambda self: None)
    state = ask(at("7 7 | 7 7 9", "9 9 9", "first-out", patient, books=["", "K Q"]), 1, "7")
    state = gf.apply(state, Cheer(0))
    assert (state.winners, why(state)) == ((0,), ("rule", "first-out"))


def test_players_win_books_from_each_other_in_a_second_phase():
    state = ask(at("7 7 | 7 7", "", WinningBooks(), books=["", "K Q"]), 1, "7")
    assert (state.view(0).decision, state.scores) == (Guess(0), (1, 2))
    state = gf.apply(state, Name(0, 1, "K"))
    assert (state.to_act, state.scores) == (0, (2, 1))
    assert state.view(None).latest[-1] == events.GaveBook(1, 0, "K", state.books[0].cards)
    state = gf.apply(gf.apply(state, Name(0, 1, "2")), Name(1, 0, "2"))
    assert (state.winners, why(state)) == ((0,), ("no-cards", None))


@pytest.mark.slow
def test_the_second_phase_passes_the_strict_kit():
    check_variant(WinningBooks(), games=5, strict=True)


def test_only_a_book_on_the_table_can_be_given():
    thief = rule(gofish_react=lambda self, table: table.give_book(gf.Book(0, "K", ()), 1))
    with pytest.raises(gf.PluginError, match=r"isn't one of table\.books"):
        at("7 7 | 7 7", "", thief)


def dropping(name, seat):
    return rule(name, gofish_tie_break=lambda self, seats: [s for s in seats if s != seat])


def test_tie_breaks_stack():
    tied = {"books": ["", "K", "Q"]}
    assert ask(at("7 7 | 7 7 | ", "", dropping("a", 0), **tied), 1, "7").winners == (1, 2)
    both = dropping("a", 0), dropping("b", 2)
    assert ask(at("7 7 | 7 7 | ", "", *both, **tied), 1, "7").winners == (1,)


def test_a_tie_break_narrows_the_winners_that_an_ending_named():
    named = rule(gofish_ending=lambda self: [0, 2])
    assert at("7 | 7 | 7 7", "", named, dropping("a", 0)).winners == (2,)


def test_a_tie_break_is_not_asked_of_partners_and_can_not_add_a_winner():
    outsider = rule(gofish_tie_break=lambda self: [3])
    assert ask(at("7 7 | 7 7 | | ", "", "teams", outsider), 1, "7").winners == (0, 2)
    with pytest.raises(gf.PluginError, match="some of the seats that it was given"):
        ask(at("7 7 | 7 7 | | ", "", outsider, books=["", "K"]), 1, "7")


def test_a_book_that_a_rule_completes_before_the_end_is_scored():
    sweep = rule(
        gofish_ending=lambda self: True,
        gofish_before_end=lambda self, table: table.draw(0, 9) and None,
    )
    assert at("7 7 | ", "7 7", sweep).scores == (1, 0)

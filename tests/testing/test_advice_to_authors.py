"""Mistakes that only a warning can catch, and what the report says besides."""

import attrs
import pytest
from helpers import gofish, rule
from recipes import cookbook

import gofish_rules as gf
from gofish_rules import events, text
from gofish_rules.testing import check_variant


@attrs.frozen
class Question(gf.Decision):
    pass


@attrs.frozen
class Choose(gf.Action):
    card: gf.Card


def choosing(perform, **hooks):
    return rule(
        gofish_types=lambda self: [Question, Choose],
        gofish_choices=lambda self, view: [Choose(view.seat, card) for card in view.hand],
        gofish_perform=perform,
        **hooks,
    )


@pytest.mark.slow
@pytest.mark.parametrize("care", ["none", "private", "shown"])
def test_a_secret_choice_in_a_public_note_gets_a_warning(care):
    def begin(self, table, event):
        if isinstance(event, events.Began):
            table.decide(Question(0))

    def keep(self, table, action):
        table.remember("mine.card", action.card, to=0 if care == "private" else gf.EVERYONE)
        if care == "shown":
            table.show(0, [action.card])

    variant = choosing(keep, gofish_react=begin, has_secrets=care == "private")
    warnings = check_variant(variant, games=2).warnings
    assert any("'mine.card' tells everyone" in line for line in warnings) == (care == "none")


@pytest.mark.slow
def test_a_draw_after_a_decision_in_gofish_fish_gets_a_warning():
    def draw(self, table, action):
        table.draw(action.player)

    variant = choosing(
        draw,
        gofish_fish=lambda self, table, ask: table.decide(Question(ask.player)),
    )
    assert any("switches off lucky-fish" in w for w in check_variant(variant, games=2).warnings)


@pytest.mark.slow
def test_information_is_no_failure():
    report = check_variant(cookbook.EitherEnd(), games=4, strict=True)
    for words in '"Answers must be true."', "The expert won", "fast kernel", "environments refuse":
        assert words in str(report)
    assert check_variant("kids", games=1).information == ()


@pytest.mark.parametrize("chosen", range(4))
@pytest.mark.parametrize("leaver", range(4))
def test_everyone_chooses_once_whoever_leaves_during_the_first_phase(chosen, leaver):
    state = gf.new_game(4, gf.Rules(cookbook.Wishes()), seed=1)
    for _ in range(chosen):
        state = gf.apply(state, state.legal_actions[0])
    state = gf.apply(state, gf.Leave(leaver))
    while state.view(None).decision:
        state = gf.apply(state, state.legal_actions[0])
    pickers = [action.player for action in state.actions if action.kind == "pick"]
    assert pickers == [seat for seat in range(4) if seat != leaver or seat < chosen]


def test_the_english_table_can_be_had_as_a_file_and_overwrites_none(tmp_path):
    assert gofish("words", "cy.toml", cwd=tmp_path).returncode == 0
    words = text.language(tmp_path / "cy.toml")
    assert (words, text.check(words).ok) == ({"language": "en", **text.ENGLISH}, True)
    assert "exists" in gofish("words", "cy.toml", cwd=tmp_path).stderr


@pytest.mark.slow
def test_a_bot_that_loses_to_random_play_is_a_warning():
    small = "custom-deck:ranks=a/b/c/d/e/f/g"
    misleading = rule(
        gofish_winners=lambda self, table: [table.scores.index(min(table.scores))],
        gofish_rewards=lambda self: {},
    )
    warnings = check_variant(misleading, small, "give-one", games=1).warnings
    assert any("The expert won" in line and "gofish_rewards" in line for line in warnings)


@pytest.mark.slow
def test_the_kit_says_that_it_cut_the_bots_games_short(monkeypatch):
    monkeypatch.setattr("gofish_rules.testing._warnings._MAX_MOVES", 5)
    report = check_variant(cookbook.Reward(), games=1)
    assert "24 were cut short at 5 moves" in str(report)

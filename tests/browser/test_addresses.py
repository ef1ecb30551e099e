"""No game and no setting gets lost."""

import os

import pytest
from helpers import at, random_game, rules_of
from playwright.sync_api import expect

import gofish_rules as gf


def listed(table):
    table.wait_for_sheet()
    return [link.evaluate("link => link.href") for link in table("#unfinished a").all()]


def test_new_game_and_play_again_offer_this_games_settings_after_a_reload(table):
    rules = rules_of("pairs", "refill:cards=3", "rank-scores:values=K=1")
    games = gf.new_game(4, rules), random_game(rules, 4)[-1]
    for state, button in zip(games, ["New game", "Play again"], strict=True):
        table.open(state, name="Maya", bot="expert")
        table.button(button).click()
        table.wait_for_sheet()
        table.page.reload()
        expect(table.page.get_by_label("Your name")).to_have_value("Maya")
        expect(table.page.get_by_label("Expert")).to_be_checked()
        table.deal()
        assert (table.state.rules, len(table.state.hands), table.state.move) == (rules, 4, 0)


def test_a_new_deal_leaves_the_unfinished_game_in_the_list(table):
    first = table.open(gf.new_game(2, seed=1))
    table.page.goto(table.server.url)
    table.wait_for_my_turn()
    assert table.page.url == first
    table.button("New game").click()
    second = table.deal()
    table.button("New game").click()
    assert listed(table) == [second, first]
    table("#unfinished a").last.click()
    table.wait_for_my_turn()
    assert table.page.url == first


def test_a_finished_game_leaves_the_list(table):
    table.open(at("7 7 | 7 7"))
    table.ask("Otter", "7")
    table.button("Play again").click()
    assert listed(table) == []


def test_a_deal_in_a_second_tab_does_not_replace_the_first_tabs_game(table):
    url = table.open(gf.new_game(2, seed=1), name="First")
    table.page.goto(table.server.url)
    table.wait_for_my_turn()
    other = table.new_tab()
    other.open_sheet()
    other.deal()
    table.page.reload()
    expect(table("#me")).to_contain_text("First")
    assert table.page.url == url


def test_a_link_that_is_cut_short_forgets_no_game(table):
    url = table.open(gf.new_game(2, seed=1))
    table.page.goto(url[:-1])
    assert listed(table) == [url]
    expect(table.page.get_by_role("alert")).to_contain_text("no such game")
    table.page.goto(table.server.url)
    table.wait_for_my_turn()
    assert table.page.url == url


def test_back_takes_one_games_end_screen_off_another(table):
    table.open(gf.new_game(2, seed=1), name="First")
    table.page.goto(table.server.add(random_game(rules_of(), 2)[-1]))
    expect(table("#end")).to_be_visible()
    table.page.go_back()
    expect(table("#me")).to_contain_text("First")
    expect(table("#end")).to_be_hidden()


def test_the_table_works_with_local_storage_blocked(table):
    table = table.new_tab()
    table.page.add_init_script(
        """Object.defineProperty(window, 'localStorage', {
            get() { throw new DOMException('Access is denied.', 'SecurityError'); },
        })"""
    )
    table.page.goto(table.server.url)
    url = table.deal()
    table.page.reload()
    table.wait_for_my_turn()
    table.button("New game").click()
    assert listed(table) == [url]


def test_an_address_may_end_in_a_slash(table):
    url = table.server.add(gf.new_game(2, seed=1), name="Slash")
    table.page.goto(f"{url}/")
    expect(table("#me")).to_contain_text("Slash")
    table.page.goto(f"{url}/more")
    expect(table.page.get_by_role("alert")).to_contain_text("no such game")


def test_unfinished_games_show_their_rules_and_level_and_can_be_removed(table):
    first = table.open(gf.new_game(2, rules_of("kids"), seed=1), bot="playmate:skill=0")
    table.open(gf.new_game(2, rules_of("pairs", "jokers"), seed=1), bot="expert")
    table.button("New game").click()
    expect(table("#unfinished a")).to_contain_text(["Jokers, Pairs · Expert", "Kids · Playmate"])
    table.button("Remove").last.click()
    table.button("Put back").click()
    table.button("Remove").first.click()
    table.page.reload()
    assert listed(table) == [first]


@pytest.mark.parametrize(
    ("preset", "switch", "title"),
    [
        ("casual", "pairs", "Casual, Pairs"),
        ("casual", "lucky-fish", "Casual, without Lucky fish"),
        ("happy-families", "give-one", "Happy families, Give one"),
        ("standard", "hand-size", "Hand size"),
    ],
)
def test_an_unfinished_game_is_named_by_what_the_player_chose(table, preset, switch, title):
    table.open_sheet()
    table("#more-rules summary").click()
    table(f'[value="{preset}"]').check()
    table(f'[value="{switch}"]').click()
    table.deal()
    table.button("New game").click()
    assert table("#unfinished small").first.inner_text() == f"{title} · Forgetful"


def test_an_unfinished_game_has_the_time_of_its_last_move(table):
    def open_and_list():
        table.page.goto(old)
        table.wait_for_my_turn()
        table.button("New game").click()
        return listed(table)

    new = table.open(gf.new_game(2, seed=1))
    old = table.server.add(at("7 9 | 7 9 K", "7 7 9 9 K K K"))
    os.utime(table.server.saves / f"{old[-32:]}.json", (1e9, 1e9))
    assert open_and_list() == [new, old]
    expect(table("#unfinished a").last).to_contain_text("2001")

    table.page.goto(old)
    table.ask("Otter", "7")
    expect(table("#log")).to_contain_text("Otter gives you")
    assert open_and_list() == [old, new]

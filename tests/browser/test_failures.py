"""When the server is down, slow or can't open a game, the page says so, and recovers."""

import pytest
from helpers import at, stalled
from playwright.sync_api import expect

import gofish_rules as gf

A_HIT = "7 9 | 7 9 K | 9 K", "7 7 9 K K"


def refuse(route):
    route.abort()


def lose_the_answer(route):
    route.fetch()
    route.abort()


def fail_once(table, path, how):
    """Spoil one request, and keep the page from noticing by itself that the server is there."""
    table.page.route("**/api/languages*", lambda route: None)
    table.page.route(f"**/{path}?*", how, times=1)


def test_a_game_goes_on_after_a_restart_and_the_banner_goes(table):
    table.open(at(*A_HIT))
    table.server.stop()
    try:
        table.ask("Otter", "7")
        expect(table("#problem")).to_contain_text("isn't answering")
    finally:
        table.server.start()
    expect(table("#problem")).to_contain_text("Your move wasn't played: Ask Otter for sevens")
    assert table.state.move == 0
    table.ask("Otter", "7")
    expect(table("#log")).to_contain_text("Otter gives you")
    expect(table("#problem")).to_be_hidden()


def test_the_banner_goes_by_itself_when_the_table_answers_again(table):
    table.open(at(*A_HIT))
    table.page.route("**/api/**", refuse)
    table.button("Hint").click()
    expect(table("#problem")).to_contain_text("isn't answering")
    table.page.unroute("**/api/**")
    expect(table("#problem")).to_be_hidden()


@pytest.mark.parametrize("how", [refuse, lose_the_answer])
def test_trying_an_ask_again_plays_it_once_and_says_so(table, how):
    table.open(at(*A_HIT))
    fail_once(table, "my-move", how)
    table.ask("Otter", "7")
    table.button("Try again").click()
    expect(table("#problem")).to_contain_text("Your move was played: Ask Otter for sevens")
    table.wait_for_my_turn()
    expect(table("#live")).to_contain_text("Otter gives you")
    assert table.state.actions == (gf.Ask(0, 1, "7"),)


def test_trying_a_deal_again_deals(table):
    old = table.open(at(*A_HIT))
    table.button("New game").click()
    table.page.get_by_label("Your name").fill("Newcomer")
    fail_once(table, "games", refuse)
    table("#deal").click()
    table.button("Try again").click()
    expect(table("#me")).to_contain_text("Newcomer")
    assert table.page.url != old


def test_trying_again_while_the_bots_play_carries_on(table):
    table.open(at(*A_HIT))
    fail_once(table, "bot-move", refuse)
    table.ask("Heron", "7")
    table.button("Try again").click()
    table.wait_for_my_turn()
    assert table.state.move > 1


def test_a_hung_server_is_reported(table):
    table.open(at(*A_HIT))
    fail_once(table, "my-move", lambda route: None)
    table.page.evaluate("clock.patience = 0.01")
    table.ask("Otter", "7")
    expect(table("#problem")).to_contain_text("isn't answering")


def test_a_damaged_save_is_reported(table):
    url = table.server.add(at(*A_HIT))
    (table.server.saves / f"{url[-32:]}.json").write_text("{")
    table.page.goto(url)
    table.wait_for_sheet()
    expect(table.page.get_by_role("alert")).to_contain_text("damaged")


def test_good_news_covers_no_opponent_is_no_error_and_goes_by_itself(table):
    table.page.set_viewport_size({"width": 360, "height": 640})
    table.open(at(*A_HIT))
    fail_once(table, "my-move", lose_the_answer)
    table.ask("Otter", "7")
    table.page.evaluate("clock.patience = 0.3")
    table.button("Try again").click()
    box = table("#problem.good").bounding_box()
    assert box["y"] + box["height"] <= table(".seat").first.bounding_box()["y"]
    expect(table("#problem")).to_be_hidden()


def test_the_focus_comes_back_after_an_outage_that_began_with_a_dialog_open(table):
    table.open(at(*A_HIT))
    held = []
    table.page.route("**/hint?*", lambda route: held.append(route), times=1)
    table.button("Hint").click()
    table.button("Rules").click()
    table.page.route("**/api/languages*", lambda route: None)
    held[0].abort()
    expect(table.button("Try again")).to_be_focused()
    table.page.keyboard.press("Enter")
    expect(table.button("Rules")).to_be_focused()


def test_a_stuck_game_has_nothing_to_try_again(table):
    table.page.goto(table.server.add(stalled(2000)))
    expect(table("#problem")).to_contain_text("This game is stuck")
    assert table("#retry").is_hidden()

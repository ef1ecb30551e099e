"""What the table tells the player."""

import re

from helpers import at, random_game, rules_of
from playwright.sync_api import expect

import gofish_rules as gf


def test_a_book_laid_in_the_deal_is_in_the_log(table):
    table.open(at("7 9 | 7 K K K K", "7 7 9 9 9"))
    expect(table("#log li")).to_have_text(["Otter lays down a book of kings."])


def test_a_hint_marks_whom_to_ask_and_its_evidence_until_the_choice_changes(table):
    state = at("7 7 7 9 | 9 K K | 7 K K", "9 9", turn=2)
    table.open(gf.apply(state, gf.Ask(2, 1, "7")))
    table.button("Ask Otter").click(force=True)
    expect(table("#speech")).to_have_text("Choose a card first.")
    table.tap_card("9")
    expect(table("#speech")).to_have_text("It is your turn.")

    table.button("Hint").click()
    expect(table("#speech")).to_contain_text("Ask Heron for sevens")
    expect(table(".seat.hinted")).to_contain_text("Heron")
    expect(table("#asks .hinted")).to_have_accessible_name("Ask Heron")
    expect(table("#log mark")).to_have_text("Heron asks Otter for sevens.")
    table.tap_card("9")
    expect(table("#speech")).to_have_text("It is your turn.")
    expect(table(".hinted, mark")).to_have_count(0)


def test_a_player_who_is_out_is_told_so(table):
    table.open(at("7 7 7 | 7 9 9 K K | 9 9 K K"))
    table.page.route("**/bot-move*", lambda route: None)
    table.ask("Otter", "7")
    expect(table("#prompt")).to_contain_text("You are out")
    expect(table("#live")).to_contain_text("You are out")


def test_skipping_reaches_the_players_turn_with_no_time_passing(table):
    table.open(gf.new_game(6, seed=1))
    state = table.state
    miss = next(a for a in state.legal_actions if gf.apply(state, a).to_act != 0)
    table.tap_card(miss.rank)
    table.hold_time()
    table(f'#asks [data-target="{miss.target}"]').click()
    table.button("Skip to my turn").click()
    expect(table("#hint")).to_have_attribute("aria-disabled", "false")
    assert table.state.to_act == 0
    assert table("#log b").count() == table.state.move >= 6


def test_the_pace_is_remembered_and_changes_the_pauses(table):
    time_asked_for = """() => {
        const later = setTimeout;
        window.total = 0;
        window.setTimeout = (work, delay) => { total += delay; return later(work, delay); };
    }"""
    table, totals = table.new_tab(), {}
    table.open(at("7 9 | 7 9 K | 9 K", "7 7 9 K K"))
    for pace in "Slow", "Fast":
        table.button("Menu").click()
        table.page.get_by_label("Pace").select_option(label=pace)
        table.page.reload()
        table.open(at("7 9 | 7 9 K | 9 K", "7 7 9 K K"))
        table.page.evaluate(time_asked_for)
        table.ask("Otter", "7")
        table.wait_for_my_turn()
        totals[pace] = table.page.evaluate("total")
    assert totals["Slow"] > 4 * totals["Fast"] > 0


def test_the_end_screen_tells_a_tie(table):
    table.open(at("7 7 7 | 7 | K K K K"))
    table.ask("Otter", "7")
    expect(table("#verdict")).to_have_text("A tie between you and Heron!")


def test_a_language_changes_the_labels_and_the_narration_and_is_remembered(table):
    table = table.new_tab()
    table.open_sheet()
    table.page.get_by_label("Your name").fill("Maya")
    table("#language").select_option(label="Deutsch")
    expect(table("#deal")).to_have_text("Karten geben")
    expect(table.page.get_by_label("Dein Name")).to_have_value("Maya")

    table.page.reload()
    table.open(at("7 Q | 7 Q K | Q K", "7 7 Q K K"))
    expect(table("html")).to_have_attribute("lang", "de")
    expect(table("#hand button").last).to_have_accessible_name(re.compile("Dame"))
    expect(table("#hand text").last).to_have_text("D")
    table.tap_card("7")
    table.button("Otter fragen").click()
    expect(table("#log b")).to_contain_text("Du bittest Otter")
    table.button("Menü").click()
    table("#more .language").select_option("en")
    expect(table("#log b")).to_have_text("You ask Otter for sevens.")


def test_a_bluffing_games_log_agrees_with_the_real_hands_and_scores(table):
    rules = gf.house_rules("bluff:fine=2", catalog=table.server.catalog)
    game = random_game(rules, 3, seed=1)
    table.open(game[-1])
    entries = table("#log li").all_text_contents()[::-1]
    asks = [n for n, action in enumerate(game[-1].actions) if isinstance(action, gf.Ask)]
    assert len(entries) == len(asks)
    seen = set()
    for entry, start, end in zip(entries, asks, [*asks[1:], game[-1].move], strict=True):
        ask, *answers = game[-1].actions[start:end]
        kinds = [answer.kind for answer in answers]
        has_them = any(map(ask.matches, game[start].hands[ask.target]))
        laid = sum(book.owner == ask.player for book in game[end].books[len(game[start].books) :])
        lost = game[start].scores[ask.player] + laid - game[end].scores[ask.player]
        assert not re.search(r"(You have|has) no", entry)
        assert ("to have no" in entry) == ("deny" in kinds)
        assert ("lied!" in entry) == ("challenge" in kinds and has_them)
        assert ("told the truth" in entry) == ("challenge" in kinds and not has_them)
        assert (2 if "2 points" in entry else 0) == lost
        seen.add((kinds[-1], has_them))
    assert len(seen) == 5


def test_a_team_has_one_score_and_its_win_is_no_tie(table):
    end = random_game(rules_of("teams"), 4, seed=1)[-1]
    table.open(end)
    expect(table("#ending")).to_contain_text("The team of")
    expect(table("#standings li span")).to_have_text(
        [f"{score} books" for score in sorted(end.scores[:2], reverse=True)]
    )
    expect(table("#teams")).to_contain_text(f"your team: {end.scores[0]} books")
    expect(table("#me")).to_contain_text(f"{sum(book.owner == 0 for book in end.books)} book")


def test_the_team_of_a_player_who_gave_up_can_win_and_its_row_says_who_left(table):
    table.open(at("9 | 9 | 9 | 9", "", "teams", books=["A 2 3", "4"]))
    for button in "Menu", "Give up", "Yes, give up":
        table.button(button).click()
    expect(table("#verdict")).to_have_text("You gave up.")
    assert table.state.winners == (2,)
    assert table("#standings .winner bdi").all_inner_texts() == ["Ann (gave up) and Heron"]


def test_a_scrolled_log_returns_to_the_newest_move(table):
    table.open(next(s for s in random_game(rules_of(), 2, seed=1)[30:] if s.to_act == 0))
    assert table("#log").evaluate("log => { log.scrollTop = 200; return log.scrollTop; }") == 200
    table.ask("Otter", table.state.legal_actions[0].rank)
    expect(table("#log")).to_have_js_property("scrollTop", 0)


def test_a_hint_in_a_tab_that_is_behind_says_why_moves_are_shown(table):
    table.fall_behind()
    table.button("Hint").click()
    expect(table("#problem.notice")).to_contain_text("The game had moved on")

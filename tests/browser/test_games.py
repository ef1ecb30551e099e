"""Whole games, under the usual rules and others."""

import json
import re
from random import Random

import pytest
from helpers import at
from playwright.sync_api import expect

import gofish_rules as gf
from gofish_rules.text import Narrator

FOLLOW_A_HINT = """async () => {
    const $ = (selector) => document.querySelector(selector);
    $('#hint').click();
    while (!$('#asks .hinted')) await new Promise(requestAnimationFrame);
    const button = $('#asks .hinted'), text = button.innerText;
    button.click();
    $('#skip').click();
    return text;
}"""


def choose_a_short_deck(table):
    table('[value="custom-deck"]').check()
    table('[data-option="ranks"]').fill("A, 7, 10, J, Q, K")


def follow_hints(table):
    """Play to the end by tapping whichever button each hint marks. Return what those said."""
    tapped = set()
    while table.wait_for_my_turn():
        tapped.add(table.page.evaluate(FOLLOW_A_HINT))
    return tapped


def test_a_whole_game_by_pointer_in_which_no_response_has_a_hidden_card(table):
    page, responses, rng = table.page, [], Random(1)
    about_a_game = re.compile(r"/api/games(?!.*/deck)")

    def listen(response):
        if about_a_game.search(response.url):
            responses.append(response)

    page.on("response", listen)
    table.open_sheet()
    page.get_by_label("Expert").check()
    table("#more-rules summary").click()
    choose_a_short_deck(table)
    table.deal()
    while table.wait_for_my_turn():
        rng.choice(table(table.playable).all()).click(position={"x": 8, "y": 20})
        rng.choice(table('#asks [aria-disabled="false"], .seat.askable').all()).click()
    page.remove_listener("response", listen)

    game = list(gf.replay(table.state))
    assert game[-1].is_over
    expect(table("#standings .winner")).to_have_count(len(game[-1].winners))
    expect(table("#log b")).to_have_count(game[-1].move)
    seed = json.loads(gf.dumps(game[-1]))["seed"]
    assert {response.json()["move"] for response in responses} == set(range(len(game)))
    for response in responses:
        text = response.text()
        view = game[json.loads(text)["move"]].view(0)
        shown = {card for event in view.events for card in getattr(event, "cards", ())}
        sent = re.findall(r'{"rank":"(\w+)","suit":"(\w)"}', text)
        assert {gf.Card(*card) for card in sent} == shown
        assert seed not in text
        narrator = Narrator(view)
        assert not any(narrator.say(card) in text for card in set(view.rules.deck) - shown)


def test_a_whole_game_by_keyboard_alone(table):
    def tab_to(selector):
        for _ in range(40):
            if table(f"{selector}:focus").count():
                return
            keyboard.press("Tab")
        pytest.fail(f"Tab never reached {selector}")

    keyboard, rng = table.page.keyboard, Random(1)
    table.open_sheet()
    tab_to('[value="pairs"]')
    keyboard.press("Space")
    expect(table("#setup-rules")).to_contain_text("Two cards of a rank make a book")
    tab_to("#deal")
    keyboard.press("Enter")
    while table.wait_for_my_turn():
        assert table(f"{table.playable}:focus").count()
        keyboard.press("Enter")
        keyboard.press(rng.choice(table(".askable kbd").all_inner_texts()))
        keyboard.press("s")
    assert sum(table.state.scores) == 26
    keyboard.press("Enter")
    expect(table("#setup")).to_be_visible()


def test_a_whole_game_of_happy_families(table):
    table.open_sheet()
    table("#more-rules summary").click()
    table.page.get_by_label("Happy families").check()
    table.deal()
    assert table.state.rules == gf.house_rules("happy-families")
    card = table.state.hands[0][0]
    expect(table("#hand button").first).to_contain_text(card.rank + card.suit)

    ask = table.state.legal_actions[-1]
    table.tap_card(ask.rank)
    table("#wants").get_by_role("button", name=f"{ask.suit} {ask.rank}").click()
    table.button("Ask Heron").click()
    follow_hints(table)
    assert table.state.actions[0] == ask
    assert table.state.is_over
    expect(table("#felt .books .tag")).to_have_count(11)


def test_a_whole_game_of_bluffing(table):
    table.open_sheet()
    table('[name="opponents"][value="1"]').check()
    table("#more-rules summary").click()
    table.page.get_by_label("Liars").check()
    table.page.get_by_label("Sceptic").check()
    choose_a_short_deck(table)
    table.deal()
    tapped = follow_hints(table)
    assert table.state.is_over
    assert "bluff" in {rule.name for rule in table.state.rules.variants}
    assert "Ask Otter" in tapped
    assert tapped & {"Say go fish", "Hand over", "Accept", "Challenge"}


def test_a_decision_is_the_prompt_and_its_choices_are_the_buttons(table):
    rules = gf.house_rules("bluff", catalog=table.server.catalog)
    table.open(gf.apply(at("7 9 | 7 9", "7 7 9 9", rules, turn=1), gf.Ask(1, 0, "7")))
    expect(table("#prompt")).to_have_text("You may tell the truth, or say go fish.")
    expect(table("#asks button")).to_have_text(["Hand over", "Say go fish"])
    table.button("Hand over").click()
    expect(table("#log")).to_contain_text("You give Otter the seven")


def test_a_plugin_with_many_moves_lists_them_and_asks_follow_its_groups(table):
    rules = gf.house_rules("literature", catalog=table.server.catalog)
    state = gf.new_game(4, rules, seed=1)
    table.open(state)
    group = rules.group(state.hands[0][0])
    table.tap_card(group)
    lacking = [c for c in rules.deck if rules.group(c) == group and c not in state.hands[0]]
    expect(table("#wants button")).to_have_count(len(lacking))

    table.button("Other moves").click()
    claims = [action for action in state.legal_actions if not isinstance(action, gf.Ask)]
    expect(table("#move-list button")).to_have_count(len(claims))
    table("#move-list button").last.click()
    expect(table("#log")).to_contain_text("You claim")
    assert table.state.actions[0] == claims[-1]


def test_an_interrupt_is_a_button_that_works_out_of_turn(table):
    rules = gf.house_rules("knocking", catalog=table.server.catalog)
    table.open(at("7 9 | 9 K K | 7 9 K K", "9 7 7", rules))
    table.tap_card("7")
    table.hold_time()
    table.button("Ask Otter").click()
    expect(table("#speech")).to_contain_text("You ask Otter")
    table.button("Knock").click()
    table.release_time()
    table.wait_for_my_turn()
    assert [action.kind for action in table.state.actions[:3]] == ["ask", "knock", "ask"]


def test_a_second_tap_asks_the_only_opponent_and_a_lucky_fish_is_shown(table):
    table.page.emulate_media(reduced_motion="no-preference")
    table.open(at("7 7 9 | 9", "7 7 9 9", "lucky-fish"))
    table.page.evaluate(
        """() => {
            window.watcher = new MutationObserver(() => {
                window.flew ||= Boolean(document.querySelector('.flying'));
                window.splashes += document.querySelector('#splash').textContent;
            });
            watcher.observe(document.body, { childList: true, subtree: true });
        }"""
    )
    table.tap_card("7")
    expect(table('#hand [aria-pressed="true"]')).to_have_count(2)
    table.tap_card("7")
    table.wait_for_my_turn()
    table.page.evaluate("watcher.disconnect()")
    assert table.page.evaluate("flew && splashes.includes('Lucky fish!')")
    expect(table("#live")).to_contain_text("Go fish!")
    assert table.state.actions == (gf.Ask(0, 1, "7"),)


def test_an_ask_of_everyone_has_one_button(table):
    table.open(at("7 9 | 7 9 | 7 9", "7 9", "ask-everyone"))
    expect(table("#asks button")).to_have_count(1)
    table.ask("everyone", "7")
    table.wait_for_my_turn()
    assert table.state.actions == (gf.Ask(0, gf.EVERYONE, "7"),)


def test_giving_up_asks_first_and_then_shows_how_the_game_ends(table):
    table.open(at("7 9 | 7 9 K K | 7 9 K K", "7 9"))
    for answer in "Keep playing", "Yes, give up":
        assert table.state.move == 0
        table.button("Menu").click()
        table.button("Give up").click()
        table.button(answer).click()
    expect(table("#verdict")).to_have_text("You gave up.")
    assert (table.state.actions[0], table.state.is_over) == (gf.Leave(0), True)


def test_a_game_can_be_given_up_while_the_bots_play(table):
    table.open(at("7 9 | 9 K K | 7 9 K K", "9 7 7"))
    table.button("Menu").click()
    table.button("Close").click()
    table.tap_card("7")
    table.hold_time()
    table.button("Ask Otter").click()
    expect(table("#speech")).to_contain_text("You ask Otter")
    for button in "#show-more", "#give-up", "#really-give-up":
        table(button).dispatch_event("click")
    expect(table("#verdict")).to_have_text("You gave up.")
    assert table.state.actions[:2] == (gf.Ask(0, 1, "7"), gf.Leave(0))

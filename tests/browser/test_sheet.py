"""The set-up sheet."""

import pytest
from helpers import rules_of
from playwright.sync_api import expect

import gofish_rules as gf


def open_more_rules(table):
    table.open_sheet()
    table("#more-rules summary").click()


def test_the_first_sheet_has_three_rules_and_the_whole_catalog_lies_behind_it(table):
    table.open_sheet()
    expect(table('[role="switch"]:visible')).to_have_count(3)
    for kind, field in ("variant", "on"), ("preset", "preset"):
        offered = table(f'[name="{field}"]').evaluate_all("all => all.map(input => input.value)")
        entries = table.server.catalog.entries
        assert set(offered) == {entry.name for entry in entries if entry.kind == kind}
    table.page.get_by_label("Playmate").check()
    url = table.deal()
    assert table.state.rules == rules_of("casual")
    assert gf.load_meta(table.server.saves / f"{url[-32:]}.json")["bot"] == "playmate:skill=0"


def test_a_conflict_is_explained_before_and_after_it_is_chosen(table):
    open_more_rules(table)
    table('[value="ask-everyone"]').check()
    warning = table('[data-name="refuser-next"] .conflict')
    expect(warning).to_contain_text("Doesn't go with Ask everyone.")
    expect(warning).to_contain_text("no one player has refused")
    table('[value="refuser-next"]').check()
    expect(table("#objection")).to_contain_text("don't go together")
    for _ in "closing", "opening":  # the objection mustn't cover the way to mend it
        table("#more-rules summary").click()
    table('[value="ask-everyone"]').uncheck()
    expect(table("#objection")).to_be_empty()
    expect(warning).to_be_empty()


def test_options_of_every_shape_reach_the_game_and_a_bad_one_is_named(table):
    open_more_rules(table)
    typed = {
        "custom-deck": {"ranks": "AC/DC, <b>7</b>, 8", "suits": "red, blue", "packs": "0"},
        "rank-scores": {"values": "AC/DC, 3\n<b>7</b>, 1"},
        "hand-size": {"cards": "all", "two_players": ""},
    }
    for rule, options in typed.items():
        table(f'[value="{rule}"]').check()
        for option, text in options.items():
            table(f'[data-name="{rule}"] [data-option="{option}"]').fill(text)
    table("#deal").focus()
    expect(table("#objection")).to_contain_text("packs")
    table('[data-option="packs"]').fill("3")
    table.deal()
    assert table.state.rules == gf.house_rules(
        "lucky-fish",
        "hand-size:cards=all",
        'custom-deck:ranks:=["AC/DC","<b>7</b>","8"],suits=red/blue,packs=3',
        'rank-scores:values:=[["AC/DC",3],["<b>7</b>",1]]',
    )


def test_the_number_of_opponents_follows_the_rules(table):
    open_more_rules(table)
    expect(table("#numbers label:visible")).to_have_count(5)
    table('[value="teams"]').check()
    expect(table("#objection")).to_contain_text("opponents: 3 or 5")
    table('[value="big-table"]').check()
    table('[name="opponents"][value="9"]').check()
    table.deal()
    expect(table(".seat")).to_have_count(9)
    expect(table(".seat:has-text('your team')")).to_have_count(4)


@pytest.mark.parametrize("field", ['[name="name"]', '[data-option="ranks"]'])
def test_a_reload_keeps_what_is_being_typed(table, field):
    open_more_rules(table)
    table('[value="custom-deck"]').check()
    table(field).fill("Cat, Dog, Hen, Cow")
    table.page.reload()
    table.wait_for_sheet()
    assert table(field).input_value() == "Cat, Dog, Hen, Cow"

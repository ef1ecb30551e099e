"""A house rule's own cards, actions and endings, in every tool."""

import json
from random import Random

import pytest
from helpers import ask, at, random_game, rule, rules_of
from hosting import click_through
from recipes import RECIPES, cookbook

import gofish_rules as gf
from gofish_rules import bots, events, text
from gofish_rules.arena import match
from gofish_rules.host import Game, Player
from gofish_rules.knowledge import Knowledge, sample
from gofish_rules.variants import CustomDeck, Families, HandSize

NAMES = ["Ann", "Ben"]


def parse(line, state, language="en", **options):
    view = state.view(state.to_act)
    return text.Narrator(view, NAMES, text.language(language)).parse(line, view, **options)


@pytest.mark.parametrize("cls", RECIPES, ids=lambda cls: cls.name)
def test_a_recipe_is_played_by_typing_by_buttons_and_by_hints(cls):
    rules, rng = gf.Rules(cls()), Random(1)
    game = Game([Player(name, id=seat) for seat, name in enumerate(NAMES)], rules, seed=1)
    knowledge = Knowledge(game.state.view(0))
    while not game.state.is_over and game.state.move < 36:
        before, seat = game.state, game.state.to_act
        view = before.view(seat)
        prompt = [message for message in game.messages() if message.is_prompt][-1]
        if before.move % 3 == 0:
            click_through(game, seat, prompt.choices, rng.choice)
        else:
            own = [action for action in view.legal_actions if not isinstance(action, gf.Ask)]
            action = (
                bots.hint(view).action
                if before.move % 3 == 1
                else rng.choice(own or view.legal_actions)
            )
            game.hear(seat, text.Narrator(view, NAMES).say(action))
            assert game.state.actions[-1] == action
        assert game.state.move == before.move + 1
        knowledge.update(game.state.view(0))
        for rank in rules.ranks:
            held = sum(card.rank == rank for card in game.state.hands[1])
            assert knowledge.at_least(1, rank) <= held <= knowledge.at_most(1, rank)


@pytest.mark.parametrize("language", text.languages())
def test_an_extra_card_leaves_the_others_their_names(language):
    said = []
    for rules in (), (cookbook.OldMaid(),):
        view = at("JD JS KC | KH KS KD JC JH", "", *rules).view(0)
        narrator = text.Narrator(view, NAMES, text.language(language))
        said.append([narrator.phrase("hand", cards=view.hand), narrator.say(gf.Ask(0, 1, "K"))])
        assert narrator.parse(said[0][1], view) == gf.Ask(0, 1, "K")
    assert said[0] == said[1]


@pytest.mark.parametrize("name", ["\ufeffred fox", "red fox ", "red\xa0fox", "\tred fox\r"])
def test_a_name_from_a_spreadsheet_is_the_clean_name(name):
    assert CustomDeck(ranks=(name, "owl")) == CustomDeck(ranks=("red fox", "owl"))
    assert Families([[name, "a", "b"]]) == Families([["red fox", "a", "b"]])


def test_a_name_that_is_refused_is_named():
    with pytest.raises(gf.RulesError, match=r"'a\\nb'"):
        CustomDeck(ranks=("a\nb",))


@pytest.mark.parametrize("ranks", [("I", "is", "a", "my", "the"), ("A", "a", "B", "b")])
def test_an_exact_spelling_wins(ranks):
    state = gf.position([ranks, ranks], ranks * 2, rules=rules_of(CustomDeck(ranks), HandSize(1)))
    for rank in ranks:
        assert parse(f"/ask ben {rank}", state, chat=True) == gf.Ask(0, 1, rank)


@pytest.mark.parametrize(
    ("language", "line", "card"),
    [
        ("fr", "famille Ours, la carte mère s'il te plaît", ("Ours", "mère")),
        ("fr", "la mère de la famille Ours ?", ("Ours", "mère")),
        ("de", "Ich möchte die Karte B3", ("B", "3")),
        ("en", "mère from the Ours family please", ("Ours", "mère")),
    ],
)
def test_a_named_card_is_read_in_either_order(language, line, card):
    families = [["Ours", "père", "mère"], ["B", "1", "3"]]
    hands = [
        [gf.Card("Ours", "père"), gf.Card("B", "1")],
        [gf.Card("Ours", "mère"), gf.Card("B", "3")],
    ]
    state = gf.position(hands, rules=rules_of(Families(families), HandSize(1), "exact-card"))
    assert parse(line, state, language) == gf.Ask(0, 1, *card)


def must_discard(*others):
    state = at("2 2 2 3D 3S 3H 4 4 5 | 5 2 3C", "4 4 5 5", cookbook.HandLimit(), *others)
    return ask(state, 1, "5")


@pytest.mark.parametrize("line", ["discard 3D", "discard 3♦", "Discard the 3 of diamonds!"])
@pytest.mark.parametrize("chat", [False, True])
def test_a_field_of_an_action_is_read_as_in_an_ask(line, chat):
    assert parse(line, must_discard(), chat=chat) == cookbook.Discard(0, gf.Card("3", "D"))


@pytest.mark.parametrize(
    ("line", "reply"), [("discard 9C", "isn't one of your moves"), ("ben, any 2s?", "must discard")]
)
def test_a_wrong_line_during_a_decision_gets_a_private_reason(line, reply):
    game = Game([Player("Ann", id=0), Player("Ben", id=1)], state=must_discard())
    game.messages()
    game.hear(0, line)
    (message,) = game.messages()
    assert message.to.id == 0
    assert reply in message.text


def test_a_decision_that_has_become_needless_is_dropped():
    hands = "2 2 2 3 3 3 4 5 | 5 2 | 5 3"
    state = ask(at(hands, "4 4 4 5", cookbook.HandLimit(), "ask-everyone"), gf.EVERYONE, "5")
    state = gf.apply(state, state.legal_actions[0])
    assert (len(state.hands[0]), state.view(0).decision) == (9, None)


def test_an_action_that_asks_is_heard_as_an_ask():
    state = at("7 | 7 K | 9", "9 9 9 7 7 K K K", cookbook.Hunches())
    state = gf.apply(state, cookbook.Hunch(0, 1, "9"))
    assert state.latest[:2] == (events.Asked(0, 1, "9", None), events.Refused(1, "9", None))
    assert Knowledge(state.view(2)).at_most(1, "9") == 0


@pytest.mark.parametrize("to", ["pond", 1])
def test_every_tool_follows_a_book_that_is_taken_back(to):
    def take_back(self, table, ask):
        table.take_back(table.books[0], to)

    mine = rule(gofish_fish=take_back, gofish_lays_book=lambda self, seat: seat == 0)
    state = ask(at("7 7 7 7 9 | K | K", "9 9 9 K K", mine), 1, "9")
    view = state.view(2)
    assert (state.books, state.scores) == ((), (0, 0, 0))
    assert Knowledge(view).at_least(1, "7") == Knowledge(view).at_most(1, "7") == 4 * (to == 1)
    guess = sample(view, Random(1))
    assert guess.view(2) == view
    assert [card.rank for card in (guess.hands[1] if to == 1 else guess.pond)].count("7") == 4
    catalog = gf.Catalog(type(mine))
    assert gf.view_from_dict(json.loads(json.dumps(view.to_dict())), catalog=catalog) == view
    (event,) = [event for event in view.events if isinstance(event, events.TookBack)]
    for language in text.languages():
        assert "Ann" in text.Narrator(view, [*NAMES, "Cy"], text.language(language)).say(event)


NOBODY = gf.Rules(rule(gofish_winners=lambda self: []), CustomDeck(tuple("abcdef")))


def test_nobody_wins_in_the_narrator_the_table_and_the_host():
    end = random_game(NOBODY, 2)[-1]
    assert (end.is_over, end.winners) == (True, ())
    assert "Nobody wins." in text.Narrator(end.view(0)).say(end.latest[-1])
    assert "Nobody wins." in str(end)
    game = Game([Player("Ann", id=0), Player("Otter", bot="listener")], NOBODY, seed=1)
    while not game.state.is_over:
        game.play(game.state.legal_actions[-1])
    assert any("Nobody wins." in message.text for message in game.messages())


def test_nobody_wins_in_the_arena():
    result = match(["listener", "random"], NOBODY, games=4, seed=1)
    assert (result.no_winner, result.unfinished, result.par) == (4, 0, 0)
    assert [standing.win_share.mean for standing in result.standings] == [0, 0]


def test_nobody_wins_in_an_environment():
    from gofish_rules.pettingzoo import env

    game = env(rules=NOBODY)
    game.reset(seed=1)
    rewards, rng = [], Random(1)
    for _ in game.agent_iter():
        seen, reward, is_over, *_ = game.last()
        rewards += [reward] * is_over
        game.step(None if is_over else rng.choice(seen["action_mask"].nonzero()[0]))
    assert rewards[0] == rewards[1] <= 0

"""Words for custom decks, and other programs' card notations."""

import pytest
from helpers import rules_of

import gofish_rules as gf
from gofish_rules.text import Narrator
from gofish_rules.variants import CustomDeck, HandSize


def narrator_of(ranks, suits=("red", "blue", "green", "gold"), words=()):
    rules = rules_of(CustomDeck(ranks, suits), HandSize(1))
    view = gf.position([[ranks[0]], [ranks[0]]], [ranks[0]] * 2, rules=rules).view(0)
    return Narrator(view, (), dict(words)), view


PLURALS = {
    "puppy": "puppies", "butterfly": "butterflies", "monkey": "monkeys", "mouse": "mice",
    "sheep": "sheep", "wolf": "wolves", "goose": "geese", "fox": "foxes", "goldfish": "goldfish",
    "octopus": "octopuses", "fireman": "firemen", "human": "humans", "giraffe": "giraffes",
    "tomato": "tomatoes", "hippo": "hippos", "mongoose": "mongooses", "Field Mouse": "Field Mice",
    "Wolf": "Wolves", "Birds": "Birds", "Fish": "Fish", "y": '"y"',
}  # fmt: skip


@pytest.mark.parametrize(("rank", "plural"), PLURALS.items())
def test_english_plurals_are_spelt_properly(rank, plural):
    narrator, view = narrator_of((rank, "zebra"))
    assert narrator.say(gf.Ask(0, 1, rank)) == f"Ask Player 2 for {plural}"
    assert narrator.parse(f"got any {plural}?", view) == gf.Ask(0, 1, rank)


def test_a_custom_rank_and_suit_take_the_tables_names():
    narrator, view = narrator_of(("cat", "dog"), words={"rank.cat": "gato", "suit.red": "rojo"})
    assert narrator.say(gf.Card("cat", "red")) == "the rojo gato"
    assert {narrator.parse(line, view) for line in ("gato", "gatos", "cat")} == {
        gf.Ask(0, 1, "cat")
    }
    assert narrator.phrase("name-of-book", rank="cat") == "gatos"


def test_a_refusal_uses_a_custom_ranks_plural():
    narrator, view = narrator_of(("cat", "puppy"))
    assert narrator.say(view.why_illegal(gf.Ask(0, 1, "puppy"))).endswith("you have no puppies.")


def test_a_number_is_renamed_only_by_a_table_that_knows_the_whole_deck():
    ranks = ("10", "11", "12")
    assert narrator_of(ranks)[0].phrase("name-of-rank", rank="10") == "10"
    spanish = {"rank.10": "sota", "rank.11": "caballo", "rank.12": "rey"}
    assert narrator_of(ranks, words=spanish)[0].phrase("name-of-rank", rank="10") == "sota"


def test_a_quartett_card_is_its_code():
    assert narrator_of(("E", "F"), tuple("1234"))[0].say(gf.Card("E", "3")) == "E3"
    assert narrator_of(("1", "2"), tuple("abcd"))[0].say(gf.Card("1", "a")) == "1a"


def test_a_member_is_said_with_its_family():
    narrator = Narrator(gf.new_game(2, rules_of("families")).view(0))
    assert narrator.say(gf.Card("Birds", "Robin")) == "Robin (Birds)"


def test_a_book_with_a_wild_card_lists_its_cards():
    state = gf.position(["7C 7D 7H Joker-red 9", "9 9"], "9 7S", rules=rules_of("wild-jokers"))
    assert (
        "You lay down a book of sevens: the seven of clubs, the seven of diamonds, "
        "the seven of hearts and the red joker."
    ) in map(Narrator(state.view(0)).say, state.view(0).events)


TEN_OF_HEARTS = ["10♥", "♥10", "10♡", "10❤️", "H10", "HT", "TH", "Th", "th", "0H", "10-H", "🂺"]


@pytest.mark.parametrize("name", TEN_OF_HEARTS)
def test_a_position_reads_other_programs_notations(name):
    assert gf.position([name, "10 10"], "10").hands[0] == (gf.Card("10", "H"),)


def test_a_code_that_could_be_two_cards_is_neither():
    rules = rules_of(CustomDeck(("a", "b"), ("A", "B")), HandSize(1))
    with pytest.raises(gf.RulesError, match="no card or rank 'ab'"):
        gf.position(["ab", "a"], rules=rules)

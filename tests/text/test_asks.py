"""The kinds of line that people type in English. The lines are model-written."""
# ruff: noqa: RUF001

import pytest
from typed_lines import Table

import gofish_rules as gf
from gofish_rules import EVERYONE

EVERY_RANK = "A 2 3 4 5 6 7 8 9 10 J Q K"
TWO = Table(["Dee", "Bob"], [EVERY_RANK, "5 6 7"])
FOUR = Table(["Dee", "Bob", "Alice", "Sam"], [EVERY_RANK, "5 6 7", "8 9 K", "5 Q 8"])
EXACT = Table(["Dee", "Bob"], ["AC 7C 10C QC", "5 6 7"], ["exact-card"])

NAMING_BOB = """
    Bob, got any kings?
    bob got any kings
    Got any kings, Bob?
    hey bob u got any kings
    yo Bob, you got kings?
    Bob, have you got any kings?
    Have you any kings, Bob?
    Do you happen to have any kings, Bob?
    Bob, would you happen to have a king?
    Bob, do you by any chance have a king?
    Bob, do you have any kings by any chance?
    Bob, you wouldn't happen to have any kings, would you?
    I don't suppose you have any kings, Bob?
    Bob, I was wondering if you had any kings
    Excuse me, Bob, might you have a king?
    Bob, are you holding any kings?
    Is Bob holding any kings?
    Has Bob got any kings?
    does bob have a king
    Bob, any kings?
    any kings bob
    Any kings in your hand, Bob?
    Bob, any chance you've got a king?
    Bob, any chance of some kings?
    Bob, got any kings for me?
    Bob, do you have any kings I could have?
    Bob, do you still have those kings?
    Bob, hand over your kings!
    Hand over the kings, Bob.
    Bob, hand your kings over
    fork over those kings bob
    Cough up your kings, Bob
    Bob, pass me your kings please
    bob gimme ur kings
    gimme all ur Ks bob
    Bob, give me all of your kings
    Bob, give me any kings you have
    Bob, give me every king you've got
    Bob, give your kings to me
    Could you please give me your kings, Bob?
    Bob, would you mind handing over your kings?
    Bob, would you be so kind as to give me your kings?
    Bob, can I get your kings?
    Can I have Bob's kings?
    Could I please have some kings from Bob?
    May I trouble you for a king, Bob?
    Bob, lemme get those kings
    Bob, I'd like your kings, please.
    I'd like kings from Bob
    I'll take your kings, Bob
    I'll take Bob's kings
    Bob, I need your kings
    Bob, I'm looking for kings
    I ask Bob for kings
    I'm asking Bob for kings
    asking bob for kings
    I'm gonna ask Bob for kings
    I think I'll ask Bob for his kings
    Let me ask Bob if he has any kings
    I'd like to ask Bob for a king
    ask bob kings
    ask for kings from Bob
    Bob, if you have any kings, hand them over
    Bob, got any kings? Hand 'em over!
    Bob, got any kings or do I go fish?
    What about kings, Bob?
    How about you, Bob, any kings?
    OK, my turn. Bob, do you have any kings?
    hmm... Bob, do you have any... kings?
    Alright then Bob, got any kings mate? Thanks!
    What a game this is! Bob, got any kings?
    I'm feeling lucky — Bob, any kings?
    Bob, kings pleeease
    BOB GIVE ME YOUR KINGS!!!
    Bob: kings
    Bob - K
    bob -> k
    kings from Bob please
    Bob, your kings, please
    Bob, kings? 🙏🏽
    🎣 Bob, got any kings? 😏
    bob any kings :)
    bob any kings :fish: <3
    Bob, kings please ❤️
    **Bob**, got any _kings_?
    !ask bob k
    !fish bob kings
    /ask@FishBot Bob kings
    /gofish ask @Bob K
    @bob got any kings?
    Dee: Bob, any kings?
    [12:03] <Dee> bob kings
    Bob, can you spare a king?
    Bob, be a dear and give me your kings
    Bob, tell me if you have any kings
    Bob, kings if you have them
    bob u got ne kings
    Bob, are you having any kings?
    one for Bob: any kings?
    Bob, please give to me your kings
    Bob, you wouldn't by any chance have a king?
    ¿Bob, got any kings?
    Bob，got any kings？
    Bob、kings。
    Bob، do you have kings؟
    Ｂｏｂ Ｋ
    Bob, d’you have any K’s?
    player 2, any kings?
    player two kings
    2, got any kings?
    ask 2 for kings
    kings from 2
"""

TO_THE_ONLY_OPPONENT = """
    kings
    kings?
    kings please
    any kings?
    got any kings
    got a king?
    you got a king?
    do u have kings
    have any kings?
    all your kings
    all your kings please
    give me all the kings you have
    hand over all your kings
    I'll have your kings
    I want all your kings
    I'd like a king please
    can i have a king
    how about kings
    ok, kings
    ask for kings
    /ask k
    got any kings, dude?
    do you have any K's dad
    I need a king, do you have one?
    I hope you have some kings for me?
    I would like a king
    let's try kings this time
    a king, if you have one
"""

NO_MOVE = """
    I got a king!
    I got kings
    got a king!
    got a king
    a king!
    I have two kings
    I've got kings
    I just drew a king
    I need a king
    I want kings
    I need 2
    I don't have any kings
    no kings
    No kings, Bob. Go fish!
    sorry Bob, no kings
    nope, no kings here
    go fish
    Bob has kings
    Bob has a king
    Bob got a king
    Bob's got kings
    Bob has kings?
    Bob doesn't have any kings
    Bob hasn't got any kings
    Bob had kings
    you have kings
    you got my kings
    Bob, you have all the kings
    oh, you have kings?
    you got kings, huh?
    I like your kings, Bob
    want kings, Bob?
    fishing for kings, Bob?
    how about that king
    give me 2
    Bob, do you have 5 cards?
    Bob, give me all 4
    Bob, give me the other two
    any kings left?
    are there any kings?
    ok k
    as
    dude, ask Bob for kings
    Really? Bob got a king
    Bob got a king?!
    you just got a king?
    Bob, do you have 2 hearts?
    Bob took my kings
    Bob gave me his kings
    Bob wants kings
    Bob asked for kings
    Bob asks for kings
    Bob, ask for kings
    Bob, ask me for kings
    give Bob kings
    give the kings to Bob
    kings for Bob
    here are my kings, Bob
    thanks for the kings, Bob
    kings, thanks Bob
    thanks king
    nice, kings
    lol kings
    ugh, kings again
    the kings
    Bob the king
    Bob is the king
    hey queen
    hi jack
    ace!
    ah
    ha
    Ha!
    HA
    gimme five, Bob!
    I bet Bob has kings
    I think you have kings, Bob
    I wonder if Bob has any kings
    I wish I had kings
    who has the kings?
    do I have any kings?
    how many kings do you have, Bob?
    did you have any kings, Bob?
    did Bob ask for kings?
    why did you ask for kings
    should I ask Bob for kings?
    maybe I'll ask Bob for kings
    don't ask Bob for kings
    I won't ask Bob for kings
    I asked Bob for kings
    I'll ask Bob for kings next turn
    next turn, Bob, give me your kings
    Bob, don't give me your kings
    I don't want your kings, Bob
    She said, Bob, got any kings?
    Just kidding. Bob, got any kings?
    You type "Bob, got any kings?"
    Bob, got any kings? just kidding
    Bob, got any kings? wait no
    Bob, got any kings? I mean queens
    Zed, got any kings?
    <@999> got any kings?
    Bob, got any kings and queens?
    Bob, kings or aces
    ~~Bob, kings~~
    > Bob, got any kings?
    Bob, kings ❌
    🚫 kings
    give me 2 kings
    do you have two kings?
    2 kings
    4 kings!
    2 kings please
    2-7
    10:30
    10/10
    #2
    <3
    :3
    can I have a
    ask Bob for a
    do you have a club?
    do you have a ♥?
    Bob
    leave me alone
    I might leave
"""


def test_a_request_that_names_a_player_is_read_at_any_table():
    assert FOUR.misread(NAMING_BOB, (1, "K")) == {}
    assert TWO.misread(NAMING_BOB, (1, "K")) == {}


def test_a_request_needs_no_name_only_when_there_is_one_opponent():
    assert TWO.misread(TO_THE_ONLY_OPPONENT, (1, "K")) == {}
    assert FOUR.misread(TO_THE_ONLY_OPPONENT, None) == {}


def test_statements_denials_and_table_talk_are_never_moves():
    assert TWO.misread(NO_MOVE, None) == {}
    assert FOUR.misread(NO_MOVE, None) == {}


def test_the_whole_table_can_be_asked():
    table = Table(FOUR.names, FOUR.hands, ["ask-everyone"])
    lines = """
        anyone got any kings?
        Does anybody have a king?
        do any of you have kings
        Everyone, give me all your kings
        y'all got kings?
        all kings
        ask all for kings
        got any kings?
    """
    assert table.misread(lines, (EVERYONE, "K")) == {}
    assert FOUR.misread(lines, None) == {}


def test_an_ace_is_told_from_an_article():
    lines = "a\nA?\nbob a\ngot an A?\ndo you have A\nany As?\nany a's\n/ask bob a\nan ace\naces"
    assert TWO.misread(lines, (1, "A")) == {}
    assert TWO.misread("a 2\ngot a 2?\ngive me a two\nany deuces?\n2️⃣\n٢", (1, "2")) == {}


def test_a_number_before_a_plural_is_a_seat_only_where_it_is_no_quantity():
    assert Table([], FOUR.hands).read("3 kings") == (2, "K")
    assert FOUR.read("3 kings") is None
    assert Table([*FOUR.names, "Eve"], [*FOUR.hands, "2"]).read("5 kings") == (4, "K")
    assert FOUR.misread("3 k\n3, kings\nkings 3\nask 3 for kings", (2, "K")) == {}


def test_an_exact_card_has_many_spellings():
    lines = "AH\nAh\nHA\nA♥\n♥A\n🂱\nthe ace of hearts\na of hearts\ngot the AH?\nace ❤️"
    assert EXACT.misread(lines, (1, "A", "H")) == {}
    assert EXACT.misread("7s\ndo you have the 7s?\ngot 7S?\n7 of ♠️", (1, "7", "S")) == {}
    assert EXACT.read("QS please ❤️") == (1, "Q", "S")


def test_a_plural_or_a_laugh_is_no_exact_card():
    lines = "any 7s?\ndo you have 7s?\n7's\nas\nah\nha\nHa\nHA!\nAh, Bob\ngot a heart?\ngot a ♥?"
    assert EXACT.misread(lines, None) == {}


def test_a_name_may_be_a_common_word_or_a_rank():
    table = Table(["Dee", "Will", "Jack", "May"], FOUR.hands)
    assert table.read("Will, will you give me your kings?") == (1, "K")
    assert table.read("will you give me your kings, Jack?") == (2, "K")
    assert table.read("Jack, got any jacks?") == (2, "J")
    assert table.read("May I have your jacks, Will?") == (1, "J")
    assert table.read("may got any kings") == (3, "K")
    assert table.misread("May I have your kings?\nWill you give me kings?\nJack", None) == {}
    assert table.misread("Will you have any kings?\nMay I ask for kings?", None) == {}
    assert Table(["Dee", "Mum", "Al"], FOUR.hands[:3]).read("any kings mum? ❤️") == (1, "K")
    assert Table(["Dee", "Jack"], TWO.hands).misread("Jack\nJack!\nhi Jack", None) == {}


def test_a_first_name_will_do_unless_two_players_share_it():
    table = Table(["Dee", "Mary Jones", "Mary Smith", "Dr Łukasz Nowak"], FOUR.hands)
    assert table.read("mary 7") is None
    assert table.read("mary smith 7") == (2, "7")
    assert table.read("Nowak, any 7s?") == (3, "7")
    assert Table(["Dee", "Bob King"], TWO.hands).read("king") == (1, "K")
    assert table.read("I want lukasz's 7s") == (3, "7")
    assert Table(["Dee", "The Shark", "Al"], FOUR.hands[:3]).read("give me the kings") is None


def test_accents_tell_names_apart_when_both_are_at_the_table():
    table = Table(["Dee", "José", "Jose"], FOUR.hands[:3])
    assert [table.read("josé 7"), table.read("jose 7")] == [(1, "7"), (2, "7")]


def test_a_program_can_give_players_aliases():
    table = Table(FOUR.names, FOUR.hands, aliases={2: ["<@1234>", "ali_99"]})
    assert table.misread("<@1234> got any kings?\n@ali_99 kings\nalice k", (2, "K")) == {}
    assert table.misread("<@3> k\n<@12345> k", None) == {}


@pytest.mark.parametrize("aliases", [{9: ["x"]}, {1: "Bobby"}, ["Bobby"], {True: ["x"]}])
def test_bad_aliases_are_refused(aliases):
    with pytest.raises(gf.RulesError, match="aliases must"):
        Table(TWO.names, TWO.hands, aliases=aliases).read("7")


def test_a_family_member_is_asked_for_as_in_the_nursery():
    table = Table(["Dee", "Bob"], ["Baker-Miss", "Dyer-Mr"], ["happy-families"])
    lines = """
        Is Mr Baker at home?
        Bob, is Mr. Baker home?
        knock knock, is Mr Baker there?
        have you got Mr Baker the baker?
        may I have mister baker please
        from the Baker family, I'd like Mr
    """
    assert table.misread(lines, (1, "Baker", "Mr")) == {}
    assert table.misread("Mr Baker is at home\nMr Baker is not at home\nMr", None) == {}


def test_a_member_of_only_one_family_needs_no_family_name():
    deck = "families:members=Birds=Robin=Wren=Rose/Flowers=Lily=Daisy=Rose"
    rules = [deck, "exact-card", "hand-size:cards=1"]
    table = Table(["Dee", "Bob"], ["Birds-Wren Flowers-Lily", "Birds-Robin"], rules)
    lines = "robin\nDo you have the Robin?\nRobin from the Birds\nis Robin at home?"
    assert table.misread(lines, (1, "Birds", "Robin")) == {}
    assert table.misread("rose\nrobin flowers", None) == {}
    assert table.read("from the Birds, may I have the Robin?") == (1, "Birds", "Robin")
    assert Table(["Dee", "Bob"], ["Planets", "Birds"], ["families"]).read("got a planet?") == (
        1,
        "Planets",
    )
    assert table.read("flowers rose") == (1, "Flowers", "Rose")


def test_quartett_cards_are_read_by_their_codes():
    rules = ["custom-deck:ranks=1/2/3/4/5/6/7/8,suits=a/b/c/d", "exact-card"]
    table = Table(["Dee", "Bob"], ["1b", "2a"], rules)
    assert table.misread("1a\n1A\na1\n1 a\ndo you have 1a?", (1, "1", "a")) == {}
    assert table.read("do you have a 1?") is None


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Bob, do you have a heart?", "Try something like: Ask Bob for aces."),
        ("I got a 7!", "Try something like: Ask Bob for aces."),
        ("bob any 7s or 8s", "Ask Bob for sevens; Ask Bob for eights. Say which."),
        ("sam, give me 2 kings", "Ask Sam for kings?"),
        ("alice any kigns", "Ask Alice for kings?"),
    ],
)
def test_a_refusal_asks_what_was_meant_or_gives_an_example(line, why):
    with pytest.raises(gf.IllegalAction) as caught:
        FOUR.narrator.parse(line, FOUR.view)
    assert str(caught.value).endswith(why)


WORD_ORDERS = """
    bob {}|{} bob|bob, {}|bob {}?|ask bob {}|ask bob for {}|ask {} of Bob|ask for {} from Bob|
    ask for {} of bob|ask from bob {}|Bob for {}|{} from bob|{} of bob|for {} ask bob|
    can I ask Bob for {}|ask 2 for {}
"""


def in_every_order(card):
    return "\n".join(order.strip().format(card) for order in WORD_ORDERS.split("|"))


@pytest.mark.slow
@pytest.mark.parametrize("suit", "CDHS")
def test_every_card_code_is_read_in_every_order(suit):
    ranks, held = gf.Rules().ranks, "D" if suit == "C" else "C"
    hands = [[rank + held for rank in ranks], ["2H"], ["3H"]]
    table = Table(["Ann", "Bob", "Cy"], hands, ["exact-card"])
    for rank in ranks:
        for code in (rank + suit).lower(), rank + suit:
            assert table.misread(in_every_order(code), (1, rank, suit)) == {}


@pytest.mark.parametrize(("word", "rank"), [("kings", "K"), ("aces", "A"), ("as", "A")])
def test_a_rank_is_read_in_every_order(word, rank):
    table = Table(["Ann", "Bob", "Cy"], ["A K", "2", "3"])
    assert table.misread(in_every_order(word), (1, rank)) == {}


def test_ah_and_as_stay_words_in_a_remark():
    table = Table(["Ann", "Bob"], ["AC", "2H"], ["exact-card"])
    lines = "ah\nok ah\num ah\nah, bob\nbob, ah!\nbob ah...\nbob ha\nsame as bob\nso as\nah well"
    assert table.misread(lines, None) == {}

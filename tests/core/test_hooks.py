"""The decision points that no shipped rule uses are open too, and so are the table's verbs."""

import attrs
import pytest
from helpers import ask, at, hands, random_game, ranks, refusal, rule

import gofish_rules as gf
from gofish_rules import Ask, Card, events


@attrs.frozen
class Wave(gf.Action):
    times: int = 1


@attrs.frozen
class Whisper(gf.Event):
    text: str


@attrs.frozen
class Query(gf.Decision):
    pass


def waving(perform, **members):
    """Return a rule whose one action, on top of asks, calls `perform(table)`."""
    return rule(
        gofish_types=lambda self: [Wave, Whisper, Query],
        gofish_actions=lambda self, view: [Wave(view.seat)],
        gofish_choices=lambda self, decision: [Wave(decision.player, 2)],
        gofish_perform=lambda self, table: perform(table) and None,
        **members,
    )


def waved(perform, **members):
    return gf.apply(at("7C 9C | 7D 9D | 7H", "9H 9S 7S", waving(perform, **members)), Wave(0))


def test_a_rule_can_change_what_a_miss_draws():
    two = rule(gofish_fish=lambda self, table, ask: table.draw(ask.player, 2, bottom=True))
    state = ask(at("7 | 9", "9 9 9 7 7 K K K 7 K", two, "lucky-fish"), 1, "7")
    assert (hands(state), ranks(state.pond), state.to_act) == ("7 7 K | 9", "9 9 9 7 7 K K K", 0)


def test_the_catch_is_whatever_the_asker_gained():
    def fish(self, table, ask):
        table.draw(ask.target)
        table.give(ask.target, ask.player, table.hands[ask.target][:1], face_up=False)

    state = at("7 9 | 9", "7 7 7 9 9", rule(gofish_fish=fish), "lucky-fish")
    assert ask(state, 1, "7").latest[-1] == events.ShowedCatch(0, 1, (Card("7", "D"),))
    nothing = at("7 | 9", "7 7 7 9 9 9", rule(gofish_fish=lambda self: None), "lucky-fish")
    assert (hands(ask(nothing, 1, "7")), ask(nothing, 1, "7").to_act) == ("7 | 9", 1)


def test_a_rule_can_change_what_groups_cards_into_a_book():
    by_colour = rule(gofish_group=lambda self, card: f"{card.rank} {card.suit in 'DH'}")
    state = ask(at("7D 9C | 7C 7H", "7S 9S", by_colour), 1, "7")
    assert (hands(state), state.books[0].rank) == ("7 9 | -", "7 True")


def test_a_book_can_be_of_several_ranks_and_a_position_names_it_by_group():
    courts = rule(gofish_group=lambda self, card: card.suit if card.rank in "JQK" else None)
    state = ask(at("JC QC 7 | 7 7 7", "KC", courts, books=["", "H"]), 1, "J")
    assert [(book.rank, ranks(book.cards)) for book in state.books] == [
        ("H", "J Q K"),
        ("C", "J Q K"),
    ]
    with pytest.raises(gf.RulesError, match="no card or group 'K'"):
        at("7 7 | 7 7", "", courts, books=["K"])


def test_a_shared_hook_may_have_nothing_to_add():
    hooks = ["extra_cards", "types", "unproven", "actions", "objection", "ending", "bonus"]
    idle = gf.Rules(rule(**{f"gofish_{hook}": lambda self: None for hook in hooks}))
    assert random_game(idle)[-1].view(0).events == random_game(gf.Rules())[-1].view(0).events


def test_a_rule_can_hold_a_book_back():
    late = rule(gofish_lays_book=lambda self, table: not table.pond)
    state = ask(at("7 7 7 9 | 7 9 9 | K K K K", "9", late), 1, "7")
    assert (hands(state), state.scores) == ("7 7 7 7 9 | 9 9 | K K K K", (0, 0, 0))
    assert ask(state, 1, "7").scores == (1, 0, 1)


def test_a_rule_can_break_ties():
    last_book = rule(gofish_winners=lambda self, table: [table.books[-1].owner])
    assert ask(at("7 7 | 7 7", "", last_book, books=["", "K"]), 1, "7").winners == (0,)


def test_a_rule_can_end_the_turn_after_a_hit_and_turn_play_round():
    backwards = rule(
        gofish_again_after_hit=lambda self: False,
        gofish_next_player=lambda self, ask, table: (ask.player - 1) % table.players,
    )
    assert ask(at("7 | 7 | 7", "7", backwards), 1, "7").to_act == 2


def test_a_rule_can_do_without_refills():
    none = rule(gofish_refill_size=lambda self: 0)
    assert at("| 7", "7 7 7", none).to_act == 1


def test_a_rule_can_change_who_sees_what():
    private = rule(gofish_witnesses=lambda self: [])
    state = ask(at("7 | 7 | 7", "7", private), 1, "7")
    assert [len(state.view(seat).latest[1].cards) for seat in (0, 1, 2, None)] == [1, 1, 0, 0]
    named = ask(at("7 | 7 | 7", "7", rule(gofish_witnesses=lambda self: [0, 1])), 1, "7")
    assert named.view(0).latest == named.view(1).latest == named.latest == state.latest
    spied = at("7 | 7 | 7", "7", rule(gofish_witnesses=lambda self: [2, 2, 2]))
    assert [len(spied.view(seat).latest[1].cards) for seat in (0, 1, 2, None)] == [1, 0, 1, 0]


def test_an_objection_takes_an_ask_off_the_list_and_explains_it():
    def objection(self, action):
        return gf.IllegalAction("no-sevens", "Not sevens.") if action.rank == "7" else None

    state = at("7 9 | 7 9", "7 7 9 9", rule(gofish_objection=objection))
    assert state.legal_actions == (Ask(0, 1, "9"),)
    assert refusal(state, Ask(0, 1, "7")).code == "no-sevens"


def test_bonuses_add_up_and_count_for_the_team():
    bonuses = [rule(name, gofish_bonus=lambda self, seat: seat) for name in ("one", "two")]
    assert at("7 | 7 | 7 | 7", "", *bonuses).scores == (0, 2, 4, 6)
    assert at("7 | 7 | 7 | 7", "", "teams", *bonuses).scores == (4, 8, 4, 8)


def test_a_reaction_hears_every_event_once_with_cards_face_up():
    heard = []
    game = random_game(gf.Rules(rule(gofish_react=lambda self, event: heard.append(event))), 2)
    assert heard == [event for state in game for event in state.latest][:-1]


def test_a_plugins_action_is_checked_as_strictly_as_an_ask():
    state = at("7 7 | 7 7", "", waving(lambda table: None))
    assert gf.apply(state, Wave(0)).actions == (Wave(0),)
    for wrong in Wave(0, True), Wave(0, 1.0), Wave(0, 2), Wave(0, "1"):
        assert refusal(state, wrong).code == "unknown-action"
    assert refusal(at("7 7 | 7 7"), Wave(0)).code == "unknown-action"


def test_text_tuples_and_flags_in_a_plugins_action_are_checked_too():
    offered = Wave(0, ("a", 1, None, False))
    offer = rule(
        gofish_types=lambda self: [Wave],
        gofish_actions=lambda self: [offered],
        gofish_perform=lambda self: None,
    )
    state = at("7 7 | 7 7", "", offer)
    assert state.view(0).why_illegal(Wave(0, ("a", 1, None, False))) is None
    for wrong in ("b", 1, None, False), ("a", 1, None, True), ("a", 1, None, 0), ("a", 1):
        assert refusal(state, Wave(0, wrong)).code == "unknown-action"


def test_an_objection_explains_an_action_that_was_never_offered():
    def objection(self, action):
        return gf.IllegalAction("calm", "Once.") if getattr(action, "times", 1) > 1 else None

    state = at("7 7 | 7 7", "", waving(lambda table: None, gofish_objection=objection))
    assert refusal(state, Wave(0, 2)).code == "calm"
    assert refusal(state, Wave(0, "many")).code == "unknown-action"  # the hook can't read that


def test_a_refusal_does_not_blame_the_hand_for_another_rules_limit():
    state = at("7 9 | 7 9", "7 7 9 9", rule(gofish_wants=lambda self: ["9"]))
    assert str(refusal(state, Ask(0, 1, "7"))) == "The rules don't let you ask for that now."


def test_books_are_down_before_a_rule_decides_who_goes_on():
    again = rule(gofish_again_after_hit=lambda self, table: bool(table.books))
    assert ask(at("7 7 7 9 | 7 9", "9 9", again), 1, "7").to_act == 0
    late = rule("late", gofish_lays_book=lambda self, table: table.move > 0)
    assert ask(at("7 7 7 7 9 | 9 9", "9", again, late), 1, "9").to_act == 0


def test_a_book_that_was_held_back_goes_down_after_a_plugins_action():
    late = rule("late", gofish_lays_book=lambda self, table: table.move > 0)
    state = at("7 7 7 7 9 | 9", "9 9", waving(lambda table: None), late)
    assert gf.apply(state, Wave(0)).scores == (1, 0)


def test_a_draw_may_be_of_no_cards_and_a_book_is_named_for_its_first_card():
    state = waved(lambda table: (table.draw(2, 0), table.lay_book(2, table.hands[2])))
    assert (state.books[0].rank, len(state.pond)) == ("7", 3)


def test_a_seat_with_no_cards_may_still_take_a_plugins_action():
    assert at("| 7 7 | 7 7", "", waving(lambda table: None)).legal_actions == (Wave(0),)


def test_decisions_are_taken_in_order_and_out_of_turn():
    def perform(table):
        if table.decision is None:
            table.decide(Query(2))
            table.decide(Query(1))

    state = waved(perform)
    assert (state.to_act, state.turn, state.view(0).decision) == (2, 0, Query(2))
    assert str(refusal(state, Ask(2, 0, "7"))) == "You can't do that now."
    state = gf.apply(state, Wave(2, 2))
    assert state.to_act == 1
    assert gf.apply(state, Wave(1, 2)).to_act == 0


def test_an_announcement_reaches_its_audience_in_order():
    def perform(table):
        table.announce(Whisper("a"), to=[1])
        table.announce(Whisper("b"))
        table.announce(Whisper("c"), to=[2, 1])
        table.announce(Whisper("d"), to=1)

    state = waved(perform)
    heard = ["".join(e.text for e in state.view(seat).latest) for seat in (0, 1, 2, None)]
    assert heard == ["b", "abcd", "bc", "b"]
    assert state.latest == state.view(1).latest


def test_showing_cards_to_one_seat_tells_the_others_only_how_many():
    state = waved(lambda table: table.show(1, table.hands[1][:1], to=[0]))
    face, back = events.Showed(1, 1, (Card("7", "D"),)), events.Showed(1, 1, ())
    assert [state.view(seat).latest for seat in (0, 1, 2)] == [(face,), (face,), (back,)]
    state = waved(lambda table: table.show("pond", table.pond[:1]))
    assert state.view(None).latest == (events.Showed("pond", 1, (Card("9", "H"),)),)


def test_a_note_is_seen_by_its_audience_alone():
    def perform(table):
        table.remember("mine.secret", 7, to=[1])
        table.remember("mine.open", table.recall("mine.secret") + 1)

    state = waved(perform, has_secrets=True)
    assert [state.view(seat).recall("mine.secret", 0) for seat in (0, 1, None)] == [0, 7, 0]
    assert state.view(None).recall("mine.open") == 8


def test_the_verbs_move_cards_and_log_them():
    def perform(table):
        table.give(0, 1, [Card("9", "C")], face_up=False)
        table.put_back(1, [Card("9", "D")])
        table.remove(2, table.hands[2])
        table.lay_book(1, table.hands[1][::-1], "odd")
        table.pass_turn(2)

    state = waved(perform)
    assert (hands(state), ranks(state.pond), state.to_act) == ("7 | - | 9", "9 7 9", 2)
    assert (state.scores, ranks(state.books[0].cards)) == ((0, 1, 0), "7 9")
    assert Card("7", "H") in state.out_of_play
    assert state.view(None).latest[:3] == (
        events.Gave(0, 1, 1, ()),
        events.PutBack(1, "pond", 1, ()),
        events.Removed(2, "out", 1, (Card("7", "H"),)),
    )


def test_a_plugins_randomness_comes_from_the_seed_and_never_repeats():
    def perform(table):
        table.remember("mine", (table.shuffled(range(9)), table.shuffled(range(9))))
        table.shuffle_pond()

    rules = gf.Rules(waving(perform))
    one, same, other = (gf.apply(gf.new_game(2, rules, seed=s), Wave(0)) for s in (1, 1, 2))
    rolls = [*one.view(0).recall("mine"), *gf.apply(one, Wave(0)).view(0).recall("mine")]
    assert one == same
    assert len({*rolls, *other.view(0).recall("mine")}) == 6
    assert one.pond != gf.undo(one).pond
    assert one.latest == (events.Shuffled(),)


@pytest.mark.parametrize(
    ("perform", "words"),
    [
        (lambda t: t.give(0, 1, [Card("K", "C")]), "isn't in the hand of seat 0"),
        (lambda t: t.give(0, 1, t.hands[0][:1] * 2), "isn't in the hand"),
        (lambda t: t.give(0, 3, t.hands[0]), "no seat 3"),
        (lambda t: t.remove(-1, ()), "no seat -1"),
        (lambda t: t.show("pond", t.hands[0]), "isn't in the pond"),
        (lambda t: t.draw(0, -1), "can't draw -1"),
        (lambda t: t.lay_book(0, ()), "at least one card"),
        (lambda t: t.pass_turn(True), "no seat True"),
        (lambda t: t.decide(Query(5)), "no seat 5"),
        (lambda t: t.decide(Whisper("")), "no Decision listed"),
        (lambda t: t.announce(events.Ended((0,), (1,))), "gofish_types"),
        (lambda t: t.announce(Whisper([])), "use tuples"),
        (lambda t: t.remember("k", []), "use tuples"),
        (lambda t: t.remember("k", 1, to=[0]), "has_secrets"),
        (lambda t: t.shuffled({"a"}), "sort it first"),
        (lambda t: [t.announce(Whisper("")) for _ in range(10**5)], "never reached a decision"),
        (lambda t: [t.put_back(0, t.draw(0)) for _ in range(10**5)], "never reached a decision"),
    ],
)
def test_a_misused_verb_names_the_plugin_and_the_hook(perform, words):
    with pytest.raises(gf.PluginError, match=f"'mine': gofish_perform raised .*{words}"):
        waved(perform)


def test_a_seat_with_no_cards_is_not_asked_for_targets():
    by_first_card = rule(gofish_targets=lambda self, view: None if view.hand[0] else [])
    assert at("| 7 7 | 7 7", "", by_first_card).to_act == 1


def test_a_rule_may_pass_the_turn_and_then_name_the_next_player():
    def skip_one(self, table):
        table.pass_turn()
        return table.turn + 1

    assert ask(at("8 | 9 | 9 9 9", "8 8 8", rule(gofish_next_player=skip_one)), 1, "8").to_act == 2


def test_an_ask_that_is_only_concluded_needs_no_target():
    assert len(waved(lambda table: table.conclude(Ask(0, None, "A"), hit=False)).hands[0]) == 3

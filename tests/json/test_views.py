import copy
import dataclasses
import enum
import json
from functools import cache
from random import Random
from typing import NamedTuple

import attrs
import jsonschema
import pytest
from gofish_bluff import Bluff
from helpers import SHIPPED, at, rule, rules_of
from hypothesis import given, settings
from hypothesis import strategies as st
from literature import Literature
from winning_books import WinningBooks

import gofish_rules as gf
from gofish_rules import bots, events
from gofish_rules.knowledge import Knowledge, sample
from gofish_rules.testing import rule_sets
from gofish_rules.text import Narrator

CATALOG = gf.Catalog(Bluff, Literature, WinningBooks, installed=False)
EVERY_RULE = {name: rules_of(name) for name in ["standard", *SHIPPED]}
EVERY_RULE |= {"bluff": gf.Rules(Bluff()), "literature": gf.Rules(Literature())}


def sent(data):
    return json.loads(json.dumps(data, allow_nan=False))


def game(rules, players, seed, moves, leaves_at=None):
    """Return every state of a game of random play, in which a seat may leave."""
    states, rng = [gf.new_game(players, rules, seed=seed)], Random(seed)
    while not (state := states[-1]).is_over and state.move < moves:
        interrupts = state.view(rng.randrange(players)).interrupts
        choices = interrupts if state.move == leaves_at and interrupts else state.legal_actions
        states.append(gf.apply(state, rng.choice(choices)))
    return states


@st.composite
def games(draw, rules):
    players = draw(st.sampled_from(rules.player_counts))
    rng = Random(draw(st.integers(0, 2**32)))
    return game(rules, players, rng.getrandbits(32), rng.randrange(90), rng.randrange(90))


def closed(schema):
    """Return a schema that also refuses every field that it doesn't describe."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    extra = {"additionalProperties": False} if "required" in schema else {}
    return {key: closed(value) for key, value in schema.items()} | extra


@cache
def validator(rules, name):
    definitions = closed(gf.json_schema(rules))["$defs"]
    return jsonschema.Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": definitions})


def conclusions(view):
    """Return what the library's tools make of a view."""
    narrator, knowledge = Narrator(view), Knowledge(view)
    seats, rank = range(len(view.hand_sizes)), view.rules.ranks[0]
    found = [narrator.say(item) for item in (*view.events, view)]
    found += [(knowledge.at_least(seat, rank), knowledge.at_most(seat, rank)) for seat in seats]
    if not view.is_over:
        found.append(sample(view, Random(1)))
    if view.legal_actions:
        names = [entry.name for entry in CATALOG.entries if entry.kind == "bot"]
        found += [bots.create(name).choose(view, Random(1)) for name in names]
        found.append(bots.hint(view))
    return found


def check_a_view_survives_json(states, seat):
    view = states[-1].view(seat)
    received = gf.view_from_dict(sent(view.to_dict()), catalog=CATALOG)
    assert received == view
    assert received.to_dict() == view.to_dict()
    assert conclusions(received) == conclusions(view)
    return view


@pytest.mark.parametrize("name", EVERY_RULE)
@settings(max_examples=max(2, settings().max_examples // 10))
@given(data=st.data())
def test_a_view_sent_as_json_serves_every_tool_and_fits_the_schema(name, data):
    rules = EVERY_RULE[name]
    states = data.draw(games(rules))
    view = check_a_view_survives_json(states, states[-1].to_act)
    payload = view.to_dict(since=max(0, view.move - 2))
    payload["legal_actions"] = payload["legal_actions"][:: len(view.legal_actions) // 3 + 1]
    validator(rules, "View").validate(payload)
    validator(rules, "Rules").validate(rules.to_dict())
    validator(rules, "Error").validate(view.why_illegal(gf.Ask(view.turn, 99, "7")).to_dict())
    for event in {type(event): event for event in view.events}.values():
        validator(rules, "Event").validate(event.to_dict())
    for action in {type(action): action for action in states[-1].actions}.values():
        validator(rules, "Action").validate(gf.action_to_dict(action, view))


@settings(max_examples=settings().max_examples // 2)
@given(rule_sets(among=[rules_of(name).variants[0] for name in SHIPPED]).flatmap(games), st.data())
def test_any_seats_view_survives_json_under_any_mix_of_rules(states, data):
    seat = data.draw(st.sampled_from([*range(len(states[0].hands)), None]))
    check_a_view_survives_json(states, seat)


@pytest.mark.parametrize("name", EVERY_RULE)
@settings(max_examples=max(2, settings().max_examples // 20))
@given(data=st.data())
def test_the_json_of_a_view_tells_nothing_of_hidden_cards(name, data):
    state = data.draw(games(EVERY_RULE[name]))[-1]
    for seat in data.draw(st.sampled_from(range(len(state.hands)))), None:
        view = state.view(seat)
        if not view.is_over:
            assert sample(view, Random(1)).view(seat).to_dict() == view.to_dict()


@pytest.mark.parametrize("name", ["standard", "wild-jokers", "bluff"])
def test_a_client_keeps_up_from_what_is_new_alone(name):
    states = game(EVERY_RULE[name], 4, seed=3, moves=120, leaves_at=20)
    for seat, stride in (1, 1), (None, 7):
        view = gf.view_from_dict(sent(states[0].view(seat).to_dict()), catalog=CATALOG)
        for state in states[::stride]:
            update = sent(state.view(seat).to_dict(since=view.move))
            assert len(update["events"]) == len(state.view(seat).since(view))
            view = gf.view_from_dict(update, earlier=view)
            assert view == state.view(seat)


def test_a_client_follows_books_that_change_hands():
    view = None
    for state in game(gf.house_rules("pairs", WinningBooks()), 2, seed=1, moves=90):
        update = sent(state.view(0).to_dict(events=False))
        view = gf.view_from_dict(update, earlier=view, catalog=CATALOG)
    assert view == state.view(0)
    assert events.GaveBook in map(type, view.events)
    validator(view.rules, "View").validate(view.to_dict(since=view.move - 9))


def test_a_view_without_its_events_is_an_update_from_the_move_before():
    view = None
    for state in game(rules_of("casual"), 3, seed=1, moves=15):
        view = gf.view_from_dict(sent(state.view(2).to_dict(events=False)), earlier=view)
        assert view == state.view(2)


def test_the_json_says_where_each_moves_events_begin():
    states = game(rules_of("casual"), 3, seed=1, moves=15)
    data = states[-1].view(2).to_dict()
    bounds = [*data["move_starts"], None]
    for move, state in enumerate(states):
        latest = [event.to_dict() for event in state.view(2).latest]
        assert data["events"][bounds[move] : bounds[move + 1]] == latest


STATES = game(rules_of("kids"), 3, seed=2, moves=6)
VIEW = STATES[-1].view(STATES[-1].to_act)


def test_an_update_must_follow_the_view_that_the_client_has():
    update = VIEW.to_dict(since=5)
    other_game = game(VIEW.rules, 3, seed=9, moves=5)[-1]
    for earlier, words in [
        (None, "view.since .* gives none"),
        (STATES[4].view(VIEW.seat), "view.since .* move 4"),
        (STATES[5].view(None), "view.seat"),
        (other_game.view(VIEW.seat), "view.(events|hand)"),
    ]:
        with pytest.raises(gf.LoadError, match=words):
            gf.view_from_dict(update, earlier=earlier)
    assert gf.view_from_dict(VIEW.to_dict(), earlier=other_game.view(0)) == VIEW
    for since in (-1, 7, "1", True):
        with pytest.raises(gf.RulesError, match="from 0 to 6"):
            VIEW.to_dict(since=since)


def objects_in(data):
    if isinstance(data, dict):
        yield data
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list) and key not in ("options", "notes"):
            yield from objects_in(value)


def test_a_view_from_a_later_release_still_reads():
    data = VIEW.to_dict()
    for name in ("events", "latest", "legal_actions", "interrupts"):
        data[name].append({"type": "wave", "player": 0})
    for found in list(objects_in(data)):
        found["colour"] = ["red"]
    assert gf.view_from_dict(data) == VIEW


def test_an_unknown_event_that_moves_cards_is_read_as_a_move():
    view = gf.view_from_dict(json.loads(json.dumps(VIEW.to_dict()).replace('"drew"', '"netted"')))
    assert events.Moved in map(type, view.events)
    assert len(conclusions(view)) == len(conclusions(VIEW))


def test_an_unknown_reason_for_the_end_is_kept():
    data = gf.apply(at("7 7 | 7 7"), gf.Ask(0, 1, "7")).view(0).to_dict()
    data["events"][-1]["reason"] = data["latest"][-1]["reason"] = "time"
    view = gf.view_from_dict(data)
    assert view.latest[-1].reason == "time"
    assert conclusions(view)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda d: d.pop("hand"), r"view\.hand is missing"),
        (lambda d: d.pop("events"), r"view\.events is missing"),
        (lambda d: d.update(seat=3), r"view\.seat must be a seat from 0 to 2, not 3"),
        (lambda d: d.update(seat=True), r"view\.seat must be a whole number or null"),
        (lambda d: d.update(move=10**18), r"view\.move is"),
        (lambda d: d.update(pond_size=d["pond_size"] + 1), r"view\.pond_size"),
        (lambda d: d.update(scores=[10**5000] * 3), r"view\.scores\[0\] is too large"),
        (lambda d: d.update(winners=[3]), r"view\.winners"),
        (lambda d: d.update(left=[-1]), r"view\.left"),
        (lambda d: d.update(hand_sizes=[1] * 99), r"view\.hand_sizes"),
        (lambda d: d.update(events=[{}] * 1_000_001), r"view\.events has more than 1,000,000"),
        (lambda d: d.update(notes={"a": json.loads("[" * 500 + "]" * 500)}), r"view\.notes.*deep"),
        (lambda d: d.update(notes={"a": {"class": "os.system"}}), r"view\.notes\['a'\]"),
        (lambda d: d["hand"].pop(), r"view\.hand isn't"),
        (lambda d: d["hand"][0].update(rank="Z"), r"view\.hand has .*'Z'"),
        (lambda d: d["hand"][0].update(rank=7), r"view\.hand\[0\]\.rank must be text"),
        (lambda d: d["events"][-2].update(count=99), r"view\.events\[\d+\]"),
        (lambda d: d["rules"][0].update(name="os.system"), r"view\.rules\[0\].*'os\.system'"),
        (lambda d: d["rules"].append({"name": "threes"}), r"view\.rules can't be used"),
    ],
)
def test_bad_json_is_refused_by_the_name_of_its_field(change, words):
    data = VIEW.to_dict()
    change(data)
    with pytest.raises(gf.LoadError, match=words):
        gf.view_from_dict(data)


def places_in(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places_in(value)


def test_any_value_changed_gives_a_load_error_or_a_view_that_can_be_told_and_sent_on():
    state = game(gf.house_rules("kids", Bluff()), 3, seed=1, moves=14)[-1]
    view = state.view(state.to_act)
    original, rng, refused = view.to_dict(), Random(1), 0
    junk = [None, True, -1, 0, 1, 2, 99, 1.5, "", "7", "pond", "gave", "\x1b\ud800", [], [[]], {}]
    for _ in range(tries := 10 * settings().max_examples):
        data = copy.deepcopy(original)
        holder, key = rng.choice(list(places_in(data)))
        holder[key] = rng.choice(junk)
        try:
            received = gf.view_from_dict(data, earlier=view, catalog=CATALOG)
        except gf.LoadError as error:
            assert "view." in str(error)  # noqa: PT017 (either outcome is right)
            assert str(error).isprintable()  # noqa: PT017
            refused += 1
        else:
            narrator = Narrator(received)
            assert all(map(narrator.say, (received, *received.events, *received.legal_actions)))
            assert gf.view_from_dict(sent(received.to_dict()), catalog=CATALOG) == received
    assert tries / 2 < refused < tries


class Mood(enum.Enum):
    CALM = "calm"


class Spot(NamedTuple):
    seat: int
    card: gf.Card


@dataclasses.dataclass(frozen=True)
class Debt:
    cards: frozenset


@attrs.frozen
class Pile:
    top: gf.Card
    size: int


@attrs.frozen
class View(gf.Event):  # a name that the schema has a use for
    anything: tuple
    spot: Spot
    piles: tuple[Pile | gf.Card, ...]
    pair: tuple[int, str] = (1, "a")
    seat: int = None


ACE = gf.Card("A", "S")
NOTE = (Mood.CALM, Spot(1, ACE), Debt(frozenset({ACE, 1.5, None})), Pile(ACE, 2), gf.Ask(0, 1, "7"))


@attrs.frozen
class Diary(gf.Variant):
    name, has_secrets = "diary", True

    @gf.hookimpl
    def gofish_types(self):
        return [View]

    @gf.hookimpl
    def gofish_react(self, table, event):
        if isinstance(event, events.Began):
            table.remember("diary.all", NOTE)
            table.remember("diary.own", "secret", to=1)
            anything = (ACE, Pile(ACE, 1), gf.Ask(0, 1, "7"), (None,))
            table.announce(View(anything, Spot(0, ACE), (ACE, Pile(ACE, 3))), to=1)


def test_a_plugins_notes_and_values_come_through_for_the_seats_that_may_see_them():
    state = gf.new_game(2, gf.Rules(Diary()), seed=1)
    for seat in 0, 1, None:
        data = sent(state.view(seat).to_dict())
        validator(state.rules, "View").validate(data)
        view = gf.view_from_dict(data, catalog=gf.Catalog(Diary))
        assert view == state.view(seat)
        assert [type(item) for item in view.recall("diary.all")] == [type(item) for item in NOTE]
        assert ('"secret"' in json.dumps(data), "anything" in str(data)) == (seat == 1, seat == 1)
    assert state.view(1).recall("diary.own") == "secret"


def test_a_note_that_json_can_not_hold_troubles_only_a_client_that_reads_it():
    odd = rule(gofish_react=lambda self, table: table.remember("mine.span", range(3)))
    data = sent(gf.new_game(2, gf.Rules(odd)).view(0).to_dict())
    with pytest.raises(gf.LoadError, match=r"view\.notes\['mine\.span'\] is a 'range'"):
        gf.view_from_dict(data, catalog=gf.Catalog(type(odd)))

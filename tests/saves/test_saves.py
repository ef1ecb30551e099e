import json
import os
import re
import shutil
import subprocess
import sys
import tracemalloc
from random import Random

import attrs
import jsonschema
import pytest
from gofish_bluff import Bluff
from helpers import PRESETS, ROOT, SHIPPED, ask, at, random_game, rule, rules_of, stalled
from hypothesis import given, settings
from hypothesis import strategies as st
from literature import Literature

import gofish_rules as gf
from gofish_rules.knowledge import sample
from gofish_rules.testing import states

GAME = random_game(rules_of("kids", "refill:cards=3"), 3, seed=5, moves=12)[-1]
TEXT = gf.dumps(GAME, meta={"names": ["Zoë"], "pace": 1.0})
SCHEMA = jsonschema.Draft202012Validator(json.loads((ROOT / "docs/save.schema.json").read_text()))

# Every later release must open these files. Add to them, but never write one again.
FORMAT_1 = ROOT / "tests/records/format-1"
REACHED = {
    "standard-dealt": (0, 0, (0, 0), (7, 7)),
    "casual-finished": (63, None, (4, 8, 1), (0, 0, 0)),
    "kids-everyone": (25, 1, (4, 1, 7, 3), (3, 2, 1, 2)),
    "happy-families": (40, 2, (0, 2, 0), (16, 9, 11)),
    "many-rules": (23, None, (0, 0, 0, 0, 0, 0, 0, 0), (7, 7, 7, 6, 9, 5, 5, 8)),
    "first-out": (52, None, (2, 9), (6, 0)),
    "two-packs": (5, 0, (2, 0), (3, 3)),
    "position": (1, 0, (1, 2), (2, 4)),
    "bluff-mid-challenge": (63, 2, (-5, -5, -2), (5, 5, 4)),
    "literature": (5, 5, (1, 3, 1, 3, 1, 3), (5, 2, 3, 5, 6, 3)),
}


@pytest.mark.parametrize("name", REACHED)
def test_a_save_of_format_1_opens(name):
    state = gf.load(FORMAT_1 / f"{name}.json", catalog=gf.Catalog(Bluff, Literature))
    assert (state.move, state.to_act, state.scores, state.view(0).hand_sizes) == REACHED[name]
    SCHEMA.validate(document := json.loads(gf.dumps(state)))
    assert document["rules"] == json.loads((FORMAT_1 / f"{name}.json").read_text())["rules"]


# These are of format 1 too, with what came after release 0.1.0. The same goes for them.
LATER = FORMAT_1.with_name("format-1-later")
REACHED_LATER = {
    "left-out-of-turn": (30, 2, (0, 0, 0, 0), (12, 13, 13, 0), (3,)),
    "others-left": (11, None, (0, 0, 0, 0), (6, 0, 7, 0), (1, 3)),
    "refuser-next-2": (45, 0, (34, 29, 7, 83), (3, 1, 3, 1), ()),
    "threes": (41, None, (6, 2, 5), (0, 0, 0), ()),
    "wild-jokers": (61, None, (9, 4, 0), (0, 0, 0), (2,)),
    "families": (20, 0, (1, 1), (14, 6), ()),
}


@pytest.mark.parametrize("name", REACHED_LATER)
def test_a_save_with_leaving_or_a_later_rule_opens(name):
    state = gf.load(path := LATER / f"{name}.json")
    view = state.view(0)
    assert (view.move, view.to_act, view.scores, view.hand_sizes, view.left) == REACHED_LATER[name]
    SCHEMA.validate(json.loads(path.read_text()))


@pytest.mark.parametrize("name", SHIPPED + PRESETS)
@settings(max_examples=settings().max_examples // 8)
@given(data=st.data())
def test_a_game_under_a_shipped_rule_saves_at_any_point(name, data):
    state = data.draw(states(rules_of(name), interrupts=True))
    assert gf.loads(gf.dumps(state)) == state


@given(states())
def test_a_game_under_any_rules_saves_and_fits_the_schema(state):
    assert gf.loads(gf.dumps(state)) == state
    SCHEMA.validate(json.loads(gf.dumps(state)))


def test_a_game_saves_at_every_point():
    for state in random_game(rules_of("casual"), 2):
        assert gf.loads(gf.dumps(state)) == state


def test_a_position_with_books_and_cards_out_of_play_saves():
    state = ask(at("7 | 7", "9 9", "pairs", books=["K K", "2"], seed="x", turn=1), 0, "7")
    assert gf.loads(gf.dumps(state)) == state


def test_the_seed_is_text_and_meta_comes_back():
    assert json.loads(gf.dumps(gf.new_game(2, seed=2**100)))["seed"] == str(2**100)
    assert gf.loads_meta(TEXT) == {"names": ["Zoë"], "pace": 1.0}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(json.loads(TEXT), indent=4, sort_keys=True, ensure_ascii=False),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace('"pace": 1.0', '"pace": 1'),
        "\ufeff" + TEXT,
        *(TEXT.encode(code) for code in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")),
    ],
    ids=range(8),
)
def test_layout_and_encoding_make_no_difference(text):
    assert gf.loads(text) == GAME


def edited(change):
    document = json.loads(TEXT)
    change(document)
    return json.dumps(document)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        (None, "text or bytes"),
        ("game.json", "For a path, use load"),
        ("[]", "not a Go Fish save"),
        (TEXT[:-30], "cut short"),
        (b"\xff\xfe\x00", "UTF-8 or UTF-16"),
        (edited(lambda d: d.update(version=2)), "format 2, from a newer"),
        (edited(lambda d: d.update(version=True)), "version must be a whole number"),
        (edited(lambda d: d.update(seed="6")), "doesn't match its digest"),
        (edited(lambda d: d.update(extra=1)), "unknown field 'extra'"),
        (edited(lambda d: d.pop("start")), "save.start is missing"),
        (edited(lambda d: d["actions"].pop()), "doesn't match its digest"),
        (edited(lambda d: d["actions"][4].update(rank="Z")), "Action 5 can't be replayed"),
        (edited(lambda d: d["start"]["pond"].append("1X")), "no card '1X'"),
        (edited(lambda d: d["rules"][0].update(name="os.system")), "needs the plugin 'os.system'"),
        (edited(lambda d: d["rules"][0].update(revision=2)), "revision 2 of 'lucky-fish'"),
        (edited(lambda d: d["digest"].update(position="0")), "another position"),
        (" " * 32_000_001, "larger than 32 MB"),
        ("[" * 10**6, "nested more than 32"),
        (edited(lambda d: d["meta"].update(a=json.loads("[" * 40 + "]" * 40))), "nested"),
        (edited(lambda d: d.update(actions=[{}] * 100_001)), "more than 100,000 actions"),
        (
            edited(lambda d: d["rules"][0].update(name="custom-deck", options={"packs": 10**15})),
            "at most 2,000",
        ),
    ],
    ids=lambda value: "text" if len(str(value)) > 40 else repr(value),
)
def test_a_bad_save_is_refused_with_its_cause(text, words):
    with pytest.raises(gf.LoadError, match=words):
        gf.loads(text)


def assert_same_or_refused(text):
    try:
        assert gf.loads(text) == GAME
    except gf.LoadError as error:
        assert str(error).isprintable()  # noqa: PT017 (either outcome is right)


@settings(max_examples=10 * settings().max_examples)
@given(st.integers(0, len(TEXT)), st.integers(0, 6), st.binary(max_size=3) | st.just(b"7"))
def test_damaged_bytes_give_an_equal_game_or_a_load_error(start, length, patch):
    assert_same_or_refused(TEXT.encode()[:start] + patch + TEXT.encode()[start + length :])


def test_any_value_replaced_or_removed_gives_an_equal_game_or_a_load_error():
    document = json.loads(TEXT)
    nodes = [document]
    for node in nodes:
        for key in list(node) if isinstance(node, dict) else range(min(2, len(node))):
            value = node[key]
            nodes += [value] if isinstance(value, dict | list) else []
            for junk in (None, True, -1, 1.0, 10**30, "", "\x1b[2J\ud800", [], [[]], {}, {"a": 1}):
                node[key] = junk
                assert_same_or_refused(json.dumps(document))
            node[key] = value
    assert len(nodes) > 15


def test_a_changed_plugin_never_loads_as_another_game():
    was, now = (rule(gofish_book_value=lambda self: 1), rule(gofish_book_value=lambda self: 2))
    text = gf.dumps(random_game(gf.Rules(was))[-1])
    with pytest.raises(gf.LoadError, match=r"has changed without a new revision \(mine\)"):
        gf.loads(text, catalog=gf.Catalog(type(now)))


def test_a_corrected_rule_can_replay_its_earlier_revision():
    was = rule(gofish_book_value=lambda self: 1)
    state = random_game(gf.Rules(was))[-1]
    now = rule(revision=2, gofish_book_value=lambda self: 2, at_revision=lambda self, n: was)
    assert gf.loads(gf.dumps(state), catalog=gf.Catalog(type(now))) == state
    for unable in rule(revision=2), rule(revision=2, at_revision=lambda self, n: self):
        with pytest.raises(gf.LoadError, match="revision 1"):
            gf.loads(gf.dumps(state), catalog=gf.Catalog(type(unable)))


def test_a_plugins_action_may_hold_any_frozen_value():
    @attrs.frozen
    class Double(gf.Action):
        asks: tuple

    doubling = rule(
        gofish_types=lambda self: [Double],
        gofish_actions=lambda self: [Double(0, (gf.Ask(0, 1, "7"),))],
        gofish_perform=lambda self: None,
    )
    state = at("7 7 | 7 7", "", doubling)
    text = gf.dumps(after := gf.apply(state, state.legal_actions[-1]))
    assert gf.loads(text, catalog=gf.Catalog(type(doubling))) == after
    (sent,) = json.loads(text.replace('"target": 1', '"target": true'))["actions"]
    with pytest.raises(gf.IllegalAction):
        gf.action_from_dict(sent, state.view(0))


def test_a_long_game_saves():
    state = stalled(5000)
    assert gf.loads(gf.dumps(state)) == state


def test_what_could_not_be_loaded_is_not_saved():
    with pytest.raises(gf.RulesError, match="sample"):
        gf.dumps(sample(GAME.view(0), Random(1)))
    with pytest.raises(gf.RulesError, match="plain JSON"):
        gf.dumps(GAME, meta={"when": object()})
    with pytest.raises(gf.RulesError, match="100,000 actions"):
        gf.dumps(attrs.evolve(GAME, move=100_001))


@pytest.mark.parametrize(
    "meta", [{1: "a", "1": "b"}, {"deep": [{None: 1, "null": 2}]}, {True: 1, "true": 2}]
)
def test_meta_that_would_lose_an_entry_is_not_saved(meta):
    with pytest.raises(gf.RulesError, match="two of its keys would be"):
        gf.dumps(GAME, meta=meta)


def test_meta_comes_back_with_its_keys_as_text():
    text = gf.dumps(GAME, meta={1: ("a", 10**400), "\U0001fabc\ud800": -1e308})
    assert gf.loads_meta(text) == {"1": ["a", 10**400], "\U0001fabc\ud800": -1e308}


def test_a_number_too_long_for_another_process_is_not_saved():
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        with pytest.raises(gf.RulesError, match="up to 4,300 digits"):
            gf.dumps(GAME, meta={"n": 10**5000})
    finally:
        sys.set_int_max_str_digits(limit)


def test_a_rule_that_its_own_options_would_change_is_not_saved():
    doubling = rule(size=attrs.field(default=1, converter=lambda size: 2 * size))
    with pytest.raises(gf.PluginError, match="'mine' can't be saved"):
        gf.dumps(gf.new_game(2, gf.Rules(doubling)))


def test_memory_follows_the_size_of_a_save_whatever_numbers_it_holds():
    text = TEXT.replace('"pace": 1.0', f'"pace": [{",".join(["1e308"] * 20_000)}]')
    tracemalloc.start()
    try:
        with pytest.raises(gf.LoadError, match="digest"):
            gf.loads_meta(text)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 * len(text)


def node(script, text):
    if not shutil.which("node") and not os.environ.get("CI"):
        pytest.skip("needs Node.js")
    script += "\nconst text = require('fs').readFileSync(0, 'utf8'); console.log(run(text));"
    done = subprocess.run(["node", "-e", script], input=text, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_save_that_javascript_has_rounded_is_refused_with_that_cause():
    rewrite = "const run = (text) => JSON.stringify(JSON.parse(text));"
    text = node(rewrite, gf.dumps(GAME, meta={"chats": [7, {"id": 1234567890123456789}]}))
    for read in gf.loads, gf.loads_meta:
        with pytest.raises(gf.LoadError, match=r"edited or damaged.*JavaScript.*2\*\*53"):
            read(text)
    assert gf.loads(text.replace("6800", "6789")) == GAME


def test_the_manuals_recipe_gives_the_digest_in_javascript():
    [recipe] = re.findall(r"```js\n(.*?)```", (ROOT / "docs/save-format.md").read_text(), re.DOTALL)
    rng = Random(1)
    numbers = [1e-05, 1e22, -1e308, 5e-324, 1e-4, 1.5e-7, -0.0, 2.0, 0.1, 2**53, 2**52 - 0.5]
    numbers += [rng.uniform(-1, 1) * 10 ** rng.randint(-30, 30) for _ in range(300)]
    keys = ["10", "9", "", "\uffff", "\U0001fabc", '\x7f\n"\\/', "\ud800", "__proto__", "é"]
    text = gf.dumps(
        GAME, meta={"numbers": numbers, "keys": {key: [key, True, None] for key in keys}}
    )
    assert node(recipe + "const run = recordDigest;", text) == json.loads(text)["digest"]["record"]


def test_replay_and_undo_bring_the_same_cards_up_again():
    game = random_game(rules_of("casual"), 3, moves=30)
    assert list(gf.replay(game[-1])) == game
    assert [gf.undo(game[-1], n) for n in (0, 1, 30)] == [game[30], game[29], game[0]]
    for too_many in (31, -1, 1.0):
        with pytest.raises(gf.RulesError, match="0 to 30"):
            gf.undo(game[-1], too_many)


@pytest.mark.slow
def test_loading_builds_each_ask_of_the_biggest_deck_once_and_not_at_every_move(monkeypatch):
    suits = "/".join(f"s{number}" for number in range(2000))
    rules = gf.house_rules(f"custom-deck:ranks=A,suits={suits}", "exact-card", "big-table")
    state = random_game(rules, 10, moves=25)[-1]
    text, built, build = gf.dumps(state), [], gf.Ask.__init__
    monkeypatch.setattr(gf.Ask, "__init__", lambda *a, **k: built.append(build(*a, **k)))
    assert gf.loads(text).hands == state.hands
    assert len(built) <= 10 * 9 * 2000 + state.move


def test_the_saves_of_release_0_2_0_open():
    folder = FORMAT_1.with_name("format-1-0.2.0")
    view = gf.load(folder / "leaver.json").view(0)
    assert (view.move, view.to_act, view.scores, view.left) == (45, 2, (0, 3, 7, 0), (3,))
    assert gf.load_meta(folder / "leaver.json") == {"room": "Zoë's"}
    view = gf.load(folder / "open-decision.json", catalog=gf.Catalog(Bluff)).view(0)
    assert (view.move, view.scores, view.hand_sizes) == (20, (-2, -1, -1), (10, 8, 7))
    assert (view.decision.player, view.decision.ask) == (0, gf.Ask(1, 0, "7"))

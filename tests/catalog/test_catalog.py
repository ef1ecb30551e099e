import sys
import types

import attrs
import pytest
from helpers import gofish, python, rule

import gofish_rules as gf
from gofish_rules import bots
from gofish_rules._catalog.files import rule_files, with_file_rules
from gofish_rules.variants import CustomDeck, HandSize, LuckyFish, Pairs, Refill


def rules_with_files(names, catalog):
    return gf.house_rules(*with_file_rules(names), catalog=catalog)


@attrs.frozen
class Options(gf.Variant):
    name = "options"
    flag: bool = False
    share: float = 0.5
    label: str = ""


class Idle:
    name = "idle"

    def __init__(self, level=1):
        self.level = level

    def choose(self, view, rng):
        return view.legal_actions[0]


def test_names_ignore_case_underscores_and_order():
    assert gf.house_rules("PAIRS", "Lucky_Fish") == gf.Rules(LuckyFish(), Pairs())
    assert gf.house_rules(gf.Rules(Pairs()), "bicycle") == gf.house_rules("kids")
    assert isinstance(bots.create("Random"), bots.Forgetful)


def test_options_are_read_by_their_annotations():
    assert gf.house_rules("hand-size:cards=all,two-players=7") == gf.Rules(HandSize("all", 7))
    assert gf.house_rules("custom-deck:ranks=1/2") == gf.Rules(CustomDeck(("1", "2")))
    rules = gf.house_rules("options:flag=no,share=2,label=3", catalog=gf.Catalog(Options))
    assert repr(rules) == "Rules(Options(flag=False, share=2.0, label='3'))"
    assert bots.create("listener:memory=3").memory == bots.create("listener", memory=3).memory == 3


def test_a_rule_prints_as_it_would_be_typed():
    for name in ("happy-families", "casual", "rank-scores:values=A=1/2=-3"):
        rules = gf.house_rules(name)
        assert gf.house_rules(str(rules)) == rules


def test_a_rule_beside_a_preset_replaces_its_setting():
    for names in ("australian", "refill:cards=2"), ("refill:cards=2", "australian"):
        assert gf.house_rules(*names) == gf.Rules(Pairs(), LuckyFish(), Refill(2))
    with pytest.raises(gf.RuleConflict, match="hand-size"):
        gf.house_rules("casual", "authors")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("lucky-fsh", r"^No house rule is called 'lucky-fsh'. Did you mean 'lucky-fish'\?$"),
        ("listener", "No house rule is called"),
        ("refill:card=5", "no option 'card'. Did you mean 'cards'"),
        ("refill:cards=many", "takes int, not 'many'"),
        ("refill:5", "Give each option once"),
        ("refill:cards=1,cards=2", "Give each option once"),
        ("pairs:size=3", "It has no options"),
        ("kids:cards=3", "The preset 'kids' has no options"),
        ("refill:cards:=[1", "After := comes JSON"),
        ("refill:cards:=1 2", "After := comes JSON"),
        ("refill:cards:=1,cards=2", "Give each option once"),
        pytest.param("refill:cards:=" + "[" * 10**5, "After := comes JSON", id="deep"),
        ("refill@2", "needs revision 2 of 'refill'"),
        ("refill@\u00b2", "After @ comes the number"),
        (["pairs"], "one by one"),
        (Pairs, r"write Pairs\(\)"),
    ],
)
def test_a_bad_name_is_explained(name, words):
    with pytest.raises(gf.RulesError, match=words):
        gf.house_rules(name)


def test_plain_code_registers_without_touching_the_default_catalog():
    catalog = gf.Catalog(Options, Idle, gf.Preset("ours", ("kids", Options())))
    assert gf.house_rules("ours", catalog=catalog) == gf.Rules(Options(), Pairs(), LuckyFish())
    assert bots.create("idle:level=4", catalog=catalog).level == 4
    with pytest.raises(gf.RulesError, match="No bot is called 'idle'"):
        bots.create("idle")


def test_a_name_claimed_twice_is_an_error_only_where_it_is_used():
    catalog = gf.Catalog(type(rule("pairs")))
    assert gf.house_rules("bicycle", catalog=catalog) == gf.Rules(LuckyFish())
    with pytest.raises(gf.PluginError, match=r"Pairs \(built-in\) and Mine \(code\)"):
        gf.house_rules("pairs", catalog=catalog)


@pytest.mark.parametrize(
    ("plugin", "words"),
    [
        (Options(), "takes the class Options"),
        (type("Nameless", (), {"choose": print}), "Nameless needs a name"),
        (types.SimpleNamespace(), "offers nothing"),
        (types.SimpleNamespace(gofish_bots=gf.hookimpl(lambda: [Options])), "no bot class"),
        (types.SimpleNamespace(gofish_bots=gf.hookimpl(lambda: Idle)), "must return a list"),
        (types.SimpleNamespace(gofish_bot=gf.hookimpl(lambda: [])), "Did you mean 'gofish_bots'"),
    ],
)
def test_a_catalog_refuses_what_it_can_not_list(plugin, words):
    with pytest.raises(gf.PluginError, match=words):
        gf.Catalog(plugin)


def test_a_preset_that_contains_itself_is_refused():
    with pytest.raises(gf.PluginError, match="'loop'"):
        gf.house_rules("loop", catalog=gf.Catalog(gf.Preset("loop", ("loop",))))


def test_a_broken_entry_point_is_reported_and_takes_no_other_down(tmp_path):
    modules = {
        "aaa": "raise ImportError('no flux capacitor')",
        "threes": "raise ImportError('half installed')",
        "good": "import gofish_rules as gf\n"
        "gofish_presets = gf.hookimpl(lambda: [gf.Preset('ours', ('pairs',), 'Our way.')])",
    }
    for name, source in modules.items():
        (tmp_path / f"plugin_{name}.py").write_text(source)
        (info := tmp_path / f"{name}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[gofish_rules]\n{name} = plugin_{name}\n")
    listing = gofish("plugins", cwd=tmp_path, check=True).stdout
    assert "  ours  (good 1.0)\n      Our way." in listing
    assert "  refill  (built-in)" in listing
    assert "Options: cards=5" in listing
    assert "'aaa' is broken: plugin_aaa from aaa 1.0: ImportError: no flux capacitor" in listing
    assert "Two cards of a rank" in gofish("rules", "ours", cwd=tmp_path).stdout
    assert "no flux capacitor" in gofish("rules", "aaa", cwd=tmp_path).stderr
    assert "  threes  (built-in)" not in listing  # it never stands in for a broken plugin


def test_an_option_may_be_given_as_json():
    rules = gf.house_rules('pairs,custom-deck:ranks:=["AC/DC", "a,b=c:d"],packs=2, lucky-fish')
    assert rules == gf.Rules(Pairs(), CustomDeck(("AC/DC", "a,b=c:d"), packs=2), LuckyFish())
    assert bots.create("listener:memory:=null").memory is None


def test_an_annotation_that_only_a_type_checker_can_read_spoils_no_other(tmp_path):
    (tmp_path / "typed.py").write_text(
        ("from __future__ import annotations\n" if sys.version_info < (3, 14) else "")
        + "from typing import TYPE_CHECKING\n"
        "import attrs, gofish_rules as gf\n"
        "if TYPE_CHECKING:\n"
        "    from nowhere import Size\n"
        "@attrs.frozen\n"
        "class Typed(gf.Variant):\n"
        "    name = 'typed'\n"
        "    size: Size = 1\n"
        "    label: str | None = None\n"
    )
    [typed] = rules_with_files([f"{tmp_path}/typed.py:Typed:size=2,label=3"], gf.Catalog()).variants
    assert (typed.size, typed.label) == (2, "3")
    offers = gf.lobby(catalog=gf.Catalog(type(typed), installed=False))["house_rules"]
    [options] = [offer["options"] for offer in offers if offer["name"] == "typed"]
    assert [option["type"] for option in options] == ["integer", "string"]


def test_a_declared_range_is_enforced():
    catalog = gf.Catalog(type("Ranged", (Idle,), {"option_ranges": {"level": (0, 1)}}))
    assert bots.create("idle:level=0.5", catalog=catalog).level == 0.5
    for level in ("2", "-1", "nan"):
        with pytest.raises(gf.RulesError, match="must be at least 0 and at most 1"):
            bots.create(f"idle:level={level}", catalog=catalog)


RULE_FILE = """
import attrs, gofish_rules as gf
open(__file__ + ".ran", "w").close()

@attrs.frozen
class Mine(gf.Variant):
    name = "mine"
    size: int = 1
    label: str = ""
"""


def test_the_command_line_reads_a_rule_from_a_file(tmp_path):
    (path := tmp_path / "my rules.py").write_text(RULE_FILE)
    names = [f"kids,{path}:Mine:size=2,label=x.py:y,refill"]
    rules = rules_with_files(names, gf.Catalog())
    assert [variant.name for variant in rules.variants] == ["lucky-fish", "mine", "pairs", "refill"]
    assert attrs.astuple(rules.variants[1]) == (2, "x.py:y")
    assert rule_files(names) == [str(path)]
    with pytest.raises(gf.PluginError, match=r"no Variant class 'Mien'\. Did you mean 'Mine'"):
        rules_with_files([f"{path}:Mien"], gf.Catalog())


def test_text_from_a_stranger_never_runs_a_file(tmp_path):
    (path := tmp_path / "mine.py").write_text(RULE_FILE)
    name = f"{path}:Mine"
    save = gf.dumps(gf.new_game(2, gf.Rules(Pairs()))).replace('"pairs"', f'"{name}"')
    with pytest.raises(gf.RulesError, match="Only the command line reads files"):
        gf.house_rules(name)
    for read, text in (gf.lobby, name), (bots.create, name), (gf.loads, save):
        with pytest.raises(gf.GoFishError):
            read(text)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("path", ["lr=3/x.py", "x=1.py", "RULES.PY"])
@pytest.mark.parametrize("before", ["", "refill:cards=3,"])
def test_a_rules_path_may_have_an_equals_sign_or_capitals(tmp_path, monkeypatch, path, before):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lr=3").mkdir()
    (tmp_path / path).write_text(RULE_FILE)
    rules = rules_with_files([f"{before}{path}:Mine:size=2"], gf.Catalog())
    assert (rules.variants[0].size, len(rules.variants)) == (2, 2 if before else 1)


def test_a_first_game_loads_no_tool():
    script = """
import sys, gofish_rules as gf
state = gf.new_game(2, gf.house_rules("kids"))
gf.apply(state, state.legal_actions[0])
print(*{name.split(".")[1] for name in sys.modules if name.startswith("gofish_rules.")})
"""
    loaded = set(python("-c", script, check=True).stdout.split())
    assert "variants" in loaded
    assert not loaded & {"bots", "text", "knowledge", "_json", "_saves", "arena", "host"}


def test_a_catalog_of_no_installed_plugins_does_not_import_their_finder():
    script = """
import sys, attrs, pluggy
sys.modules["importlib.metadata"] = None
import gofish_rules as gf
print(gf.house_rules("kids", catalog=gf.Catalog(installed=False)))
"""
    assert python("-c", script).stdout == "lucky-fish, pairs\n"

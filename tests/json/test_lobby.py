import json
from typing import Literal

import attrs
import pytest
from helpers import PRESETS, SHIPPED, rule

import gofish_rules as gf
from gofish_rules._cli.main import main

SHIPPED_ONLY = gf.Catalog(installed=False)
EMPTY = gf.lobby(catalog=SHIPPED_ONLY)


def by_name(offers):
    return {offer["name"]: offer for offer in offers}


@attrs.frozen
class Knobs(gf.Variant):
    """Has every kind of option.

    Attributes:
        size: How many cards,
            in all.
        colour: Which colour.
    """

    name = "knobs"
    size: int = attrs.field(validator=[attrs.validators.gt(0), attrs.validators.le(9)])
    colour: Literal["red", "black"] = "red"
    speed: str = attrs.field(default="slow", validator=attrs.validators.in_(["fast", "slow"]))
    loud: bool = False
    ranks: tuple[str, ...] = attrs.field(factory=lambda: ("A", "K"))


class Dial:
    """Turns.

    Args:
        skill: How well it plays.
    """

    name, aliases = "dial", ("knob",)
    option_ranges = {"skill": (0, 1)}  # noqa: RUF012

    def __init__(self, skill: float = 0.5, clock=print):
        pass

    def choose(self, view, rng):
        return view.legal_actions[0]


def test_a_lobby_is_plain_json_that_lists_all_that_ships():
    assert json.loads(json.dumps(EMPTY)) == EMPTY
    assert by_name(EMPTY["house_rules"]).keys() == set(SHIPPED)
    assert by_name(EMPTY["presets"]).keys() == set(PRESETS)
    assert (EMPTY["chosen"], EMPTY["player_counts"]) == ("standard", [2, 3, 4, 5, 6])
    assert not any(offer["conflict"] for offer in EMPTY["house_rules"] + EMPTY["presets"])


def test_an_option_has_its_type_range_choices_default_and_help():
    offers = gf.lobby(catalog=gf.Catalog(Knobs, Dial, installed=False))
    dial = by_name(offers["bots"])["dial"]
    options = by_name(offers["house_rules"])["knobs"]["options"] + dial["options"]
    keys = ("name", "type", "required", "default", "minimum", "maximum", "choices", "help")
    assert [tuple(option[key] for key in keys) for option in options] == [
        ("size", "integer", True, None, 1, 9, [], "How many cards, in all."),
        ("colour", "choice", False, "red", None, None, ["red", "black"], "Which colour."),
        ("speed", "choice", False, "slow", None, None, ["fast", "slow"], ""),
        ("loud", "boolean", False, False, None, None, [], ""),
        ("ranks", "array", False, ["A", "K"], None, None, [], ""),
        ("skill", "number", False, 0.5, 0, 1, [], "How well it plays."),
        ("clock", "any", False, None, None, None, [], ""),
    ]
    assert dial["aliases"] == ["knob"]
    assert "knob" not in by_name(offers["bots"])


def test_a_default_as_text_gives_the_default():
    for offer in EMPTY["house_rules"]:
        for option in offer["options"]:
            typed = f"{offer['name']}:{option['name']}={option['default_text']}"
            assert gf.house_rules(typed) == gf.house_rules(offer["name"])


def test_a_conflict_is_listed_exactly_where_the_rules_would_be_refused():
    chosen = ("happy-families", "ask-left")
    offers = gf.lobby(*chosen, catalog=SHIPPED_ONLY)
    for offer in offers["house_rules"] + offers["presets"]:
        try:
            is_playable = bool(gf.house_rules(*chosen, offer["name"]).player_counts)
        except gf.RulesError:
            is_playable = False
        assert (offer["conflict"] is None) == (is_playable or offer.get("in_force", False))
    rules = by_name(offers["house_rules"])
    assert rules["ask-everyone"]["conflict"]["rules"] == ["ask-left", "refuser-next"]
    assert rules["rank-scores"]["conflict"]["rules"] == ["custom-deck"]
    assert "'Baker' has no face value" in rules["rank-scores"]["conflict"]["message"]
    assert (rules["exact-card"]["in_force"], rules["pairs"]["in_force"]) == (True, False)


def test_a_plugin_that_can_not_be_offered_takes_no_other_down():
    crashing = rule("crashing", gofish_book_size=lambda self: 1 / 0)
    plugins = type(crashing), type(rule("teams")), gf.Preset("lost", ("nothing",))
    offers = gf.lobby(catalog=gf.Catalog(*plugins, installed=False))
    assert offers["broken"].keys() == {"crashing", "teams", "lost"}
    assert by_name(offers["house_rules"]).keys() == set(SHIPPED) - {"teams"}


def test_a_choice_that_conflicts_with_itself_is_refused():
    with pytest.raises(gf.RuleConflict):
        gf.lobby("ask-left", "ask-everyone")


def test_every_shipped_option_has_help_and_every_number_a_minimum():
    options = [
        option for offer in EMPTY["house_rules"] + EMPTY["bots"] for option in offer["options"]
    ]
    assert [option["name"] for option in options if not option["help"]] == []
    numbers = [option for option in options if option["type"] in ("integer", "number")]
    assert [option["name"] for option in numbers if option["minimum"] is None] == []
    [skill] = by_name(EMPTY["bots"])["playmate"]["options"]
    assert (skill["type"], skill["minimum"], skill["maximum"]) == ("number", 0, 1)


def test_the_command_prints_the_lobby_or_a_list_with_its_conflicts(capsys):
    assert main(["plugins", "--json", "--rules", "kids"]) == 0
    assert json.loads(capsys.readouterr().out) == gf.lobby("kids")
    assert main(["plugins", "--rules", "ask-left"]) == 0
    assert "Conflict: 'ask-everyone' and 'ask-left'" in capsys.readouterr().out


def test_an_option_of_an_unknown_type_is_any_and_still_offers_none():
    class Tuned:
        name = "tuned"

        def __init__(self, weights: dict[str, int] | None = None, first: gf.Card | None = None):
            pass

        def choose(self, view, rng):
            pass

    options = by_name(gf.lobby(catalog=gf.Catalog(Tuned))["bots"])["tuned"]["options"]
    assert [(option["type"], option["choices"]) for option in options] == [("any", [None])] * 2

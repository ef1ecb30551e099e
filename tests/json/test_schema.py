import json
from importlib.resources import files

import jsonschema
import pytest
from gofish_bluff import Bluff
from helpers import ROOT
from literature import Literature

import gofish_rules as gf
from gofish_rules._cli.main import main


def printed(capsys, *arguments):
    assert main(arguments) == 0
    return capsys.readouterr().out


def fits(data, name, rules=None):
    schema = {"$ref": f"#/$defs/{name}", "$defs": gf.json_schema(rules)["$defs"]}
    return jsonschema.Draft202012Validator(schema).is_valid(data)


@pytest.mark.parametrize("rule", ["standard", Bluff(), Literature()], ids=str)
def test_the_schema_is_a_json_schema(rule):
    schema = gf.json_schema(gf.house_rules(rule))
    jsonschema.Draft202012Validator.check_schema(schema)
    assert schema["$defs"].keys() >= {"View", "Event", "Action", "Error", "Rules"}


def test_a_plugins_types_are_in_the_schema_of_its_games_alone():
    claim = {"type": "claim", "player": 0, "half_suit": "low clubs", "holders": [0, 2]}
    assert fits(claim, "Action", gf.Rules(Literature()))
    assert not fits(claim | {"holders": ["me"]}, "Action", gf.Rules(Literature()))
    assert not fits(claim, "Action")


def test_the_schema_refuses_a_wrong_view_and_allows_further_fields():
    view = gf.new_game(2, seed=1).view(0)
    data = view.to_dict()
    assert fits(view.to_dict(events=False), "View")
    assert fits(data | {"colour": "red"}, "View")
    for wrong in {"seat": "0"}, {"hand": ["7H"]}, {"latest": [{"type": "asked"}]}, {"decision": {}}:
        assert not fits(data | wrong, "View")


def test_the_command_prints_the_schema_of_a_game_or_of_a_save(capsys):
    schema = printed(capsys, "schema", "--rules", f"{ROOT / 'examples/literature.py'}:Literature")
    assert json.loads(schema) == gf.json_schema(gf.Rules(Literature()))
    shipped = files("gofish_rules").joinpath("save.schema.json").read_text()
    assert printed(capsys, "schema", "--save") == shipped
    assert shipped == (ROOT / "docs/save.schema.json").read_text()

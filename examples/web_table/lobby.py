"""From the set-up form to a game, and back. Every rule and bot comes from the catalog."""

from typing import Any

import gofish_rules as gf
from gofish_rules import bots
from web_table.game import ME, NO_NAME, Game

OPPONENTS = ("Otter", "Heron", "Puffin", "Turtle", "Seal", "Crab", "Duck", "Frog", "Newt", "Swan")
MAX_OPPONENTS = len(OPPONENTS) - 1  # one name is spare, in case the player has it too
MAX_NAME = 20
SWITCHES = ("lucky-fish", "pairs", "ask-everyone")
EASY = "playmate:skill=0"  # the level for small children


def bot_specs(catalog: gf.Catalog) -> dict[str, str]:
    """Return what `bots.create` is given for each bot that the form may name."""
    specs = {}
    for entry in catalog.entries:
        if entry.kind == "bot":
            specs[entry.name] = EASY if entry.value is bots.Playmate else entry.name
    return specs


def rules_with(switches: object) -> gf.Rules:
    """Return the casual game, with exactly these of the three switches on."""
    if not isinstance(switches, list) or not all(name in SWITCHES for name in switches):
        raise gf.RulesError(f"rules must be a list from {', '.join(SWITCHES)}.")
    fixed = [rule for rule in gf.house_rules("casual").variants if rule.name not in SWITCHES]
    return gf.house_rules(*fixed, *switches)


def rules_of(form: dict[str, Any], catalog: gf.Catalog) -> gf.Rules:
    """Return the rules of a form, which has either all its `house_rules` or just the switches."""
    if "house_rules" in form:
        return gf.rules_from_dict({"house_rules": form["house_rules"]}, catalog=catalog)
    return rules_with(form.get("rules"))


def deal(form: dict[str, Any], catalog: gf.Catalog) -> Game:
    name, opponents, bot = form.get("name", ""), form.get("opponents"), form.get("bot")
    specs = bot_specs(catalog)
    if not isinstance(name, str) or len(name) > MAX_NAME:
        raise gf.RulesError(f"name must be text, up to {MAX_NAME} characters.")
    if type(opponents) is not int or not 1 <= opponents <= MAX_OPPONENTS:
        raise gf.RulesError(f"opponents must be a whole number from 1 to {MAX_OPPONENTS}.")
    if not isinstance(bot, str) or bot not in specs:
        raise gf.RulesError(f"bot must be one of {', '.join(specs)}.")
    name = name.strip() or NO_NAME
    others = [other for other in OPPONENTS if other.casefold() != name.casefold()]
    state = gf.new_game(1 + opponents, rules_of(form, catalog))
    return Game(state, [name, *others[:opponents]], specs[bot], catalog)


def form_of(game: Game) -> dict[str, Any]:
    """Return the form that deals another game like this one."""
    house_rules = game.state.rules.to_dict()["house_rules"]
    return {
        "name": "" if game.names[ME] == NO_NAME else game.names[ME],
        "opponents": len(game.names) - 1,
        "bot": game.bot.partition(":")[0],
        "house_rules": [{"name": rule["name"], "options": rule["options"]} for rule in house_rules],
    }

"""Ways to play that have a name of their own."""

from gofish_rules import Preset

_AUTHORS = ("hand-size:cards=all,two_players=10", "exact-card")
_CASUAL = ("lucky-fish", "hand-size:cards=5,two_players=7")
_FAMILIES = (
    "custom-deck:ranks=Baker/Barber/Brewer/Butcher/Carpenter/Doctor/Dyer/Grocer/Painter/Sweep/"
    "Tailor,suits=Mr/Mrs/Master/Miss"
)

PRESETS = (
    Preset("standard", (), "The standard game, with no house rule."),
    Preset("bicycle", ("lucky-fish",), "The standard game with lucky fish."),
    Preset("casual", _CASUAL, "The usual online game."),
    Preset("kids", ("pairs", "lucky-fish"), "Pairs and lucky fish, for the youngest."),
    Preset("schoolyard", ("ask-everyone",), "Every ask goes to the whole table."),
    Preset("quick", (*_CASUAL, "early-finish"), "Casual, until a hand or the pond is empty."),
    Preset("australian", ("pairs", "lucky-fish", "refill:cards=7"), "Pairs, and refills of seven."),
    Preset("authors", _AUTHORS, "Asks name an exact card. Three or more are dealt the whole deck."),
    Preset(
        "happy-families",
        (*_AUTHORS, _FAMILIES, "refuser-next"),
        "Authors with eleven families of four, where the refuser goes next.",
    ),
)

"""Which keys a table of words may have, and which fields each entry may name."""

import re
import string
from collections.abc import Iterable
from typing import Any

import attrs

from gofish_rules._core.rules import Rules, lines_of
from gofish_rules._shipped import is_shipped
from gofish_rules._values import actions, events
from gofish_rules._values.plain import Tagged
from gofish_rules.text._tables import ENGLISH

_KINDS = {
    "seat": "player target source destination winner seat",
    "seats": "winners",
    "number": "count score players pond_size number size least most packs asks",
    "chance": "hit book",
    "card": "card",
    "cards": "cards out_of_play",
    "rank": "rank",
    "ranks": "ranks",
    "suit": "suit",
    "suits": "suits",
    "list": "counts members values scores",
}
# Keys of which a language may have as many as it needs, with the fields of each.
_OPEN_KEYS = {
    r"(plural|rank|name|gender)\.-[^.]*(\.\w+)?": "name stem",
    r"ranks\..+|plural\.label": "name",
    r"card(\..+)?": "card rank suit",
    r"count(\.\w+){0,2}": "count",
    r"player\.\w+": "number",
    r"(Who|who|whom|whose)(\.(?!you$)\w+)?": "name",
    r"why\.rule\..+": "rule",
    r"typed\.ranks?": "rank",
    r"typed\.card": "rank suit",
}
# The same, for entries that are used as they stand.
_OPEN_NAMES = (
    r"language|suits\.(titles|nouns)|(rank|suit|letter|gender|inflected)\..+|name\..+\.\w+|everyone\.\w+"
    r"|(Who|who|whom|whose)\.\w+\.you|typed\.(rank|suit|part|command|plugin)\..+"
)
_PATTERNS = r"typed\.(ask|request|named|field|remark|doubt|plain|filler|part\..+)"
_PLAIN = (
    r"language\.name|everyone|\w+\.you"
    r"|typed\.(?!unreadable|not-a-move|idle|question|ambiguous|player).+"
)
# Entries that only spell out English, and that another language needn't have.
_OPTIONAL = r"(plural|ranks|typed\.(part|rank|suit))\..+|typed\.field|name-of-\w+"


def kind_of(field: str) -> str:
    """Return what a field of the library's own entries holds, such as a seat or a number."""
    return next((kind for kind, fields in _KINDS.items() if field in fields.split()), "text")


class Keys:
    """The keys for one set of rules.

    Args:
        rules: The rules, whose plugins add keys.
        trusts_plugins: Whether to accept any other plugin's keys too.
    """

    def __init__(self, rules: Rules, *, trusts_plugins: bool) -> None:
        self.rules = rules
        own = "app|plugin|rule" if trusts_plugins else "app"
        self._trusted = rf"({own}|error|note)\..+"
        self._fields = {key: _library_fields(key) for key in ENGLISH if self.is_template(key)}
        for module in (actions, events):
            for value in vars(module).values():
                if isinstance(value, type) and issubclass(value, Tagged) and value is not Tagged:
                    self._add_engine_type(value)

        self._of_plugins: list[str] = []
        for kind in rules.types:
            self._add_plugin_type(kind)
        for line in lines_of(rules):
            if line.key.startswith("rule."):
                self._of_plugins.append(line.key)
                self._fields[line.key] = dict.fromkeys(line.fields, "any")

    def needed(self) -> list[str]:
        """List the keys that a complete translation has."""
        english = [key for key in ENGLISH if not re.fullmatch(_OPTIONAL, key)]
        return list(dict.fromkeys([*english, *self._of_plugins]))

    def is_known(self, key: str) -> bool:
        """Whether anything reads this key."""
        key = key.removeprefix("pairs.")
        if key in ENGLISH or key in self._fields:
            return True
        if key.startswith("error."):  # a plugin may have reasons of its own, but this is a slip
            return not _is_near_miss(key)
        return any(re.fullmatch(keys, key) for keys in (*_OPEN_KEYS, _OPEN_NAMES, self._trusted))

    def is_pattern(self, key: str) -> bool:
        """Whether an entry is a pattern for the parser."""
        return bool(re.fullmatch(_PATTERNS, key))

    def is_template(self, key: str) -> bool:
        """Whether an entry's fields are filled in."""
        if any(re.fullmatch(keys, key) for keys in _OPEN_KEYS) or key == "play.you":
            return True
        return not re.fullmatch(f"{_OPEN_NAMES}|{_PLAIN}", key)

    def fields(self, key: str) -> dict[str, str] | None:
        """Return the kind of each field that an entry may name, or `None` if there's no telling."""
        for keys, fields in _OPEN_KEYS.items():
            if re.fullmatch(keys, key):
                return {name: "card" if name == "card" else _plain(name) for name in fields.split()}
        if key.startswith("error."):
            return _with_kinds(["seat", "rank", "card"])
        if key.startswith("note."):
            return {"value": "any"}
        return self._fields.get(key)

    def _add_plugin_type(self, kind: Any) -> None:
        if is_shipped(kind):
            return
        key, fields = f"plugin.{kind.kind}", dict.fromkeys(attrs.fields_dict(kind), "any")
        self._of_plugins.append(key)
        self._fields[key] = self._fields[f"{key}.hidden"] = fields
        self._fields[f"{key}.exact"] = {**fields, "card": "card"}

    def _add_engine_type(self, kind: type[Tagged]) -> None:
        fields = _with_kinds(attrs.fields_dict(kind))  # type: ignore[arg-type]
        if kind is events.Ended:
            fields |= _with_kinds(["winner", "score"])
        keys = [key for key in ENGLISH if key.partition(".")[0] == kind.kind]
        if keys and "cards" in fields:
            keys.append(f"{kind.kind}.hidden")
        if keys and "suit" in fields:
            keys.append(f"{kind.kind}.exact")
        for key in keys:
            self._fields[key] = {**fields, "card": "card"} if ".exact" in key else fields


def _library_fields(key: str) -> dict[str, str]:
    """Return the fields that the English entry names, and those that are passed besides."""
    names = _names_in(ENGLISH[key])
    if key.startswith("rule."):
        return dict.fromkeys(names, "any")
    if key.startswith("hint.") and "action" in names:
        names += ["hit", "book"]
    if key.startswith("hint.proof."):
        names += ["player", "source", "rank", "card"]
    also = {"play.left": ["player"], "seat.left": ["count"], "typed.idle": ["example"]}
    return _with_kinds([*names, *also.get(key, ())])


def _names_in(template: str) -> list[str]:
    names = []
    for _, name, spec, _ in string.Formatter().parse(template):
        if name:
            names += [name, *_names_in(spec or "")]
    return names


def _with_kinds(names: Iterable[str]) -> dict[str, str]:
    return {name: kind_of(name) for name in names}


def _plain(name: str) -> str:
    return "number" if kind_of(name) == "number" else "text"


def _is_near_miss(key: str) -> bool:
    import difflib  # only a check pays for this import

    return bool(difflib.get_close_matches(key, ENGLISH, n=1, cutoff=0.93))

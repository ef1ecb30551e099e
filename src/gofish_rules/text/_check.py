"""`check`: the keys and fields that a table of words may have, and what is wrong with one."""

import re
import string
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import attrs

from gofish_rules import GoFishError, Rules, RulesError, events
from gofish_rules._core.rules import lines_of, rules_or_standard
from gofish_rules._shipped import is_shipped
from gofish_rules._values import actions
from gofish_rules._values.data import Tagged
from gofish_rules._values.errors import safe_repr, suggestion
from gofish_rules.text._languages import (
    ENGLISH,
    code_of,
    plural_rule,
    require_table,
    words_from_plugins,
)
from gofish_rules.text._parser.patterns import SLOTS, key_of, parts_of, read_pattern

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
# Entries for English grammar and spelling, which another language needn't have.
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
        if key.startswith("error."):  # accept a plugin's own reasons, but not a typo of ours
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
                return {
                    name: "card" if name == "card" else _number_or_text(name)
                    for name in fields.split()
                }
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


def _number_or_text(name: str) -> str:
    return "number" if kind_of(name) == "number" else "text"


def _is_near_miss(key: str) -> bool:
    import difflib  # slow to import, and needed only here

    return bool(difflib.get_close_matches(key, ENGLISH, n=1, cutoff=0.93))


@attrs.frozen
class Report:
    """What `check` found. `str(report)` lists it all, a line each.

    Attributes:
        unknown: Keys that nothing reads, such as a misspelt one.
        bad: For each entry that can't be used, its key and what is wrong with it.
        missing: Keys that the table lacks, and that would be said in English.
    """

    unknown: tuple[str, ...]
    bad: tuple[tuple[str, str], ...]
    missing: tuple[str, ...]

    @property
    def ok(self) -> bool:
        """Whether every entry is known and usable. A table may be both `ok` and incomplete."""
        return not self.unknown and not self.bad

    def __str__(self) -> str:
        lines = [f"Unknown key {safe_repr(k)}.{suggestion(k, ENGLISH)}" for k in self.unknown]
        lines += [f"Bad entry {safe_repr(key)}: {problem}." for key, problem in self.bad]
        for key in self.missing:
            english = f": {ENGLISH[key]}" if key in ENGLISH else "."
            lines.append(f"Missing {safe_repr(key)}{english}")
        return "\n".join(lines) or "The table is complete, and has no mistakes."


def check(words: Mapping[str, str], rules: Rules | None = None) -> Report:
    """Look through a table of words for unknown keys, bad entries and missing ones.

    Args:
        words: The table.
        rules: Rules whose own actions, events and lines the table should cover too. Without
            them, a plugin's keys are taken on trust.

    Raises:
        RulesError: If `words` isn't a dict of text.

    Examples:
        >>> from gofish_rules import text
        >>> report = text.check({"aksed": "?", "ended.shared": "{winer:seats} win."})
        >>> report.unknown
        ('aksed',)
        >>> report.bad
        (('ended.shared', "it has no field 'winer' (did you mean 'winner'?)"),)
    """
    require_table(words)
    keys = Keys(rules_or_standard(rules), trusts_plugins=rules is None)
    unknown = [key for key in words if not keys.is_known(key)]
    bad = [
        (key, problem)
        for key in words
        if key not in unknown
        for problem in dict.fromkeys(problems_of(key, words, keys))
    ]
    given = {**words, **words_from_plugins(keys.rules, code_of(words))}
    missing = [key for key in keys.needed() if key not in given]
    return Report(tuple(unknown), tuple(bad), tuple(missing))


def require_usable(words: Mapping[str, str], rules: Rules) -> None:
    """Raise `RulesError` if an entry would fail in a game of these rules."""
    require_table(words)
    if words and (bad := _bad_entries(tuple(words.items()), rules)):
        raise RulesError(f"The words for {safe_repr(bad[0][0])} can't be used: {bad[0][1]}.")


@lru_cache(maxsize=32)  # a server checks the same words for each request
def _bad_entries(entries: tuple[tuple[str, str], ...], rules: Rules) -> tuple[tuple[str, str], ...]:
    return check(dict(entries), rules).bad


# The kinds of field that each format can put into words.
_FORMATS = {
    **dict.fromkeys(("Who", "who", "whom", "whose"), ("seat",)),
    "seats": ("seats",),
    "rank": ("rank", "ranks"),
    "ranks": ("rank",),
    "suit": ("suit", "suits"),
    "card": ("card",),
    "short": ("card",),
    "cards": ("cards",),
    "count": ("number",),
    "by-seat": ("list",),
    "either": ("list",),
    "groups": ("list",),
}
_CATEGORIES = ("zero", "one", "two", "few", "many", "other", "none", "all")


def problems_of(key: str, words: Mapping[str, str], keys: Keys) -> Iterator[str]:
    """Yield each thing that is wrong with an entry."""
    entry, key = words[key], key.removeprefix("pairs.")
    try:
        if key == "language":
            plural_rule(entry)
        elif keys.is_pattern(key):
            yield from _pattern_problems(entry, words)
        elif keys.is_template(key):
            yield from _template_problems(entry, keys.fields(key), depth=0)
        elif re.search(r"\{\w*[}:]", entry):
            yield "it is used as it stands, and so can't have a field"
    except (ValueError, GoFishError) as error:
        yield str(error).rstrip(".")


def _pattern_problems(pattern: str, words: Mapping[str, str]) -> Iterator[str]:
    for part in parts_of(read_pattern(pattern)):
        if part not in SLOTS and key_of(part) not in words and key_of(part) not in ENGLISH:
            yield f"<{part}> needs an entry {key_of(part)!r}"


def _template_problems(
    template: str, fields: Mapping[str, str] | None, depth: int
) -> Iterator[str]:
    """Check each field of a template. `fields` gives their kinds, if those are known."""
    for _, name, spec, conversion in string.Formatter().parse(template):
        if name is None or spec is None:
            continue
        if depth > 1:
            yield "its fields are nested more than one deep"
        if conversion not in (None, "r", "s", "a"):
            yield f"!{conversion} is no conversion"
        first = re.split(r"[.\[]", name)[0]
        if not first.isidentifier():
            yield "each field needs a name"
        elif fields is not None and first not in fields:
            guess = suggestion(first, fields).strip().replace("Did", "did")
            known = f"its fields are {', '.join(fields)}" if fields else "it takes none"
            yield f"it has no field {first!r} ({guess or known})"
        else:
            kind = fields[first] if fields else "any"
            if name != first and kind != "any":
                if kind != "card" or name.removeprefix(first) not in (".rank", ".suit"):
                    yield f"{first!r} has no part {name.removeprefix(first)!r}"
                kind = kind_of(name.rpartition(".")[2])
            yield from _format_problems(name, kind, spec)
        yield from _template_problems(spec, fields, depth + 1)


def _format_problems(name: str, kind: str, spec: str) -> Iterator[str]:
    spec = "".join(text for text, *_ in string.Formatter().parse(spec))  # without nested fields
    basis, _, options = spec.partition(" ")
    if basis in ("plural", "gender") and "=" in options:
        labels = [option.partition("=")[0] for option in options.split("|")]
        if not all("=" in option for option in options.split("|")):
            yield f"each choice for {name!r} needs a label, such as other="
        elif "other" not in labels:
            yield f"the choices for {name!r} need an other="
        for label in labels if basis == "plural" else ():
            if label not in _CATEGORIES and not label.isdecimal():
                yield f"{label!r} is no plural category"
    elif "|" in spec:
        if basis != "vowel" and kind not in ("seat", "any"):
            yield f"{name!r} isn't a seat, so it can't choose between you and others"
    elif (format_name := spec.partition(".")[0]) in _FORMATS:
        if kind not in (*_FORMATS[format_name], "any"):
            yield f"the format {format_name!r} doesn't suit the field {name!r}"
    elif spec and not _is_python_format(spec, kind):
        yield f"there is no format {spec!r} for the field {name!r}"


def _is_python_format(spec: str, kind: str) -> bool:
    """Whether a format is one of Python's own for this kind of field, such as `.0%`."""
    samples: dict[str, tuple[object, ...]] = {
        "any": (1, "a"), "number": (1,), "seat": (1,), "chance": (0.5,),
        "text": ("a",), "rank": ("a",), "suit": ("a",),
    }  # fmt: skip
    for sample in samples.get(kind, ()):
        try:
            format(sample, spec)
        except ValueError:
            continue
        return True
    return False

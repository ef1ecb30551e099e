"""The forms of words: cases, plurals and genders, each looked up in the table."""

from collections.abc import Mapping
from typing import Any, Protocol


class Fill(Protocol):
    """Fills in the table's entry for a key."""

    def __call__(self, key: str, /, **fields: Any) -> str: ...


def dotted(*parts: str) -> str:
    """Join the parts of a key, leaving out those that are empty."""
    return ".".join(part for part in parts if part)


def first_key(words: Mapping[str, str], *keys: str) -> str:
    """Return the first of these keys that the table has, or else the last."""
    return next((key for key in keys if key in words), keys[-1])


def is_word(name: str) -> bool:
    """Whether a name is one ordinary word, and so can take an ending: not `E`, `7` or `R2 D2`."""
    return name.isalpha() and len(name) > 2


def by_ending(
    words: Mapping[str, str], fill: Fill, kind: str, name: str, form: str = ""
) -> str | None:
    """Apply the entry for a name's longest ending, such as `plural.-y` or `name.-a.acc`."""
    for cut in range(len(name) + 1):
        key = dotted(kind, f"-{name[cut:]}", form)
        if key in words:
            return fill(key, name=name, stem=name[:cut])
    return None


def gender_of(words: Mapping[str, str], fill: Fill, name: str) -> str:
    """Return a noun's gender: from its own entry, or its ending, or the language's default."""
    if f"gender.{name}" in words:
        return words[f"gender.{name}"]
    return by_ending(words, fill, "gender", name) or ""


def forms_under(words: Mapping[str, str], *prefixes: str) -> list[str]:
    """List the forms, such as `acc`, with which the keys under these prefixes end."""
    forms = (key.split(".") for key in words if key.startswith(prefixes))
    return sorted({parts[-1] for parts in forms if len(parts) > 2})


def choose(options: str, *labels: str) -> str:
    """Pick from options such as `one=karta|few=karty|other=kart`, by the first label found."""
    choices = dict(option.split("=", 1) for option in options.split("|"))
    return choices[first_key(choices, *labels, "other")]

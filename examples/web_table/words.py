"""The languages that the table speaks, and the names that the page needs in each."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import gofish_rules as gf
from gofish_rules import text
from web_table.lobby import OPPONENTS

STATIC = Path(__file__).with_name("static")
Words = Mapping[str, str]


@cache
def languages() -> dict[str, Words]:
    """Return the library's words for each language in which the page has labels too."""
    found = {}
    for code in text.languages():
        if (STATIC / "labels" / f"{code}.json").exists():
            with suppress(gf.GoFishError):  # any language but English needs the `languages` extra
                found[code] = text.language(code)
    return found


@cache
def opponent_names(code: str) -> dict[str, str]:
    """Return each bot's name in a language, by the English name that saves have."""
    labels = json.loads((STATIC / "labels" / f"{code}.json").read_text(encoding="utf-8"))
    return dict(zip(OPPONENTS, labels.get("opponents", OPPONENTS), strict=True))


def card_names(words: Words) -> dict[str, list[str]]:
    """Return, for each rank and suit that the table names, how to show it and how to say it."""
    names = {}
    for key, name in words.items():
        match key.split("."):
            case ["rank", rank] if len(rank) <= 2:
                names[rank] = [words.get(f"letter.{rank}", rank), name]
            case ["rank" | "suit", word] if not word.islower():
                names[word] = [name]
    return names


def plugin_labels(catalog: gf.Catalog, code: str) -> dict[str, str]:
    """Return the labels that house rules bring, as the `app.` entries of their `gofish_words`."""
    words: dict[str, Any] = {}
    for entry in catalog.entries:
        if entry.kind == "variant" and hasattr(entry.value, "gofish_words"):
            with suppress(Exception):  # a plugin that nobody has chosen mustn't break the sheet
                words |= entry.value().gofish_words(language=code) or {}
    return {key[4:]: label for key, label in words.items() if key.startswith("app.")}

"""The rules text, in a table's words."""

from collections.abc import Mapping
from typing import Any

from gofish_rules._core.rules import Rules, lines_of
from gofish_rules._core.rules_text import Line, numbered
from gofish_rules.text._english import ENGLISH
from gofish_rules.text._vocabulary import Vocabulary


def rules_text(rules: Rules, vocabulary: Vocabulary) -> str:
    """Return the numbered lines. Each is the engine's own, unless the table rewords it."""
    words, texts = vocabulary.words, []
    for line in lines_of(rules):
        key, fields = _entry_for(line, rules, words)
        is_reworded = key in words and words[key] != ENGLISH.get(key)
        texts.append(vocabulary.phrase(key, **fields) if is_reworded else line.text)
    return numbered(texts)


def _entry_for(line: Line, rules: Rules, words: Mapping[str, str]) -> tuple[str, Mapping[str, Any]]:
    """Return the key and the fields of the entry that stands for a line."""
    if line.key == "rules.max-players":
        counts = line.fields["counts"]
        if not counts:
            return f"{line.key}.none", {}
        if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
            return line.key, {"least": counts[0], "most": counts[-1]}
        return f"{line.key}.only", line.fields
    for variant in rules.variants:
        key = f"rule.{variant.name}.revision-{variant.revision}"
        if line.key == f"rule.{variant.name}" and key in words:
            return key, line.fields
    return line.key, line.fields

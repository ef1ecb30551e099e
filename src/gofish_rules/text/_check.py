"""`check`: what is wrong with a table of words, before any game finds out."""

from collections.abc import Mapping

import attrs

from gofish_rules._core.rules import Rules
from gofish_rules._core.setup import rules_or_standard
from gofish_rules._values.errors import safe_repr, suggestion
from gofish_rules.text._english import ENGLISH
from gofish_rules.text._languages import code_of
from gofish_rules.text._table import require_table, words_from_plugins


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

    Returns:
        A report of everything found.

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
    # Only a check pays for these imports.
    from gofish_rules.text._keys import Keys
    from gofish_rules.text._problems import problems_of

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

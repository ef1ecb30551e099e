"""Checks for your own house rules and bots, and Hypothesis strategies.

The strategies need the `testing` extra. The checks need nothing.
"""

from gofish_rules.testing._checks import CheckReport, check_bot, check_variant
from gofish_rules.testing._strategies import rule_sets, states
from gofish_rules.testing._trials import CheckFailure

__all__ = ["CheckFailure", "CheckReport", "check_bot", "check_variant", "rule_sets", "states"]

"""Checks for your own house rules and bots, and Hypothesis strategies.

The strategies need the `testing` extra. The checks need nothing.
"""

from gofish_rules.testing._bots import check_bot
from gofish_rules.testing._strategies import rule_sets, states
from gofish_rules.testing._trials import CheckFailure
from gofish_rules.testing._variants import CheckReport, check_variant

__all__ = ["CheckFailure", "CheckReport", "check_bot", "check_variant", "rule_sets", "states"]

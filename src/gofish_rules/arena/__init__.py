"""Bots against bots, on duplicate deals, with intervals."""

from gofish_rules.arena._match import match, round_robin
from gofish_rules.arena._result import MatchResult, Standing
from gofish_rules.arena._tally import Estimate, Fault

__all__ = ["Estimate", "Fault", "MatchResult", "Standing", "match", "round_robin"]

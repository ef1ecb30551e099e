"""Bots against bots, on duplicate deals, with intervals."""

from gofish_rules._matches.tally import Estimate, Fault
from gofish_rules.arena._match import match, round_robin
from gofish_rules.arena._result import MatchResult, Standing

__all__ = ["Estimate", "Fault", "MatchResult", "Standing", "match", "round_robin"]

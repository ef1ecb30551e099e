"""Bots against bots, on duplicate deals, with intervals."""

from gofish_rules.arena._match import Comparison, compare, match
from gofish_rules.arena._result import MatchInterrupted, MatchResult, MatchStopped
from gofish_rules.arena._round_robin import RoundRobin, round_robin
from gofish_rules.arena._study import Change, Study, StudyRow, study
from gofish_rules.arena._tally import Estimate, Fault, Standing

__all__ = [
    "Change",
    "Comparison",
    "Estimate",
    "Fault",
    "MatchInterrupted",
    "MatchResult",
    "MatchStopped",
    "RoundRobin",
    "Standing",
    "Study",
    "StudyRow",
    "compare",
    "match",
    "round_robin",
    "study",
]

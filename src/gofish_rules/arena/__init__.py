"""Bots against bots, on duplicate deals, with intervals."""

from gofish_rules.arena._compare import Comparison, compare
from gofish_rules.arena._match import match
from gofish_rules.arena._result import MatchInterrupted, MatchResult, MatchStopped
from gofish_rules.arena._round_robin import RoundRobin, round_robin
from gofish_rules.arena._study import study
from gofish_rules.arena._study_result import Change, Study, StudyRow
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

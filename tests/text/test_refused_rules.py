"""Why some rules can't be played, in a player's words."""

from itertools import combinations

import pytest
from helpers import SHIPPED, error_of, rule, said

import gofish_rules as gf
from gofish_rules import text
from gofish_rules._core.declarations import ONE_RULE, declaration_of
from gofish_rules._core.hookspecs import HOOKS


@pytest.fixture(scope="module")
def errors():
    found = [error for pair in combinations(SHIPPED, 2) if (error := error_of(*pair))]
    for name, hook in HOOKS.items():
        if declaration_of(hook).merge is ONE_RULE:
            found.append(error_of(*(rule(own, **{name: lambda self: None}) for own in "ab")))
    others = [
        ("custom-deck:suits=a/b", "threes"),
        ("authors", "early-finish", "hand-size:cards=all"),
        ("rank-scores:values=k=1",),
        ("refill:cards=2", "refill:cards=3"),
        ("pairs", rule(gofish_conflict=lambda self: "Not with that.")),
    ]
    return found + [error_of(*names) for names in others]


@pytest.mark.parametrize("language", text.languages())
def test_every_refusal_has_a_reason_of_its_own_with_no_name_from_the_code(errors, language):
    words = text.language(language)
    for error in errors:
        reason = said(error, language)
        assert reason not in (words["setup.other"], words["setup.conflict"]), error
        assert "gofish" not in reason
        assert language == "en" or reason != said(error, "en")


def test_the_reason_says_what_both_rules_decide():
    assert (
        said(error_of("pairs", "threes"), "es") == "Las dos dicen cuántas cartas forman un grupo."
    )
    assert said(gf.RuleConflict("No."), "en") == "These rules don't go together."

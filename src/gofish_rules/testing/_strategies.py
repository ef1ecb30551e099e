"""Hypothesis strategies."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, Any

from gofish_rules import Rules, RulesError, State, Variant, apply, new_game, variants
from gofish_rules._values.errors import missing_extra

if TYPE_CHECKING:
    from collections.abc import Sequence

    from hypothesis.strategies import SearchStrategy


def _strategies() -> Any:
    try:
        from hypothesis import strategies
    except ImportError as error:
        raise missing_extra("A Hypothesis strategy", "testing") from error
    return strategies


def rule_sets(
    *always: Variant, most: int = 4, among: Sequence[Variant] | None = None
) -> SearchStrategy[Rules]:
    """Return a Hypothesis strategy for rules that can be played.

    Args:
        always: The house rules that every set has.
        most: How many more house rules a set may have. Those that don't fit are left out.
        among: The house rules to draw those from. The default is every shipped rule, with varied
            options.

    Raises:
        RulesError: If the rules of `always` can't be played together.

    Examples:
        >>> from hypothesis import find
        >>> print(find(rule_sets(most=1), lambda rules: "pairs" in str(rules)))
        pairs
    """
    st = _strategies()
    Rules(*always)  # a fault in these is an error, not a reason to draw again
    with_options = {
        "CustomDeck": st.builds(
            variants.CustomDeck,
            st.sampled_from([tuple("ABCDEFGH"), ("cat", "dog", "fox", "sea lion", "owl", "bee")]),
            st.sampled_from([tuple("CDHS"), ("red", "green", "blue", "dark grey")]),
            st.integers(1, 2),
        ),
        "HandSize": st.builds(variants.HandSize, st.integers(1, 9) | st.just("all")),
        "Refill": st.builds(variants.Refill, st.integers(1, 7)),
        "Stalemate": st.builds(variants.Stalemate, st.integers(1, 200)),
    }
    if among is None:
        extras = st.one_of(
            with_options[name] if name in with_options else st.just(getattr(variants, name)())
            for name in variants.__all__
        )
    else:
        extras = st.one_of(map(st.just, among))

    def those_that_fit(others: list[Variant]) -> Rules:
        rules = Rules(*always)
        for other in others:
            try:
                more = Rules(*rules.variants, other)
            except RulesError:
                continue
            rules = more if more.player_counts else rules
        return rules

    strategy: SearchStrategy[Rules] = st.lists(extras, max_size=most).map(those_that_fit)
    return strategy


def states(
    rules: Rules | SearchStrategy[Rules] | None = None,
    *,
    max_moves: int = 150,
    interrupts: bool = False,
) -> SearchStrategy[State]:
    """Return a Hypothesis strategy for states that play can reach.

    Args:
        rules: The rules, or a strategy for them. The default is `rule_sets()`.
        max_moves: The most actions that a state has behind it.
        interrupts: Whether players may also leave, and take other interrupts.

    Examples:
        >>> from hypothesis import find
        >>> find(states(gf.Rules(), max_moves=3), lambda state: state.move > 0).move
        1
    """
    st = _strategies()
    choices = rule_sets() if rules is None else rules

    def reach(draw: Any) -> State:
        chosen = choices if isinstance(choices, Rules) else draw(choices)
        players = draw(st.sampled_from(chosen.player_counts))
        state = new_game(players, chosen, seed=draw(st.integers(0, 2**32)))
        size = 2 * draw(st.integers(0, max_moves))
        for (pick,) in struct.iter_unpack(">H", draw(st.binary(min_size=size, max_size=size))):
            actions = state.legal_actions
            if interrupts and pick % 32 == 31:
                pick //= 32
                actions = state.view(pick % players).interrupts or actions
                pick //= players
            if actions:
                state = apply(state, actions[pick % len(actions)])
        return state

    strategy: SearchStrategy[State] = st.composite(reach)()
    return strategy

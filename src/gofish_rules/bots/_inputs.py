"""An ask as the numbers that the expert's network weighs.

The four classes here name every input. The compiled kernel fills in the same classes, and the
weights file has a row under each name. What asks have in common is kept apart, to be weighed once.
"""

from typing import NamedTuple

from gofish_rules import EVERYONE, Ask, View
from gofish_rules.bots._memory import Memory
from gofish_rules.knowledge import Knowledge


class TableInputs(NamedTuple):
    """The moment: the same for every ask."""

    pond_size: float
    pond_is_empty: float
    pond_is_nearly_empty: float
    first_on_empty_pond: float  # the first to move on an empty pond has the advantage
    few_players: float
    hand_size: float
    lead: float
    ranks_with_sure_hit: float
    ranks_told: float
    catch_is_shown: float
    careless_share: float
    anyone_careless: float
    ranks_heard: float


class RankInputs(NamedTuple):
    """The rank that is asked for."""

    needs_one: float
    needs_two: float
    is_told: float
    cards_untold: float
    proved_in_hands: float
    expected_in_pond: float
    chance_of_catch: float
    is_own_last_ask: float
    needs_every_unseen: float
    chance_in_any_hand: float


class AskInputs(NamedTuple):
    """What this rank from this target may bring."""

    chance_of_hit: float
    chance_of_book: float
    is_sure_hit: float
    is_sure_miss: float
    expected_cards: float
    target_passed_it_up: float
    is_targets_last_ask: float
    targets_asks_for_it: float


class TargetInputs(NamedTuple):
    """Who is asked."""

    target_hand_size: float
    target_nearness: float
    target_is_everyone: float
    target_is_careless: float


INPUTS = TableInputs._fields + RankInputs._fields + AskInputs._fields + TargetInputs._fields


def of_table(view: View, knowledge: Knowledge, memory: Memory, ranks: set[str]) -> TableInputs:
    """Describe the moment, given the ranks in the hand."""
    pond, me = view.pond_size, view.turn
    others = [seat for seat in seats_in_play(view) if seat != me]
    players, careless = len(others) + 1, len(memory.careless.intersection(others))
    lead = view.scores[me] - max([view.scores[seat] for seat in others])
    any_card = view.rules.deck[0]
    return TableInputs(
        pond_size=pond / 32,
        pond_is_empty=float(pond == 0),
        pond_is_nearly_empty=2 / (2 + pond),
        first_on_empty_pond=(1 if pond % players == 0 else -1) * 8 / (8 + pond),
        few_players=2 / players,
        hand_size=len(view.hand) / 10,
        lead=max(-1.0, min(1.0, lead / 4)),
        ranks_with_sure_hit=sum([knowledge.at_least(EVERYONE, rank) > 0 for rank in ranks]) / 3,
        ranks_told=sum([knowledge.told(rank) > 0 for rank in ranks]) / 5,
        catch_is_shown=float(view.rules.shows_catch(Ask(me, EVERYONE, any_card.rank), any_card)),
        careless_share=careless / len(others),
        anyone_careless=float(careless > 0),
        ranks_heard=sum([memory.ranks_heard(seat) for seat in others]) / len(others) / 4,
    )


def of_rank(
    view: View, knowledge: Knowledge, memory: Memory, rank: str, held: int, needed: int, unseen: int
) -> RankInputs:
    """Describe a rank, of which a book needs `needed` more than the `held`."""
    told = knowledge.told(rank)
    in_pond = max(0.0, unseen - knowledge.expected(EVERYONE, rank))
    return RankInputs(
        needs_one=float(needed == 1),
        needs_two=float(needed == 2),
        is_told=float(told > 0),
        cards_untold=(held - told) / 2,
        proved_in_hands=knowledge.at_least(EVERYONE, rank) / 2,
        expected_in_pond=in_pond / 2,
        chance_of_catch=min(1.0, 4 * in_pond / (view.pond_size or 1)),
        is_own_last_ask=float(memory.last_ask.get(view.turn) == rank),
        needs_every_unseen=float(unseen == needed),
        chance_in_any_hand=knowledge.chance(EVERYONE, rank),
    )


def of_ask(view: View, knowledge: Knowledge, memory: Memory, ask: Ask, needed: int) -> AskInputs:
    """Describe what the ask may bring, if a book needs `needed` more cards."""
    target, rank, suit = ask.target, ask.rank, ask.suit
    hit = book = expected = knowledge.chance(target, rank, suit)
    if hit:
        expected = knowledge.expected(target, rank, suit)
        if needed > 1:
            book = knowledge.chance(target, rank, suit, count=needed)
    passed_up, is_last_ask, asks = 0.0, False, 0
    if isinstance(target, int):
        if 0 < hit < 1 and rank in memory.passed_up[target]:
            drawn_since = memory.draws[target] - memory.passed_up[target][rank]
            passed_up = hit * max(0.0, 1 - drawn_since / view.hand_sizes[target])
        is_last_ask = memory.last_ask.get(target) == rank
        asks = memory.repeats[target].get(rank, 0)
    return AskInputs(
        chance_of_hit=hit,
        chance_of_book=book,
        is_sure_hit=float(hit == 1),
        is_sure_miss=float(hit == 0),
        expected_cards=expected / 2,
        target_passed_it_up=passed_up,
        is_targets_last_ask=float(is_last_ask),
        targets_asks_for_it=asks / 3 if asks < 3 else 1.0,
    )


def of_target(view: View, memory: Memory, target: int | str) -> TargetInputs:
    """Describe who is asked."""
    if not isinstance(target, int):
        return TargetInputs(
            target_hand_size=0.0,
            target_nearness=0.0,
            target_is_everyone=1.0,
            target_is_careless=0.0,
        )
    seats = seats_in_play(view)
    distance = (seats.index(target) - seats.index(view.turn)) % len(seats)
    return TargetInputs(
        target_hand_size=view.hand_sizes[target] / 10,
        target_nearness=1 / max(1, distance),
        target_is_everyone=0.0,
        target_is_careless=float(target in memory.careless),
    )


def seats_in_play(view: View) -> list[int]:
    """Return the seats that haven't left."""
    return [seat for seat in range(len(view.hand_sizes)) if seat not in view.left]

"""An ask as the numbers that the expert's network weighs.

They come in four parts, so that what asks have in common is weighed once.
"""

from gofish_rules.bots._memory import Memory
from gofish_rules.knowledge import Knowledge
from gofish_rules.plugin import EVERYONE, Ask, View


def of_table(view: View, knowledge: Knowledge, memory: Memory, ranks: list[str]) -> list[float]:
    """Describe the moment, given the ranks that can be asked for."""
    players, pond, me = len(view.hand_sizes), view.pond_size, view.turn
    any_card = view.rules.deck[0]
    lead = view.scores[me] - max(score for seat, score in enumerate(view.scores) if seat != me)
    return [
        pond / 32,
        float(pond == 0),
        2 / (2 + pond),
        # Whoever moves first on an empty pond has the best of the endgame.
        (1 if pond % players == 0 else -1) * 8 / (8 + pond),
        2 / players,
        len(view.hand) / 10,
        max(-1.0, min(1.0, lead / 4)),
        sum([knowledge.at_least(EVERYONE, rank) > 0 for rank in ranks]) / 3,
        sum([knowledge.told(rank) > 0 for rank in ranks]) / 5,
        float(view.rules.shows_catch(Ask(me, EVERYONE, any_card.rank), any_card)),
        len(memory.careless - {me}) / (players - 1),
        float(bool(memory.careless - {me})),
        sum([memory.ranks_heard(seat) for seat in range(players) if seat != me])
        / (players - 1)
        / 4,
    ]


def of_rank(
    view: View, knowledge: Knowledge, memory: Memory, rank: str, held: int, needed: int, unseen: int
) -> list[float]:
    """Describe a rank, of which a book needs `needed` more than the `held`."""
    told = knowledge.told(rank)
    in_pond = max(0.0, unseen - knowledge.expected(EVERYONE, rank))
    return [
        float(needed == 1),
        float(needed == 2),
        float(told > 0),
        (held - told) / 2,
        knowledge.at_least(EVERYONE, rank) / 2,
        in_pond / 2,
        min(1.0, 4 * in_pond / max(1, view.pond_size)),
        float(memory.last_ask.get(view.turn) == rank),
        float(unseen == needed),
        knowledge.chance(EVERYONE, rank),
    ]


def of_ask(view: View, knowledge: Knowledge, memory: Memory, ask: Ask, needed: int) -> list[float]:
    """Describe what the ask may bring. The first two are its chances of a hit and of a book."""
    target, rank, suit = ask.target, ask.rank, ask.suit
    hit = knowledge.chance(target, rank, suit)
    about_cards = [
        hit,
        hit if needed <= 1 else knowledge.chance(target, rank, suit, count=needed),
        float(hit == 1),
        float(hit == 0),
        knowledge.expected(target, rank, suit) / 2,
    ]
    if target == EVERYONE:
        return [*about_cards, 0.0, 0.0, 0.0]
    size, doubt = view.hand_sizes[target], 0.0
    if hit < 1 and size and rank in memory.passed_up[target]:
        drawn_since = memory.draws[target] - memory.passed_up[target][rank]
        doubt = hit * max(0.0, 1 - drawn_since / size)
    return [
        *about_cards,
        doubt,
        float(memory.last_ask.get(target) == rank),
        min(3, memory.repeats[target].get(rank, 0)) / 3,
    ]


def of_target(view: View, memory: Memory, target: int | str) -> list[float]:
    """Describe who is asked."""
    if not isinstance(target, int):
        return [0.0, 0.0, 1.0, 0.0]
    distance = (target - view.turn) % len(view.hand_sizes)
    return [view.hand_sizes[target] / 10, 1 / distance, 0.0, float(target in memory.careless)]

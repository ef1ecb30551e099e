"""Literature, the team game of half-suits, as one house rule.

gofish play --plugin examples/literature.py --rules literature listener listener listener
"""

from itertools import product
from math import prod

import attrs

import gofish_rules as gf
from gofish_rules import hookimpl
from gofish_rules.knowledge import Knowledge

LOW, HIGH = ("2", "3", "4", "5", "6", "7"), ("9", "10", "J", "Q", "K", "A")
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
HALF_SUITS = {
    f"{half} {name}": tuple(gf.Card(rank, suit) for rank in ranks)
    for suit, name in SUITS.items()
    for half, ranks in (("low", LOW), ("high", HIGH))
}


def partners_of(seat, players, left):
    """Return a seat's partners who are still playing, going round to its left."""
    partners = [(seat + step) % players for step in range(2, players, 2)]
    return [partner for partner in partners if partner not in left]


@attrs.frozen
class Claim(gf.Action):
    """Say which of the team holds each card of a half-suit, from the lowest card up."""

    words = "Claim the {half_suit}, held in order by {holders:seats}"
    half_suit: str
    holders: tuple[int, ...]


@attrs.frozen
class Claimed(gf.Event):
    words = "{player:Who} {player:claim|claims} the {half_suit}, held in order by {holders:seats}."
    player: int
    half_suit: str
    holders: tuple[int, ...]


@attrs.frozen
class Literature(gf.Variant):
    """Two teams ask for exact cards, and claim half-suits."""

    name = "literature"

    def describe(self):
        return (
            "Four, six or eight people play, in two teams of alternate seats.\n"
            "Take out the 8s and deal the rest. Each suit has two halves: 2 to 7, and 9 to ace.\n"
            "On your turn, ask an opponent for one card that you lack, of a half-suit that you "
            "hold. If they refuse, it is their turn.\n"
            "Or claim a half-suit, by naming which of your team holds each card. If you are right "
            "it is your team's book. If an opponent has any of it, it is theirs. If it is only "
            "wrongly placed, it is nobody's.\n"
            "A player who leaves gives their cards, face down, to their next partner."
        )

    @hookimpl
    def gofish_deck(self):
        return [gf.Card(rank, suit) for rank in LOW + HIGH for suit in SUITS]

    @hookimpl
    def gofish_group(self, card):
        return next(name for name, cards in HALF_SUITS.items() if card in cards)

    @hookimpl
    def gofish_book_size(self):
        return 6

    @hookimpl
    def gofish_lays_book(self):
        return False  # only a claim lays one

    @hookimpl
    def gofish_lines(self):
        return {
            "gofish_hand_over": "A player who has the card hands it over.",
            "gofish_fish": "",
            "gofish_again_after_miss": "",
            "gofish_refill_size": "A player with no cards sits out.",
        }

    @hookimpl
    def gofish_max_players(self):
        return 8

    @hookimpl
    def gofish_deal(self, players, deck_size):
        return [deck_size // players] * players

    @hookimpl
    def gofish_teams(self, players):
        return [seat % 2 for seat in range(players)]

    @hookimpl
    def gofish_refuse_deal(self, hand_sizes):
        return None if len(hand_sizes) in (4, 6, 8) else "It takes four, six or eight players."

    @hookimpl
    def gofish_conflict(self, other):
        adds_cards = hasattr(other, "gofish_extra_cards") or hasattr(other, "gofish_wild_cards")
        return "Every card must be in a half-suit." if adds_cards else None

    @hookimpl
    def gofish_unproven(self):
        return ["asks"]  # an asker holds the half-suit, but perhaps not the rank

    @hookimpl
    def gofish_targets(self, view):
        mine = view.teams[view.seat]
        return [s for s, size in enumerate(view.hand_sizes) if size and view.teams[s] != mine]

    @hookimpl
    def gofish_wants(self, view):
        held = [cards for cards in HALF_SUITS.values() if set(cards) & set(view.hand)]
        return [card for cards in held for card in cards if card not in view.hand]

    @hookimpl
    def gofish_next_player(self, ask):
        return ask.target

    @hookimpl
    def gofish_types(self):
        return [Claim, Claimed]

    @hookimpl
    def gofish_actions(self, view):
        me, gone = view.seat, {*view.out_of_play, *(c for book in view.books for c in book.cards)}
        partners = sorted(partners_of(me, len(view.teams), view.left))
        for name, cards in HALF_SUITS.items():
            if view.hand and cards[0] not in gone:
                places = [[me] if card in view.hand else partners for card in cards]
                yield from (Claim(me, name, holders) for holders in product(*places))

    @hookimpl
    def gofish_perform(self, table, action):
        me, cards = action.player, HALF_SUITS[action.half_suit]
        table.announce(Claimed(me, action.half_suit, action.holders))
        truth = tuple(next(s for s, hand in enumerate(table.hands) if c in hand) for c in cards)
        opponents = [seat for seat in truth if table.teams[seat] != table.teams[me]]
        owner = opponents[0] if opponents else me if truth == action.holders else None
        for seat in sorted(set(truth) - {owner}):
            held = [card for card in cards if card in table.hands[seat]]
            if owner is None:
                table.remove(seat, held)
            else:
                table.give(seat, owner, held)
        if owner is not None:
            table.lay_book(owner, cards)
        if not table.hands[me]:
            partners = partners_of(me, table.players, table.left)
            table.pass_turn(next((seat for seat in partners if table.hands[seat]), None))

    @hookimpl
    def gofish_leave(self, table, seat):
        if partners := partners_of(seat, table.players, table.left):
            table.give(seat, partners[0], table.hands[seat], face_up=False)

    @hookimpl
    def gofish_advice(self, view):
        """Make a sure claim at once, and a doubtful one only when every ask would miss."""
        known, advice = Knowledge(view), {}
        asks = [action for action in view.legal_actions if isinstance(action, gf.Ask)]
        can_hit = any(known.at_most(ask.target, ask.rank, ask.suit) for ask in asks)
        for action in view.legal_actions:
            if isinstance(action, Claim):
                places = zip(action.holders, HALF_SUITS[action.half_suit], strict=True)
                chance = prod(known.chance(seat, card.rank, card.suit) for seat, card in places)
                advice[action] = chance - 1 if can_hit and chance < 1 else chance
        return advice


if __name__ == "__main__":
    import random

    from gofish_rules.text import Narrator

    state, rng = gf.new_game(6, gf.Rules(Literature()), seed=1), random.Random(1)
    print(state.rules.describe(), end="\n\n")
    while not state.is_over:
        asks = [action for action in state.legal_actions if isinstance(action, gf.Ask)]
        state = gf.apply(state, rng.choice((rng.random() < 0.8 and asks) or state.legal_actions))
        print(*map(Narrator(state.view(None)).say, state.view(None).latest))

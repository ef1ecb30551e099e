"""The kernel's game record, and the small tools that its parts share.

Suits don't matter under the rules that the kernel covers, so a card is a rank from 0 to 12, and
a set of ranks or seats is a bit mask. In the busiest code an index is masked, as in `seat & 7`,
which shows the compiler that it isn't negative and saves a test at every use.
"""

from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic

from gofish_rules._core.chance import GAMMA, MIX_1, MIX_2
from gofish_rules.bots import _inputs, _network
from gofish_rules.fast._compile import compiled as compiled
from gofish_rules.fast._compile import inlined as inlined

Game = Any  # one record of GAME, which numba passes by reference
Array = np.ndarray[Any, Any]

SEATS, RANKS, CARDS = 6, 13, 52
ANY_RANK = (1 << RANKS) - 1
EVERYONE = SEATS
FORGETFUL, LISTENER, EXPERT = range(3)
POLICY = -1  # in place of a bot: a seat whose asks come from Python
INPUTS, HIDDEN = len(_inputs.INPUTS), _network.HIDDEN
MOST_ASKS = RANKS * (SEATS - 1)

# A game that waits between steps keeps these fields.
_KEPT: list[tuple[Any, ...]] = [
    # Who sits where
    ("bots", "i1", SEATS),
    ("spans", "i4", SEATS),  # how many asks a listener recalls, or -1 for all
    # The position
    ("deck", "u1", 64),
    ("drawn", "i8"),
    ("hands", "i8", SEATS),  # four bits for each rank's count
    ("ranks", "i4", SEATS),
    ("holders", "i8"),  # the seats that have cards
    ("scores", "i1", SEATS),
    ("booked", "i1", RANKS),
    ("asks", "i8"),
    ("stream", "u8"),
    # learning._observer.Heard
    ("shown", "i1", (SEATS, 16)),
    ("lacked_at", "i1", (SEATS, 16)),  # the seat's draws when it last had none of the rank
    # bots._memory.Memory
    ("holds", "i4", SEATS),
    ("lacks", "i4", SEATS),
    ("learnt", "i4", (SEATS, RANKS)),  # the ask that set that bit of holds or lacks
    ("asks_since_book", "i8"),
    ("last_ask", "i1", SEATS),
    ("draws", "i1", SEATS),
]
# It keeps these too if a player counts cards.
_KEPT_FOR_COUNTING: list[tuple[Any, ...]] = [
    ("careless", "i8"),
    ("repeats", "i4", (SEATS, RANKS)),
    ("passed_up", "i1", (SEATS, RANKS)),
    # knowledge._slots.Slots
    ("slots", "i2", (SEATS, CARDS)),
    ("sizes", "i8", SEATS),
    ("gained", "i8", SEATS),
]
# These are the same for every game, or are worked out anew for each ask.
_NOT_KEPT: list[tuple[Any, ...]] = [
    # The rules, and what the players need
    ("players", "i8"),
    ("book_size", "i8"),
    ("lucky", "?"),
    ("everyone", "?"),
    ("hand_sizes", "i8", SEATS),
    ("listening", "?"),  # whether anyone needs the memory
    ("counting", "?"),  # whether anyone needs the slots
    # knowledge._odds.Odds; the last holding is that of all the other seats
    ("counts", "i1", (SEATS, RANKS)),  # the viewer's hand, unpacked
    ("narrowed", "i8", (SEATS, CARDS)),
    ("rows", "i8", CARDS + 2),
    ("times", "i8", CARDS + 2),
    ("sure", "i8", (SEATS, RANKS)),  # how many of a seat's slots can only be the rank
    ("possible", "i8", (SEATS, RANKS)),  # how many of its other slots can be
    ("extra", "f8", (SEATS, RANKS)),  # how many of those are, on average
    ("in_none", "f8", (SEATS, RANKS)),  # the chance that none is
    ("free", "i8", RANKS),
    ("weights", "f8", RANKS),
    ("demand", "f8", RANKS),
    ("loose", "i8"),
    ("at_least", "i8", SEATS + 1),
    ("at_most", "i8", SEATS + 1),
    ("placed", "i8", SEATS + 1),
    ("expected", "f8", SEATS + 1),
    ("in_no_slot", "f8", SEATS + 1),
    # The asks that the expert is weighing
    ("options", "i8", MOST_ASKS),
    ("inputs", "f8", (MOST_ASKS, INPUTS)),
    ("hidden", "f8", (MOST_ASKS, HIDDEN)),
    ("ratings", "f8", MOST_ASKS),
    ("network", "f8", (INPUTS + 2, HIDDEN)),  # a row for each input, the bias, the output
]
GAME = np.dtype(_KEPT + _KEPT_FOR_COUNTING + _NOT_KEPT, align=True)


def words_kept(is_counting: bool) -> int:
    """Return how many 64-bit words from the start of a record hold the fields that are kept."""
    return np.dtype(_KEPT + (_KEPT_FOR_COUNTING if is_counting else []), align=True).itemsize // 8


def _bit_tables() -> tuple[Array, Array]:
    bits = np.arange(1 << RANKS)[:, None] >> np.arange(RANKS) & 1
    return bits.sum(1).astype("u1"), np.argsort(1 - bits, 1, kind="stable").astype("u1")


SIZE, MEMBER = _bit_tables()
"""How many bits a mask has, and which is its nth."""

_FEW_MEMBERS = MEMBER[:128, :8].copy()  # small enough for the processor's nearest cache


@intrinsic
def _count_bits(typing_context: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), generate


@inlined
def size_of(mask: int) -> Any:
    """Return `SIZE[mask]` by the popcount instruction, which is quicker than the table."""
    return _count_bits(mask & ANY_RANK)  # type: ignore[call-arg]


@inlined
def member_of(mask: int, nth: int) -> Any:
    """Return `MEMBER[mask, nth]`, from a table of half masks."""
    in_low_half = size_of(mask & 127)
    is_high = in_low_half - 1 - nth >> 63  # all ones, or none
    half = mask >> (7 & is_high) & 127
    return _FEW_MEMBERS[half, nth - (in_low_half & is_high) & 7] + (7 & is_high) & 15


_GAMMA, _MIX_1, _MIX_2 = np.uint64(GAMMA), np.uint64(MIX_1), np.uint64(MIX_2)


@inlined
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ bits >> np.uint64(30)) * _MIX_1
    bits = (bits ^ bits >> np.uint64(27)) * _MIX_2
    return bits ^ bits >> np.uint64(31)


@inlined
def start_stream(game: Game, key: np.uint64, number: int) -> None:
    """Start one of a key's many streams of random numbers."""
    game.stream = _mix(key + np.uint64(number) * _GAMMA)


@inlined
def below(game: Game, limit: int) -> Any:
    """Return a random number from 0 to `limit - 1`."""
    game.stream += _GAMMA
    return _below(game.stream, limit)


@inlined
def _below(stream: np.uint64, limit: int) -> Any:
    return np.int64((_mix(stream) >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32))


@inlined
def shuffle(game: Game) -> None:
    """Make a new deck, as `chance.quickly_shuffled` does."""
    for card in range(CARDS):
        game.deck[card] = card >> 2
    stream = game.stream
    for last in range(CARDS - 1, 0, -1):
        stream += _GAMMA
        other = _below(stream, last + 1) & 63
        game.deck[last & 63], game.deck[other] = game.deck[other], game.deck[last & 63]
    game.stream = stream


@inlined
def count_of(hand: int, rank: int) -> int:
    """Return how many cards of a rank are in one of `game.hands`."""
    return hand >> 4 * rank & 7


@inlined
def any_of(game: Game, mask: int) -> Any:
    """Return a random member of a mask."""
    return member_of(mask, below(game, size_of(mask)))


@inlined
def targets(game: Game, seat: int) -> Any:
    """Return the seats that a seat may ask one by one."""
    others = game.holders & ~(1 << seat)
    return others if others else (1 << game.players) - 1 & ~(1 << seat)


@inlined
def pack(target: int, rank: int) -> int:
    """Return an ask as one number."""
    return target << 4 | rank

"""A step of many games, compiled.

Each game runs on until a policy must ask, or until it ends. In the vector environment the players
are listed from the agent to its left. In a match they are listed as they were given.
"""

from typing import Any

import numpy as np

from gofish_rules.fast._compile import EntryPoint
from gofish_rules.fast._layout import (
    EVERYONE,
    POLICY,
    RANKS,
    SEATS,
    Array,
    Game,
    inlined,
    pack,
    start_stream,
)
from gofish_rules.fast._observe import offsets_to_ask, seat_at, write_mask, write_observation
from gofish_rules.fast._rules import choose, deal, play

Status = Any  # one record of STATUS
DEAL, START, MOVE, LOOK = range(4)

STATUS = np.dtype(
    [
        ("key", "u8"),  # of this environment's deals
        ("deal", "i8"),  # the number of the deal in play
        # What the next step does: DEAL the next game, START this one, MOVE, or only LOOK again
        ("task", "i8"),
        ("agent", "i8"),  # the agent's seat
        ("to_act", "i8"),  # a seat, or -1 once the game is over
        ("asks", "i8"),
        ("waiting", "i8"),  # the player whose observation was written last
        ("offsets", "i8"),  # whom it may ask, as a mask
        ("ranks", "i8"),  # and for what
        ("paid", "i8"),  # how many of the agent's books have been rewarded
        ("order", "u1", SEATS),  # the player in each seat
        ("scores", "i1", SEATS),
        ("begun", "?"),  # whether the agent has asked in this game
    ],
    align=True,
)


@inlined
def _first_masked(statuses: Array, rows: Array, actions: Array) -> int:
    for index in range(len(rows)):
        row = int(rows[index])
        status, action = statuses[row], actions[row]
        if status.task == MOVE:
            if not 0 <= action < 8 * RANKS:
                return row
            if not status.offsets >> action // RANKS & status.ranks >> action % RANKS & 1:
                return row
    return -1


@inlined
def _move_on(game: Game, status: Status) -> None:
    """Go on to the next deal, with everyone one seat on."""
    status.deal += 1
    status.agent = seat_at(game, status.agent, 1)
    status.paid, status.begun = 0, False
    for offset in range(game.players):
        status.order[seat_at(game, status.agent, offset)] = offset


@inlined
def _start(game: Game, status: Status, listed: Game) -> int:
    """Seat the players, and deal."""
    for seat in range(game.players):
        player = status.order[seat]
        game.bots[seat], game.spans[seat] = listed.bots[player], listed.spans[player]
    start_stream(game, status.key, status.deal)
    return deal(game)


@inlined
def _run(game: Game, status: Status, listed: Game, action: int, cap: int, record: Array) -> None:
    """Do the status's task, and let the bots play. Skip a deal in which the agent never asks."""
    seat, has_action = status.to_act, status.task == MOVE
    task = status.task
    while True:
        if task == DEAL:
            _move_on(game, status)
        if task in (DEAL, START):
            seat = _start(game, status, listed)
        while seat >= 0 and game.asks < cap:
            if has_action:
                offset = action // RANKS
                ask = pack(seat_at(game, seat, offset) if offset else EVERYONE, action % RANKS)
                status.begun |= seat == status.agent
                has_action = False
            elif game.bots[seat] == POLICY:
                status.to_act, status.task = seat, MOVE
                return
            else:
                ask = choose(game, seat)
            if game.asks < len(record):
                record[game.asks] = ask
            seat = play(game, seat, ask)
        if status.begun:
            status.to_act, status.task = seat, DEAL
            return
        task = DEAL


@inlined
def _copy(source: Array, destination: Array, words: int) -> None:
    for word in range(words):
        destination[word] = source[word]


@inlined
def _outcome(game: Game, seat: int) -> float:
    """Return a seat's share of the win, less par."""
    best = winners = 0
    for other in range(game.players):
        if game.scores[other] > best:
            best, winners = game.scores[other], 0
        winners += game.scores[other] == best
    return float((game.scores[seat] == best) / winners - 1 / game.players)


@EntryPoint
def step_games(
    tables: Array,
    words: Array,
    saved: Array,
    statuses: Array,
    record: Array,
    with_odds: Array,
    max_moves: int,
    book_reward: float,
    rows: Array,
    actions: Array,
    observations: Array,
    masks: Array,
    rewards: Array,
    terminated: Array,
    truncated: Array,
) -> int:
    """Step some games and return -1, or step none and return the first with a masked action.

    Args:
        tables: Two records: the first lists the players, and the second is played on.
        words: That second record, as 64-bit words.
        saved: For each game, the words that it needs kept.
        statuses: For each game, its STATUS.
        record: For each game, as many of its packed asks as there are columns.
        with_odds: For each player, whether its policy observes `odds`.
        max_moves: Where a game is truncated.
        book_reward: What the agent gets for a book.
        rows: The games to step.
        actions: For each game, the action of the policy that it waits for.
        observations: Filled in for whoever each game then waits for, as `masks` is.
        masks: The action masks.
        rewards: Filled in once a game waits for the agent, as the next two are.
        terminated: Whether each game is over.
        truncated: Whether it was stopped.
    """
    at_fault = _first_masked(statuses, rows, actions)
    if at_fault >= 0:
        return at_fault
    listed, game = tables[0], tables[1]
    for index in range(len(rows)):
        row = rows[index]
        status = statuses[row]
        _copy(saved[row], words, saved.shape[1])
        _run(game, status, listed, actions[row], max_moves, record[row])
        _copy(words, saved[row], saved.shape[1])

        to_act, agent, status.asks = status.to_act, status.agent, game.asks
        viewer = to_act if status.task == MOVE else agent
        status.waiting = status.order[viewer]
        for seat in range(SEATS):
            status.scores[seat] = game.scores[seat]
        status.offsets = offsets_to_ask(game, viewer)
        status.ranks = game.ranks[viewer] if viewer == to_act else 0
        write_mask(game, status.offsets, status.ranks, masks[row])
        write_observation(game, viewer, to_act, with_odds[status.waiting], observations[row])
        if viewer == agent:
            books = game.scores[agent] - status.paid if status.begun else 0
            status.paid += books
            rewards[row] = book_reward * books + (_outcome(game, agent) if to_act < 0 else 0.0)
            terminated[row], truncated[row] = to_act < 0, to_act >= 0 and status.task == DEAL
    return -1

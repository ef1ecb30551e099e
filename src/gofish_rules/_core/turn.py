"""`apply`, and the steps that lead from one decision to the next."""

from collections.abc import Iterable

from gofish_rules._core.asks import standard_asks
from gofish_rules._core.dispatch import LEGALITY
from gofish_rules._core.legality import legal_actions, vet_action
from gofish_rules._core.log import Log
from gofish_rules._core.state import State
from gofish_rules._core.table import Table
from gofish_rules._core.workings import MAX_EVENTS, shared
from gofish_rules._values import events
from gofish_rules._values.actions import Action, Ask
from gofish_rules._values.errors import IllegalAction, PluginError, RulesError, safe_repr


def apply(state: State, action: Action) -> State:
    """Return the state that follows an action. The given state is never changed.

    Raises:
        IllegalAction: If the action is illegal or malformed.
        PluginError: If a house rule is broken.
    """
    if not isinstance(state, State):
        raise RulesError(f"apply takes a State and then an action, not {safe_repr(state)}.")
    for legal in state.legal_actions:
        if legal is action:
            break
    else:
        verdict = vet_action(state.view(state.to_act), action)
        if isinstance(verdict, IllegalAction):
            raise verdict
        action = verdict

    table = Table(state, state.move + 1)
    hooks = table._hooks
    if type(action) is Ask:
        asked = shared(events.Asked, action.player, action.target, action.rank, action.suit)
        table._tell(asked)
        hooks.answer(table, action)
    else:
        hooks.perform[hooks.owners[type(action)]](table, action)
    return settle(table, action)


def settle(table: Table, action: Action | None) -> State:
    """Lay books, let rules react, test for the end, and refill or skip until someone must act."""
    hooks, journal, hands = table._hooks, table._events, table._hands
    heard = 0
    while len(journal) <= MAX_EVENTS:
        if table._ripe or hooks.holds_books:
            table._lay_books()
        if hooks.react and heard < len(journal):
            for react in hooks.react.values():
                react(table, journal[heard])
            heard += 1
            continue
        seat = table._turn
        if (hooks.ending or not hands[seat]) and (winners := _winners(table)):
            table._decisions = ()
            table._tell(events.Ended(winners, table.scores))
            return _freeze(table, action, None, winners)
        if table._decisions:
            return _put_decision(table, action)

        if table._turn_is_new and (hands[seat] or table._pond):
            table._turn_is_new = False
            table._tell(shared(events.TurnBegan, seat))
            if hooks.react:
                continue
        if not hands[seat] and table._pond and (count := hooks.refill_size(table, seat)):
            table._draw(events.Refilled, seat, count)
            continue
        if hands[seat] and hooks.asks_are_standard:  # there is no hook to build a view for
            return _freeze(table, action, seat, (), standard_asks(seat, hands))
        if hands[seat] or hooks.has_own_moves:
            state = with_legal_actions(_freeze(table, action, seat))
            if state.legal_actions:
                return state
        table._tell(shared(events.SatOut, seat))
        table.pass_turn()

    suspects = hooks.blame(*LEGALITY, "gofish_refill_size", "gofish_perform", "gofish_react")
    raise PluginError(
        f"The game never reached a decision: it isn't over, yet no player gets a legal action. "
        f"See {suspects}."
    )


def with_legal_actions(state: State) -> State:
    """Complete a state that nobody has seen yet, whose actor's view gives its legal actions."""
    state.__dict__["legal_actions"] = legal_actions(state.view(state.to_act))
    return state


def _put_decision(table: Table, action: Action | None) -> State:
    decision = table._decisions[0]
    state = with_legal_actions(_freeze(table, action, decision.player))
    if not state.legal_actions:
        suspects = table._hooks.blame("gofish_choices", "gofish_objection")
        raise PluginError(f"Every answer to {decision} is objected to. See {suspects}.")
    return state


def _winners(table: Table) -> tuple[int, ...]:
    """Return the winners if the game is over, and otherwise nothing."""
    over = not table._pond and not any(table._hands)
    named: list[int] = []
    for ending in table._hooks.ending.values():
        if answer := ending(table):
            over = True
            named += answer if isinstance(answer, tuple) else ()
    return _with_partners(table, named or table._hooks.winners(table)) if over else ()


def _with_partners(table: Table, seats: Iterable[int]) -> tuple[int, ...]:
    winning = {table.teams[seat] for seat in seats}
    return tuple(seat for seat, team in enumerate(table.teams) if team in winning)


def _freeze(
    table: Table,
    action: Action | None,
    to_act: int | None,
    winners: tuple[int, ...] = (),
    asks: tuple[Ask, ...] = (),
) -> State:
    before = table._state
    record = before._record
    rescore = table._books is not before.books or table._hooks.bonus or action is None
    return State(
        before.rules,
        tuple(table._hands),
        table._pond,
        table._books,
        table._out_of_play,
        table.scores if rescore else before.scores,
        table._turn,
        to_act,
        winners,
        table._move,
        asks,
        table._decisions,
        table._notes,
        table._turn_is_new,
        Log((before._public, tuple(table._public))),
        tuple(table._private),
        record if record is None or action is None else Log((record, action)),
        before._seed,
        table._rolls,
    )

"""What the environments on the engine pay."""

from gofish_rules import State


def outcome(state: State, seat: int) -> float:
    """Return a seat's share of the win, less par, or 0 if the game isn't over."""
    if not state.is_over:
        return 0.0
    share = 1 / len(state.winners) if seat in state.winners else 0.0
    return share - 1 / len(state.hands)


def books_of(state: State, seat: int) -> int:
    """Return how many books a seat has."""
    return sum(book.owner == seat for book in state.books)

"""What the environments on the engine pay for a game, and show of it."""

from collections.abc import Sequence

from gofish_rules import RulesError, State
from gofish_rules._values.errors import safe_repr
from gofish_rules.text import Narrator


def outcome(state: State, seat: int) -> float:
    """Return a seat's share of the win, less par, or 0 if the game isn't over."""
    if not state.is_over:
        return 0.0
    share = 1 / len(state.winners) if seat in state.winners else 0.0
    return share - 1 / len(state.hands)


def books_of(state: State, seat: int) -> int:
    """Return how many books a seat has."""
    return sum(book.owner == seat for book in state.books)


RENDER_MODES = ["ansi", "human"]


def checked_render_mode(mode: str | None) -> str | None:
    """Check a render mode."""
    if mode not in (None, *RENDER_MODES):
        raise RulesError(f"render_mode is 'ansi', 'human' or None, not {safe_repr(mode)}.")
    return mode


def render(state: State, names: Sequence[str], since: int, mode: str | None) -> str | None:
    """Print or return what happened after a move number, or in the deal for -1, and the counts."""
    view = state.view(None)
    narrator = Narrator(view, names)
    news = view.since(since) if since >= 0 else view.events
    text = (
        f"{' '.join(map(narrator.say, news or ()))}\n"
        f"Cards {list(view.hand_sizes)}, scores {list(view.scores)}, pond {view.pond_size}"
    )
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None

"""A game as a spectator's text."""

from collections.abc import Sequence

from gofish_rules import RulesError, State
from gofish_rules._values.errors import safe_repr
from gofish_rules.text import Narrator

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

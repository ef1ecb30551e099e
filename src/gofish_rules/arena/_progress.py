"""The progress bar."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(games: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    """Give a function that counts games. It draws only if wanted, and only on a terminal."""
    if not wanted or sys.stderr is None or not sys.stderr.isatty():
        yield lambda games: None
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # tqdm would leave a thread running

    Bar.set_lock(threading.RLock())  # its own lock would fix multiprocessing's start method
    with Bar(total=games, unit="game", leave=False, miniters=1) as bar:
        yield bar.update

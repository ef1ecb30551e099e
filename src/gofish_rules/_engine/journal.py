"""The events of one action, each given its audience as it is written."""

from collections.abc import Collection

from gofish_rules._engine.log import Log
from gofish_rules._engine.view import Seen
from gofish_rules._values.events import Event


class Journal(list[Event]):
    """What really happened. Append a public event; `confide` one that only some seats see."""

    secrets: tuple[tuple[int, Collection[int], Event | None], ...] = ()

    def confide(self, event: Event, seats: Collection[int], others_see: Event | None) -> None:
        """Write an event for these seats alone. The others see its stand-in, or nothing."""
        self.secrets += ((len(self), seats, others_see),)
        self.append(event)

    def extend_logs(self, logs: tuple[Seen, ...]) -> tuple[Seen, ...]:
        """Add an entry to each audience's log: the seats' in order, then the spectators'."""
        if not self.secrets:
            public = tuple(self)
            return tuple([Log((log, public)) for log in logs])
        extended = []
        for audience, log in enumerate(logs):
            seen = self[:]
            for index, seats, others_see in reversed(self.secrets):
                if audience in seats:
                    continue
                if others_see is None:
                    del seen[index]
                else:
                    seen[index] = others_see
            extended.append(Log((log, tuple(seen))))
        return tuple(extended)

"""The house rule, with its actions, decisions and event."""

import attrs

from gofish_bluff.words import WORDS
from gofish_rules import Action, Ask, Decision, Event, Table, Variant, View, hookimpl, whole_number
from gofish_rules.events import Refused
from gofish_rules.knowledge import Knowledge


@attrs.frozen
class Reply(Decision):
    words = "{player:Who} may tell the truth, or say go fish."
    ask: Ask


@attrs.frozen
class Doubt(Decision):
    words = "{player:Who} may accept that answer, or challenge it."
    ask: Ask


@attrs.frozen
class HandOver(Action):
    words = "Hand over"


@attrs.frozen
class Deny(Action):
    words = "Say go fish"


@attrs.frozen
class Accept(Action):
    words = "Accept"


@attrs.frozen
class Challenge(Action):
    words = "Challenge"


@attrs.frozen
class Challenged(Event):
    words = "{player:Who} {player:challenge|challenges} {target:whom}."
    player: int
    target: int


@attrs.frozen
class Caught(Event):
    words = "{player:Who} lied!"
    player: int


@attrs.frozen
class Penalty(Event):
    words = "For lying, {player:who} {player:lose|loses} one more card, picked blind."
    player: int


@attrs.frozen
class Cleared(Event):
    words = "{player:Who} told the truth."
    player: int


@attrs.frozen
class Fined(Event):
    words = (
        "The wrong challenge costs {player:whom} {points} {points:plural one=point|other=points}."
    )
    player: int
    points: int


@attrs.frozen
class Bluff(Variant):
    """An asked player may lie, and the asker may challenge.

    Attributes:
        fine: How many points a wrong challenge costs.
    """

    name = "bluff"
    fine: int = attrs.field(default=1, validator=whole_number(0))

    def describe(self) -> str:
        return (
            'You may say "Go fish!" even if you have the cards. The asker may challenge you.\n'
            "A liar who is caught hands them over, and one more card picked blind. "
            f"A wrong challenge takes {self.fine} off the challenger's score.\n"
            "A player who has left can't be challenged. If they leave before they answer, "
            "ask again."
        )

    @hookimpl
    def gofish_types(self) -> list[type]:
        actions = [HandOver, Deny, Accept, Challenge]
        return [Reply, Doubt, *actions, Challenged, Caught, Penalty, Cleared, Fined]

    @hookimpl
    def gofish_unproven(self) -> list[str]:
        return ["refusals"]  # so bots doubt a refusal, and the narrator tells it as a claim

    @hookimpl
    def gofish_conflict(self, other: Variant) -> str | None:
        return "A challenge is between two players." if other.name == "ask-everyone" else None

    @hookimpl
    def gofish_answer(self, table: Table, ask: Ask) -> None:
        # Even a player with nothing to hide decides, or the pause would give a liar away.
        table.decide(Reply(ask.target, ask))

    @hookimpl
    def gofish_choices(self, view: View, decision: Reply | Doubt) -> list[Action]:
        me = decision.player
        if isinstance(decision, Doubt):
            has_left = decision.ask.target in view.left  # and took the proof with them
            return [Accept(me)] if has_left else [Accept(me), Challenge(me)]
        return [HandOver(me), Deny(me)] if any(map(decision.ask.matches, view.hand)) else [Deny(me)]

    @hookimpl
    def gofish_perform(self, table: Table, action: Action) -> None:
        ask = table.decision.ask
        match action:
            case HandOver():
                table.conclude(ask, hit=table.answer(ask))
            case Deny():
                table.announce(Refused(ask.target, ask.rank, ask.suit))
                table.decide(Doubt(ask.player, ask))
            case Accept():
                table.conclude(ask, hit=False)
            case Challenge():
                self._challenge(table, ask)

    @hookimpl
    def gofish_bonus(self, table: Table, seat: int) -> int:
        return -self.fine * table.recall("bluff.wrong", ()).count(seat)

    @hookimpl
    def gofish_words(self, language: str) -> dict[str, str] | None:
        return WORDS.get(language)

    @hookimpl
    def gofish_rewards(self) -> dict[str, float]:
        return {}  # fines aside, books still win

    @hookimpl
    def gofish_advice(self, view: View) -> dict[Action, float]:
        match view.decision:
            case Reply(me, ask) if me == view.seat:  # lie, unless the table knows better
                return {Deny(me): -1 if Knowledge(view).told(ask.rank) else 1}
            case Doubt(me, ask) if me == view.seat:  # challenge, if a fine is unlikely
                chance = Knowledge(view).chance(ask.target, ask.rank, ask.suit)
                return {Challenge(me): chance - 0.8 if self.fine else 1}
        return {}

    def _challenge(self, table: Table, ask: Ask) -> None:
        """Players see events, and never actions or notes. So announce each outcome, and why."""
        table.announce(Challenged(ask.player, ask.target))
        lied = any(map(ask.matches, table.hands[ask.target]))
        if lied:
            table.announce(Caught(ask.target))
            table.answer(ask)
            if penalty := table.shuffled(table.hands[ask.target])[:1]:
                table.announce(Penalty(ask.target))
                table.give(ask.target, ask.player, penalty, face_up=False)
        else:
            table.announce(Cleared(ask.target))
            table.remember("bluff.wrong", (*table.recall("bluff.wrong", ()), ask.player))
            if self.fine:
                table.announce(Fined(ask.player, self.fine))
        table.conclude(ask, hit=lied)

"""Every word that the narrator says or understands."""

from collections.abc import Mapping
from types import MappingProxyType

_RANKS = {
    "A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven",
    "8": "eight", "9": "nine", "10": "ten", "J": "jack", "Q": "queen", "K": "king",
    "Joker": "joker",
}  # fmt: skip
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

ENGLISH: Mapping[str, str] = MappingProxyType(
    {
        # Events, by kind
        "began": "A game of {players} players begins.",
        "dealt": "{destination:Who} {destination:are|is} dealt {cards:cards}.",
        "dealt.hidden": "{destination:Who} {destination:are|is} dealt {count:count}.",
        "turn-began": "It is {player:whose} turn.",
        "sat-out": "{player:Who} {player:sit|sits} out.",
        "asked": "{player:Who} {player:ask|asks} {target:whom} for {rank:ranks}.",
        "asked.exact": "{player:Who} {player:ask|asks} {target:whom} for {card:card}.",
        "refused": "{player:Who} {player:have|has} no {rank:ranks}.",
        "refused.exact": "{player:Who} {player:don't|doesn't} have {card:card}.",
        "missed": "Go fish!",
        "gave": "{source:Who} {source:give|gives} {destination:whom} {cards:cards}.",
        "gave.hidden": "{source:Who} {source:give|gives} {destination:whom} {count:count}.",
        "drew": "{destination:Who} {destination:draw|draws} {cards:cards}.",
        "drew.hidden": "{destination:Who} {destination:draw|draws} {count:count}.",
        "refilled": "Out of cards, {destination:who} {destination:draw|draws} {cards:cards}.",
        "refilled.hidden": "Out of cards, {destination:who} {destination:draw|draws} "
        "{count:count}.",
        "showed-catch": "A lucky fish! {source:Who} {source:show|shows} {cards:cards}.",
        "showed": "{source:Who} {source:show|shows} {cards:cards}.",
        "showed.hidden": "{source:Who} {source:show|shows} {count:count} in private.",
        "showed.pond": "A look into the pond shows {cards:cards}.",
        "showed.pond.hidden": "Someone gets a private look at {count:count} in the pond.",
        "booked": "{source:Who} {source:lay|lays} down a book of {rank:ranks}.",
        "put-back": "{source:Who} {source:put|puts} {cards:cards} under the pond.",
        "put-back.hidden": "{source:Who} {source:put|puts} {count:count} under the pond.",
        "removed": "{source:Who} {source:put|puts} {cards:cards} out of play.",
        "left": "{player:Who} {player:leave|leaves} the game.",
        "gave-book": "{source:Who} {source:give|gives} {destination:whom} a book of {rank:ranks}.",
        "shuffled": "The pond is shuffled.",
        "ended": "{winner:Who} {winner:win|wins}, with a score of {score}.",
        "ended.shared": "The win is shared by {winners:seats}, with a score of {score}.",
        # Actions
        "ask": "Ask {target:whom} for {rank:ranks}",
        "ask.exact": "Ask {target:whom} for {card:card}",
        # Hints, by reason
        "hint.only": "{action}: it is your only move.",
        "hint.certain": "{action}: you know that it will be a hit.",
        "hint.certain-book": "{action}: you know that it will complete your book.",
        "hint.book": "{action}: the chance of completing your book is about {book:.0%}.",
        "hint.likely": "{action}: the chance of a hit is about {hit:.0%}.",
        "hint.quiet": "{action}: the chance of a hit is about {hit:.0%}, and the others already "
        "know that you hold that rank.",
        "hint.fish": "{action}: it will miss, and you get to draw from the pond.",
        "hint.other": "{action}: nothing that you know favours another move.",
        # A view
        "hand": "You hold {cards:cards}.",
        "hand.empty": "You have no cards.",
        "seat": "{player:Who} {player:have|has} {count:count} and a score of {score}.",
        "pond-size": "The pond has {count:count}.",
        # People
        "player": "Player {number}",
        "Who.you": "You",
        "who.you": "you",
        "whom.you": "you",
        "whose.you": "your",
        "whose": "{name}'s",
        "everyone": "everyone",
        # Cards
        **{f"rank.{rank}": name for rank, name in _RANKS.items()},
        **{f"suit.{suit}": name for suit, name in _SUITS.items()},
        "plural": "{name}s",
        "plural.-s": "{name}",
        **{f"plural.-{ending}": "{name}es" for ending in ("x", "sh", "ch", "ss")},
        "card": "the {rank} of {suit}",
        "card.Joker": "the {suit} {rank}",
        "card.custom": "the {suit} {rank}",
        "card.title": "{suit} {rank}",
        "count.one": "a card",
        "count": "{count} cards",
        "list": "{first} and {last}",
        # What people type: alternatives with | between them
        "typed.filler": "ask|for|from|of|the|a|an|any|do|you|have|got|give|me|your|please|"
        "hey|hi|can|could|may|i|some",
        "typed.everyone": "everyone|everybody|anyone|anybody|all",
        "typed.player": "{number}|p{number}|player{number}",
        "typed.rank.10": "t",
        "typed.suit.C": "club|♣",
        "typed.suit.D": "diamond|♦",
        "typed.suit.H": "heart|♥",
        "typed.suit.S": "spade|♠",
        "typed.unreadable": "I can't read {text}. Try something like: {example}.",
        "typed.idle": "I can't read {text}.",
        "typed.ambiguous": "That could mean more than one thing: {choices}. Say which.",
    }
)
"""The default table of words. To translate, pass `Narrator` a table with the same keys."""

"""The English table of words."""

from collections.abc import Mapping
from types import MappingProxyType

from gofish_rules.text._english_rules import ERRORS, RULES
from gofish_rules.text._english_typed import TYPED

_RANKS = {
    "A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven",
    "8": "eight", "9": "nine", "10": "ten", "J": "jack", "Q": "queen", "K": "king",
    "Joker": "joker",
}  # fmt: skip
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

_UNCHANGED = "aircraft bison cod deer elk moose reindeer salmon sheep shrimp squid swine trout"
_IRREGULAR = {
    **{noun: noun for noun in _UNCHANGED.split()},
    "mouse": "mice", "dormouse": "dormice", "louse": "lice", "goose": "geese", "ox": "oxen",
    "child": "children", "person": "people", "man": "men", "foot": "feet", "tooth": "teeth",
    "die": "dice", "elf": "elves", "dwarf": "dwarves", "calf": "calves", "half": "halves",
    "leaf": "leaves", "loaf": "loaves", "scarf": "scarves", "thief": "thieves", "hoof": "hooves",
    "shelf": "shelves", "knife": "knives", "life": "lives", "cactus": "cacti", "fungus": "fungi",
    "potato": "potatoes", "tomato": "tomatoes", "hero": "heroes", "superhero": "superheroes",
    "volcano": "volcanoes", "mosquito": "mosquitoes", "buffalo": "buffaloes", "echo": "echoes",
    "domino": "dominoes", "quiz": "quizzes", "iris": "irises", "ibis": "ibises",
    "rhinoceros": "rhinoceroses", "monarch": "monarchs", "stomach": "stomachs", "y": "ys",
    "human": "humans", "caiman": "caimans", "german": "germans", "roman": "romans",
    "shaman": "shamans", "talisman": "talismans",
}  # fmt: skip
SPELLING = {
    **{f"ranks.{noun}": plural for noun, plural in _IRREGULAR.items()},
    "plural.-y": "{stem}ies",
    **{f"plural.-{vowel}y": "{name}s" for vowel in "aeou"},
    "plural.-us": "{name}es",
    "plural.-z": "{name}es",
    "plural.-fish": "{name}",
    "plural.-man": "{stem}men",
    "plural.-wolf": "{stem}wolves",
    "plural.-wife": "{stem}wives",
    "ranks.wolf": "wolves",
    "ranks.fish": "fish",
    # A family's name is often a plural already.
    **{f"ranks.{plural}": plural for plural in ("mice", "geese", "children", "people", "men")},
}
"""English plurals, beyond adding -s or -es."""


class _Table(dict[str, str]):
    """A dict with a short repr, as `help` shows a default argument's. `print` shows it all."""

    def __repr__(self) -> str:
        return "<the English table>"

    def __str__(self) -> str:
        return str(dict(self))


_ENTRIES = {
    "language.name": "English",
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
    "moved": "Some cards change place.",
    "gave": "{source:Who} {source:give|gives} {destination:whom} {cards:cards}.",
    "gave.hidden": "{source:Who} {source:give|gives} {destination:whom} {count:count}.",
    "drew": "{destination:Who} {destination:draw|draws} {cards:cards}.",
    "drew.hidden": "{destination:Who} {destination:draw|draws} {count:count}.",
    "refilled": "Out of cards, {destination:who} {destination:draw|draws} {cards:cards}.",
    "refilled.hidden": "Out of cards, {destination:who} {destination:draw|draws} {count:count}.",
    "showed-catch": "A lucky fish! {source:Who} {source:show|shows} {cards:cards}.",
    "showed": "{source:Who} {source:show|shows} {cards:cards}.",
    "showed.hidden": "{source:Who} {source:show|shows} {count:count} in private.",
    "showed.pond": "A look into the pond shows {cards:cards}.",
    "showed.pond.hidden": "Someone gets a private look at {count:count} in the pond.",
    "booked": "{source:Who} {source:lay|lays} down a book of {rank:ranks}.",
    "booked.mixed": "{source:Who} {source:lay|lays} down a book of {rank:ranks}: {cards:cards}.",
    "put-back": "{source:Who} {source:put|puts} {cards:cards} under the pond.",
    "put-back.hidden": "{source:Who} {source:put|puts} {count:count} under the pond.",
    "removed": "{source:Who} {source:put|puts} {cards:cards} out of play.",
    "left": "{player:Who} {player:leave|leaves} the game.",
    "gave-book": "{source:Who} {source:give|gives} {destination:whom} a book of {rank:ranks}.",
    "shuffled": "The pond is shuffled.",
    "ended": "{winner:Who} {winner:win|wins}, with a score of {score}.",
    "ended.shared": "The win is shared by {winners:seats}, with a score of {score}.",
    # Why a game ended, said before who won
    "why.no-books": "No more books can be made.",
    "why.others-left": "The other players have left.",
    "why.rule": "The house rule {rule} ends the game.",
    "why.rule.early-finish": "A hand or the pond is empty, so the game ends.",
    "why.rule.first-out": "A player has laid down their last cards, so the game ends.",
    "why.rule.stalemate": "No book has been laid for too long, so the game ends.",
    # Actions
    "ask": "Ask {target:whom} for {rank:ranks}",
    "ask.exact": "Ask {target:whom} for {card:card}",
    "leave": "Leave the game",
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
    "hint.advised": "{action}: the house rules favour it.",
    "hint.reward": "{action}: it best suits the way that this game is won.",
    "hint.proof.asked": "{player:Who} asked for {rank:ranks}.",
    "hint.proof.got": "{player:Who} got {card:card} from {source:whom}.",
    "hint.proof.showed": "{player:Who} showed {card:card}.",
    "hint.proof.refused": "{player:Who} had no {rank:ranks}.",
    "hint.proof.refused.exact": "{player:Who} didn't have {card:card}.",
    "hint.proof.gave": "{player:Who} gave away {card:card}.",
    "hint.proof.counted": "Counting the cards proves it.",
    "hint.instead.secret": "Asking {target:whom} for {rank:ranks} is a sure hit, but waiting "
    "keeps it secret that you hold them.",
    "hint.instead.book": "Asking {target:whom} for {rank:ranks} is a sure hit, but it is less "
    "likely to make a book.",
    "hint.instead.reward": "Asking {target:whom} for {rank:ranks} is a sure hit, but those "
    "cards wouldn't help you to win.",
    "hint.instead.advised": "Asking {target:whom} for {rank:ranks} is a sure hit, but the "
    "house rules rate it lower.",
    # A view
    "hand": "You hold {cards:cards}.",
    "hand.empty": "You have no cards.",
    "seat": "{player:Who} {player:have|has} {count:count} and a score of {score}.",
    "seat.left": "{player:Who} {player:have|has} left, with a score of {score}.",
    "pond-size": "The pond has {count:count}.",
    # `gofish play`
    "play.rules": "Rules: {rules}",
    "play.help.ask": "To ask, type a rank: 7, kings, q. With more opponents, add a number or "
    "a name: 2 q.",
    "play.help.commands": "The commands are hint, moves, table, rules, undo, save, quit, "
    "leave and help.",
    "play.help.leave": "quit saves the game for later. leave gives up your seat for good.",
    "play.you": "you",
    "play.human": "human",
    "play.team": "team {number}",
    "play.cards": "cards {count}",
    "play.left": "has left",
    "play.score": "score {score}",
    "play.books": "books: {books}",
    "play.books.none": "books: none",
    "play.book": "{rank}",
    "play.pond": "Pond: {count}",
    "play.hand": "Your hand:",
    "play.hand.empty": "empty",
    "play.card": "{card}",
    "play.more-moves": "Type moves for the other {count}.",
    "play.choose": "Choose from #1 to #{count}.",
    "play.interrupt": "You may act out of turn. Choose a move, or press Enter to go on.",
    "play.pass": "Pass the keyboard to {player:whom}, then press Enter.",
    "play.undone": "{player:Who} {player:take|takes} back a move.",
    "play.nothing-to-undo": "There is no move to take back.",
    "play.stuck": "The bots are stuck after {count} moves, so the game is unfinished.",
    "play.saved": "Saved in {path}.",
    "play.saved.resume": "Saved. To go on: {command}",
    "play.cant-save": "Can't save in {path}: {reason}.",
    "play.changed": "Another program has written {path}, so it is left alone.",
    "play.saving-in": "This game is being saved in {path}.",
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
    **SPELLING,
    "card": "the {rank} of {suit}",
    "card.Joker": "the {suit} {rank}",
    "card.custom": "the {suit} {rank}",
    "card.title": "{suit} {rank}",
    "card.code": "{rank}{suit}",
    "card.member": "{suit} ({rank})",
    "name-of-rank": "{rank:rank}",
    "name-of-book": "{rank:ranks}",
    "name-of-suit": "{suit:suit}",
    "count.one": "a card",
    "count": "{count} cards",
    "quote": "'{text}'",
    "list": "{first} and {last}",
    "list.either": "{first} or {last}",
    # What people type, and the replies when it is no move
    **TYPED,
    "typed.unreadable": "I can't read {text}. Try something like: {example}.",
    "typed.idle": "I can't read {text}.",
    "typed.ambiguous": "That could mean more than one thing: {choices}. Say which.",
    "unclear.no-rank": "It names no rank.",
    "unclear.unknown-rank": "I know no rank called {text}.",
    "unclear.question-mark": "If it is a question, end it with a question mark.",
    "unclear.several-ranks": "It names more than one rank.",
    "unclear.several-players": "It names more than one player.",
    "unclear.quantity": "The number could be a player, or how many cards.",
    "unclear.word": "I don't expect the word {text} in an ask.",
    "unclear.remark": "It sounds like a remark, or an unfinished ask.",
    **ERRORS,
    **RULES,
}

ENGLISH: Mapping[str, str] = MappingProxyType(_Table(_ENTRIES))
"""The default table of words. To translate, pass `Narrator` a table with the same keys."""

"""The house rules that ship with the library, each on the hooks that any plugin gets."""

from gofish_rules.variants.asking import (
    AskEveryone,
    AskLeft,
    ExactCard,
    GiveOne,
    LuckyFish,
    RefuserNext,
)
from gofish_rules.variants.books import Pairs, RankScores, Threes
from gofish_rules.variants.dealing import BigTable, HandSize, Refill, Teams
from gofish_rules.variants.decks import CustomDeck, Families, Jokers, WildJokers
from gofish_rules.variants.endings import EarlyFinish, FirstOut, Stalemate

__all__ = [
    "AskEveryone",
    "AskLeft",
    "BigTable",
    "CustomDeck",
    "EarlyFinish",
    "ExactCard",
    "Families",
    "FirstOut",
    "GiveOne",
    "HandSize",
    "Jokers",
    "LuckyFish",
    "Pairs",
    "RankScores",
    "Refill",
    "RefuserNext",
    "Stalemate",
    "Teams",
    "Threes",
    "WildJokers",
]

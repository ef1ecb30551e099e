"""The house rules that ship with the library, each on the hooks that any plugin gets."""

from gofish_rules.variants.ask_everyone import AskEveryone
from gofish_rules.variants.ask_left import AskLeft
from gofish_rules.variants.big_table import BigTable
from gofish_rules.variants.custom_deck import CustomDeck
from gofish_rules.variants.early_finish import EarlyFinish
from gofish_rules.variants.exact_card import ExactCard
from gofish_rules.variants.families import Families
from gofish_rules.variants.first_out import FirstOut
from gofish_rules.variants.give_one import GiveOne
from gofish_rules.variants.hand_size import HandSize
from gofish_rules.variants.jokers import Jokers
from gofish_rules.variants.lucky_fish import LuckyFish
from gofish_rules.variants.pairs import Pairs
from gofish_rules.variants.rank_scores import RankScores
from gofish_rules.variants.refill import Refill
from gofish_rules.variants.refuser_next import RefuserNext
from gofish_rules.variants.stalemate import Stalemate
from gofish_rules.variants.teams import Teams
from gofish_rules.variants.threes import Threes
from gofish_rules.variants.wild_jokers import WildJokers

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

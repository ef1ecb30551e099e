"""From what people type to an action.

Text is read against the whole deck and table, and only then against what is legal. So a slip of
the finger gets an error, never some other move that happens to be allowed.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from gofish_rules._core.legality import require_turn, vet_action
from gofish_rules._core.view import View
from gofish_rules._values.actions import EVERYONE, Action, Ask, Target
from gofish_rules._values.errors import IllegalAction, safe_repr
from gofish_rules.text._vocabulary import Vocabulary

_MAX_LENGTH = 500
Words = tuple[str, ...]


class _Reading(NamedTuple):
    target: Target | None = None
    rank: str | None = None
    suit: str | None = None


def parse(text: str, view: View, vocabulary: Vocabulary, say: Callable[[Action], str]) -> Action:
    """Return the one legal action that the text can mean."""
    spelt = {action: say(action) for action in view.legal_actions}
    meanings: list[Action] = []
    if isinstance(text, str) and len(text) <= _MAX_LENGTH:
        typed = _words(text)
        meanings = [action for action in spelt if spelt[action] == text.strip()]
        meanings = meanings or [
            *_asks(typed, view, vocabulary),
            *_other_actions(typed, {a: _words(s) for a, s in spelt.items() if type(a) is not Ask}),
        ]
    if not meanings:
        key = "typed.unreadable" if spelt else "typed.idle"
        example = next(iter(spelt.values()), "")
        raise IllegalAction(
            "unreadable", vocabulary.phrase(key, text=safe_repr(text), example=example)
        )
    require_turn(view)
    if len(meanings) > 1:
        choices = "; ".join([*map(say, meanings[:5]), *["..."] * (len(meanings) > 5)])
        raise IllegalAction("ambiguous", vocabulary.phrase("typed.ambiguous", choices=choices))
    verdict = vet_action(view, meanings[0])
    if isinstance(verdict, IllegalAction):
        raise verdict
    return verdict


def _words(text: str) -> Words:
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(r"['\u2019\ufe0f]", "", text)
    return tuple(re.findall(r"[^\s,.?!:;\"()@]+", re.sub(r"(?<=\w)-(?=\w)", " ", text)))


def _other_actions(typed: Words, spelt: dict[Action, Words]) -> list[Action]:
    """Match a plugin's actions: the whole phrase, or its first word and any others in order."""

    def abridges(phrase: Words) -> bool:
        rest = iter(phrase)
        return typed[:1] == phrase[:1] and all(word in rest for word in typed)

    whole = [action for action, phrase in spelt.items() if typed == phrase]
    return whole or [action for action, phrase in spelt.items() if typed and abridges(phrase)]


def _asks(typed: Words, view: View, vocabulary: Vocabulary) -> list[Ask]:
    legal = [action for action in view.legal_actions if isinstance(action, Ask)]
    readings = _readings(typed, _lexicon(view, vocabulary))
    if not any(ask.suit for ask in legal):
        readings = [reading._replace(suit=None) for reading in readings]
    elif all(ask.suit for ask in legal):  # 7s is then the seven of spades
        exact = {reading._replace(suit=None) for reading in readings if reading.suit}
        readings = [reading for reading in readings if reading not in exact]

    asks: list[Ask] = []
    for target, rank, suit in readings:
        if rank is None:
            continue
        fitting = [a for a in legal if a.rank == rank and target in (None, a.target)]
        fitting = [a for a in fitting if a.suit == suit] or [a for a in fitting if suit is None]
        anyone = legal[0].target if legal else EVERYONE
        asks += fitting or [Ask(view.seat or 0, anyone if target is None else target, rank, suit)]
    return list(dict.fromkeys(asks))


def _readings(typed: Words, lexicon: dict[Words, list[_Reading]]) -> list[_Reading]:
    """Find every way to cover the words with phrases that don't say one thing twice."""
    reached: list[dict[_Reading, None]] = [{_Reading(): None}, *({} for _ in typed)]
    for start in range(len(typed)):
        for end in range(start + 1, len(typed) + 1):
            phrases = lexicon.get(typed[start:end], [])
            if end == len(typed):  # a last "a" is the ace, not the article
                phrases = [phrase for phrase in phrases if phrase != _Reading()] or phrases
            for phrase in phrases:
                for so_far in reached[start]:
                    pairs = list(zip(so_far, phrase, strict=True))
                    if all(None in pair for pair in pairs):
                        reached[end][_Reading._make(b if a is None else a for a, b in pairs)] = None
    return list(reached[-1])


def _lexicon(view: View, vocabulary: Vocabulary) -> dict[Words, list[_Reading]]:
    lexicon: dict[Words, list[_Reading]] = defaultdict(list)

    def add(reading: _Reading, phrases: Iterable[str]) -> None:
        for phrase in {_words(phrase) for phrase in phrases} - {()}:
            lexicon[phrase].append(reading)

    def typed(key: str) -> list[str]:
        return [word for word in vocabulary.words.get(f"typed.{key}", "").split("|") if word]

    add(_Reading(), typed("filler"))
    add(_Reading(target=EVERYONE), [vocabulary.words["everyone"], *typed("everyone")])
    for seat in range(len(view.hand_sizes)):
        forms = [vocabulary.phrase(key, number=seat + 1) for key in ("player", "typed.player")]
        numbered = "|".join(forms).split("|")
        add(_Reading(target=seat), [vocabulary.name(seat), *numbered])

    short = {r: [r, *typed(f"rank.{r}") * vocabulary.usual_ranks] for r in view.rules.ranks}
    for rank, forms in short.items():
        plurals = [vocabulary.phrase("plural", name=form) for form in forms]
        add(
            _Reading(rank=rank), [*forms, *plurals, vocabulary.rank(rank), vocabulary.plurals[rank]]
        )
    suits = {
        card.suit: typed(f"suit.{card.suit}") * vocabulary.usual_suits for card in view.rules.deck
    }
    for suit, forms in suits.items():
        add(_Reading(suit=suit), [suit, vocabulary.suit(suit), *forms])
    for card in dict.fromkeys(view.rules.deck):
        letters = [form for form in (card.suit, *suits[card.suit]) if len(form) == 1]
        add(
            _Reading(None, card.rank, card.suit), [r + s for r in short[card.rank] for s in letters]
        )
    return lexicon

"""The English for refusals and for the rules text.

The engine writes these sentences itself, and a narrator repeats the engine's while an entry is
unchanged. The entries show a translator each key, with its fields.
"""

_ERRORS = {
    "game-over": "The game is over.",
    "not-your-turn": "It isn't your turn.",
    "unknown-action": "That isn't an action in this game.",
    "no-such-player": "There is no such player.",
    "not-now": "You can't do that now.",
    "you-left": "You have left the game.",
    "may-not-leave": "The rules don't let you leave now.",
    "no-such-seat": "There is no such seat at this table.",
    "target-is-you": "You can't ask yourself.",
    "ask-one-player": "Ask one player, not the whole table.",
    "ask-everyone": "In this game you ask the whole table, not one player.",
    "target-has-no-cards": "That player has no cards, so ask someone else.",
    "target-left": "That player has left the game.",
    "must-ask": "The rules don't let you ask that player now. Ask {seat:whom}.",
    "target-not-allowed": "The rules don't let you ask that player now.",
    "rank-not-text": "A rank is text, like '7'.",
    "no-such-rank": "There is no such rank in this game.",
    "rank-not-held": "You can only ask for a rank you hold, and you have no {rank:ranks}.",
    "suit-not-text": "A suit is text, like 'H'.",
    "name-no-suit": "Ask for a rank, without naming a suit.",
    "name-a-suit": "Ask for one exact card: name its suit too.",
    "wild-card": "A wild card can't be asked for.",
    "card-held": "You already hold that card.",
    "card-not-allowed": "The rules don't let you ask for that now.",
    # From action_from_dict
    "stale-move": "The game has moved on since then.",
    "not-your-seat": "You can only act for your own seat.",
    "not-an-object": "An action must be a small JSON object.",
    "bad-move-number": "A move is a whole number.",
    "unknown-type": "This game has no action of that type.",
    "bad-fields": "That action doesn't have the right fields.",
}

_STANDARD_LINES = {
    "max-players": "From {least} to {most} people can play.",
    "max-players.only": "Only {counts:either} people can play.",
    "max-players.none": "No number of people can play.",
    "deck": "Use a standard deck of 52 cards.",
    "wild-cards": "Wild cards can't be asked for, and a hand with nothing else counts as empty.",
    "deal": "Deal seven cards each to two or three players, and five each to more. "
    "The rest, face down, is the pond.",
    "book-size.rank": "A book is {size} cards of one rank.",
    "book-size.group": "A book is {size} cards of one group.",
    "book-size.other": "For {rank}, a book is {size} cards.",
    "lays-book": "Lay a book face up as soon as you hold it, even from the deal.",
    "leftovers": "A card that is left over goes out of play, face up, as soon as it is in a hand.",
    "targets": "On your turn, ask another player who has cards (or anyone, if nobody has).",
    "wants": "Ask for a rank that you hold.",
    "answer": "Answers must be true.",
    "hand-over": "A player who has what you ask for hands it all over.",
    "again-after-hit": "If you get cards that way, ask again.",
    "fish": 'If you get none, "Go fish!": draw the top card of the pond, if there is one.',
    "again-after-miss": "Being told to go fish ends your turn, whatever you draw.",
    "next-player": "When your turn ends, the player on your left goes next.",
    "refill-size": "If you are to ask and have no cards, draw one. "
    "If the pond is empty too, sit out.",
    "ending": "The game ends when no cards are left to play.",
    "ending.at-latest": "The game ends, at the latest, when no cards are left to play.",
    "ending.no-books": "The game ends when no more books can be made.",
    "ending.no-books.at-latest": "The game ends, at the latest, when no more books can be made.",
    "book-value": "Each book scores one point.",
    "book-value.other": "Any other book scores one point.",
    "winners": "The highest score wins.",
    "winners.unless-named": "Unless a rule above names the winner, the highest score wins.",
    "tie-break": "A tie is a shared win.",
    "tie-break.remaining": "Any tie that remains is a shared win.",
}

_HOUSE_RULES = {
    "ask-everyone": "On your turn, ask the whole table at once. Every other player answers.",
    "ask-left": "On your turn, ask the next player on your left who has cards. "
    "Once the pond is empty, ask anyone who has cards.",
    "big-table": "Up to ten people can play, if there are cards enough.",
    "custom-deck": "Use {packs:plural one=a deck|other={packs} decks} with the ranks "
    "{ranks:rank} in the suits {suits:suit}.",
    "early-finish": "The game stops as soon as any hand or the pond is empty, "
    "before anyone draws again.",
    "exact-card": "Ask for one exact card, by rank and suit, that you lack from a rank that "
    "you hold.",
    "families": "Use a deck of families, each of which is a rank: {members:groups}.",
    "first-out": "The first to empty their hand by laying a book, after the deal, wins at once.",
    "give-one": "A player who has what you ask for hands over just one card.",
    "hand-size": "{cards:plural all=Deal out the whole deck|other=Deal {cards:count} each}"
    "{two_players:plural none=|other= ({two_players} each for two players)}. "
    "{cards:plural all=Some players may get one card more. Any rest|other=The rest}, "
    "face down, is the pond.",
    "jokers": "Add two jokers, a red one and a black one.",
    "lucky-fish": "If you fish what you asked for, show it and ask again. "
    "Any other draw ends your turn.",
    "pairs": "Two cards of a rank make a book. Of three, lay two and keep one.",
    "rank-scores": "A book scores its face value: jack 11, queen 12, king 13, ace 15, joker 20."
    "{values:plural 0=|other= But these score as follows: }{values:groups}"
    "{values:plural 0=|other=.}",
    "refill": "If you are to ask and have no cards, draw {cards}, or what is left. "
    "If the pond is empty too, sit out.",
    "refuser-next": "When your turn ends, the player who told you to go fish goes next. "
    "While the pond lasts, a hand that empties draws at once, even out of turn.",
    "refuser-next.revision-1": "When your turn ends, the player who told you to go fish goes next.",
    "stalemate": "If the pond is empty and {asks} asks in a row lay no book, "
    "stop and score the game as it stands.",
    "teams": "Alternate seats make two teams, of two or more each. "
    "Partners share a score, win together, and may ask each other.",
    "threes": "Three cards of a rank make a book.",
    "wild-jokers": "Add two wild jokers. A joker completes a book that is one card short, at once.",
}

ERRORS = {f"error.{reason}": text for reason, text in _ERRORS.items()}
RULES = {
    **{f"rules.{topic}": text for topic, text in _STANDARD_LINES.items()},
    **{f"rule.{name}": text for name, text in _HOUSE_RULES.items()},
}

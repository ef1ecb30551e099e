"""A second phase, as one house rule: once all books are made, players win them from each other.

gofish play --plugin examples/winning_books.py --rules winning-books
"""

import attrs

import gofish_rules as gf


@attrs.frozen
class Guess(gf.Decision):
    words = "{player:Who} may name a book, and who has it."


@attrs.frozen
class Name(gf.Action):
    words = "Name {target:whom} as the owner of the {rank:ranks}"
    target: int
    rank: str


@attrs.frozen
class Named(gf.Event):
    words = "{player:Who} {player:name|names} {target:whom} as the owner of the {rank:ranks}."
    player: int
    target: int
    rank: str


@attrs.frozen
class WinningBooks(gf.Variant):
    """When the books are all made, each player in turn names a rank and its owner from memory.
    If they are right they take that book, and guess again. A rank can be won only once.
    """

    name = "winning-books"

    @gf.hookimpl
    def gofish_types(self):
        return [Guess, Name, Named]

    @gf.hookimpl
    def gofish_before_end(self, table):
        done, won = table.recall("winning-books.done", ()), table.recall("winning-books.won", ())
        for step in range(table.players):
            seat = (table.turn + step) % table.players
            can_win = any(book.owner != seat and book.rank not in won for book in table.books)
            if can_win and seat not in done and seat not in table.left:
                table.decide(Guess(seat))
                return

    @gf.hookimpl
    def gofish_choices(self, view):
        won = view.recall("winning-books.won", ())
        others = [seat for seat in range(len(view.hand_sizes)) if seat != view.seat]
        ranks = [rank for rank in view.rules.groups if rank not in won]
        return [Name(view.seat, seat, rank) for seat in others for rank in ranks]

    @gf.hookimpl
    def gofish_perform(self, table, action):
        table.announce(Named(action.player, action.target, action.rank))
        for book in table.books:
            if (book.owner, book.rank) == (action.target, action.rank):
                table.give_book(book, action.player)
                self._note(table, "winning-books.won", action.rank)
                return
        self._note(table, "winning-books.done", action.player)

    @gf.hookimpl
    def gofish_advice(self, view):
        owned = {(book.owner, book.rank) for book in view.books}
        guesses = [action for action in view.legal_actions if isinstance(action, Name)]
        return {guess: 1 for guess in guesses if (guess.target, guess.rank) in owned}

    @gf.hookimpl
    def gofish_rewards(self):
        return {}  # books still win

    def _note(self, table, key, value):
        table.remember(key, (*table.recall(key, ()), value))


if __name__ == "__main__":
    import random

    from gofish_rules.text import Narrator

    state, rng = gf.new_game(2, gf.Rules(WinningBooks()), seed=2), random.Random(2)
    narrator = Narrator(state.view(None))
    while not state.is_over:
        is_guess = state.view(None).decision is not None
        state = gf.apply(state, rng.choice(state.legal_actions))
        if is_guess:
            print(*map(narrator.say, state.view(None).latest))

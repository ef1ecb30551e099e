"""Laying books, and taking out the cards that are left over."""

from gofish_rules._core.draft import Draft
from gofish_rules._core.table import MAX_EVENTS, Table


def lay_all(draft: Draft, table: Table) -> None:
    """Lay every book that has formed and that no rule holds back."""
    if not draft.prepared.changes_books:
        _lay_whole_groups(draft, table)
        return
    books_before = None
    while len(draft.books) != books_before and draft.count_events() <= MAX_EVENTS:
        books_before = len(draft.books)  # one book can change a rule's answer about another
        draft.look_for_books()
        _lay_whole_groups(draft, table)
        for seat in range(len(draft.hands)):
            _lay_mixed_book(draft, table, seat)
        if draft.prepared.old_timing:
            break
    if draft.deck.removes_leftovers:
        _remove_leftovers(draft)


def _lay_whole_groups(draft: Draft, table: Table) -> None:
    for seat, group in draft.take_possible_books():
        cards, size = draft.deck.of_group(draft.hands[seat], group), draft.deck.book_sizes[group]
        while len(cards) >= size and seat not in draft.left:
            if draft.hooks.gofish_lays_book(table, seat, cards[:size]) is False:
                break
            draft.lay_book(seat, cards[:size], group)
            cards = cards[size:]


def _lay_mixed_book(draft: Draft, table: Table, seat: int) -> None:
    hooks = draft.hooks
    if not draft.hands[seat] or seat in draft.left:
        return
    for name, cards in (hooks.gofish_mixed_books(draft.rules, draft.hands[seat]) or {}).items():
        book = draft.deck.sort(cards)
        if hooks.gofish_lays_book(table, seat, book) is not False:
            draft.lay_book(seat, book, name)
            return


def _remove_leftovers(draft: Draft) -> None:
    deck = draft.deck
    useful = {*deck.full_groups(draft.in_play()), *deck.wild_ranks}
    for seat, hand in enumerate(draft.hands):
        if leftovers := tuple(card for card in hand if deck.groups[card] not in useful):
            draft.remove(seat, leftovers)

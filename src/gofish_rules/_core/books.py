"""Laying books, and taking out the cards that are left over."""

from gofish_rules._core.draft import Draft


def lay_whole_groups(draft: Draft) -> None:
    """Lay the books among `possible_books` that no rule holds back."""
    for seat, group in draft.take_possible_books():
        cards, size = draft.deck.of_group(draft.hands[seat], group), draft.deck.book_sizes[group]
        while len(cards) >= size and seat not in draft.left:
            if draft.hooks.gofish_lays_book(draft.table, seat, cards[:size]) is False:
                break
            draft.lay_book(seat, cards[:size], group)
            cards = cards[size:]


def lay_changed(draft: Draft) -> None:
    """Lay the books of the hands that have changed, where no rule can hold a book back."""
    if draft.hands == draft.offered and not draft.possible_books:
        return
    while changed := _changed_seats(draft):
        draft.offered = draft.hands.copy()
        lay_whole_groups(draft)
        for seat in changed:
            _lay_mixed_book(draft, seat)
    remove_leftovers(draft)


def _changed_seats(draft: Draft) -> list[int]:
    return [seat for seat, hand in enumerate(draft.hands) if hand is not draft.offered[seat]]


def offer_each(draft: Draft) -> bool:
    """Lay every book, mixed ones too, that no rule holds back. Return whether any was laid."""
    before = len(draft.books)
    draft.look_for_books()
    lay_whole_groups(draft)
    for seat in range(len(draft.hands)):
        _lay_mixed_book(draft, seat)
    return len(draft.books) != before


def _lay_mixed_book(draft: Draft, seat: int) -> None:
    if not draft.hands[seat] or seat in draft.left:
        return
    hooks = draft.hooks
    for name, cards in (hooks.gofish_mixed_books(draft.rules, draft.hands[seat]) or {}).items():
        book = draft.deck.sort(cards)
        if hooks.gofish_lays_book(draft.table, seat, book) is not False:
            draft.lay_book(seat, book, name)
            return


def remove_leftovers(draft: Draft) -> None:
    """Take the cards that can make no book out of the hands, if the rules say so."""
    deck = draft.deck
    if not deck.removes_leftovers:
        return
    useful = {*deck.full_groups(draft.in_play()), *deck.wild_ranks}
    for seat, hand in enumerate(draft.hands):
        if not useful.issuperset(map(deck.group, hand)):
            draft.remove(seat, tuple(card for card in hand if deck.group(card) not in useful))

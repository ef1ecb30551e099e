"""Go Fish inside a pygame loop. Click one of your cards, then an opponent.

The screen never reads the state. It keeps a picture of the table, and moves the cards in it as
the events in `view.latest` say.
"""

import random
from collections import deque
from dataclasses import dataclass

import pygame

import gofish_rules as gf
from gofish_rules import bots, events
from gofish_rules.text import Narrator

ME, NAMES = 0, ("You", "Otter", "Heron")
SIZE, CARD = (900, 620), (62, 88)
ANCHORS = {0: (450, 520), 1: (200, 120), 2: (700, 120), "pond": (450, 290), "deck": (450, 290)}
FELT, WHITE, GOLD = (22, 96, 66), (250, 248, 240), (255, 214, 90)
BLUE, RED, BLACK = (40, 76, 150), (190, 30, 45), (25, 25, 30)
FLIGHT, PAUSE = 0.45, 0.7  # seconds
MAX_MOVES = 2000  # stubborn players can miss for ever


@dataclass
class Flight:
    """Cards on their way from one place to another."""

    event: events.Moved
    progress: float = 0.0


class Picture:
    """What is on the screen, which runs a few events behind the game."""

    def __init__(self, view):
        self.hand, self.deck_order = [], view.rules.deck.index
        self.counts = dict.fromkeys(range(len(NAMES)), 0) | {"pond": view.pond_size}
        self.books = {seat: [] for seat in range(len(NAMES))}
        self.narrator, self.lines = Narrator(view, NAMES), deque(maxlen=3)
        self.waiting, self.flight, self.pause = deque(view.latest), None, 0.0

    @property
    def is_busy(self):
        return bool(self.waiting or self.flight or self.pause > 0)

    def advance(self, seconds):
        self.pause -= seconds
        if self.flight:
            self.flight.progress += seconds / FLIGHT
            if self.flight.progress >= 1:
                self.land(self.flight.event)
        elif self.waiting and self.pause <= 0:
            event = self.waiting.popleft()
            self.lines.append(self.narrator.say(event))
            if isinstance(event, events.Moved):
                self.take_off(event)
            else:
                self.pause = PAUSE

    def take_off(self, event):
        self.flight = Flight(event)
        if event.source in self.counts:
            self.counts[event.source] -= event.count
        if event.source == ME:
            for card in event.cards:
                self.hand.remove(card)

    def land(self, event):
        self.flight = None
        if event.destination in self.counts:
            self.counts[event.destination] += event.count
        if event.destination == ME:
            self.hand = sorted([*self.hand, *event.cards], key=self.deck_order)
        if isinstance(event, events.Booked):
            self.books[event.source].append(f"{event.rank}s")


class Table:
    """The game, the bots, and what the mouse does."""

    def __init__(self, seed=None):
        self.state = gf.new_game(len(NAMES), gf.house_rules("casual"), seed=seed)
        self.bots = {seat: bots.create("listener") for seat in range(1, len(NAMES))}
        self.rng, self.chosen = random.Random(), None
        self.picture = Picture(self.state.view(ME))

    def update(self, seconds):
        self.picture.advance(seconds)
        if self.state.move >= MAX_MOVES:
            self.picture.lines.append("The game is stuck, and stops unfinished.")
        elif (seat := self.state.to_act) in self.bots and not self.picture.is_busy:
            self.play(self.bots[seat].choose(self.state.view(seat), self.rng))

    def play(self, action):
        self.state, self.chosen = gf.apply(self.state, action), None
        self.picture.waiting += self.state.view(ME).latest

    def click(self, point):
        if self.picture.is_busy:
            return
        for card, rect in zip(self.picture.hand, fan(ME, len(self.picture.hand)), strict=True):
            if rect.collidepoint(point):
                self.chosen = card.rank  # the last match is the card on top
        for seat in self.bots:
            if self.chosen and seat_area(seat).collidepoint(point):
                try:
                    self.play(gf.Ask(ME, seat, self.chosen))
                except gf.IllegalAction as refusal:
                    self.picture.lines.append(str(refusal))


def fan(place, count):
    """Return a rectangle for each card of a spread."""
    x, y = ANCHORS[place]
    step = min({ME: 50, "pond": 1}.get(place, 16), (760 if place == ME else 220) / max(1, count))
    return [card_at((x + step * (n - (count - 1) / 2), y)) for n in range(count)]


def card_at(centre):
    rect = pygame.Rect((0, 0), CARD)
    rect.center = centre
    return rect


def seat_area(seat):
    return card_at(ANCHORS[seat]).inflate(240, 110)


def write(screen, text, centre, colour=WHITE, size=24):
    image = pygame.font.Font(None, size).render(text, True, colour)
    screen.blit(image, image.get_rect(center=centre))


def draw_suit(screen, suit, centre, colour):
    x, y = centre
    flip = -1 if suit == "S" else 1
    if suit == "D":
        pygame.draw.polygon(screen, colour, [(x, y - 12), (x + 9, y), (x, y + 12), (x - 9, y)])
    elif suit == "C":
        for dx, dy in (0, -6), (-6, 3), (6, 3):
            pygame.draw.circle(screen, colour, (x + dx, y + dy), 6)
    else:
        for dx in -5, 5:
            pygame.draw.circle(screen, colour, (x + dx, y - 4 * flip), 6)
        points = [(x - 11, y - 2 * flip), (x + 10, y - 2 * flip), (x, y + 11 * flip)]
        pygame.draw.polygon(screen, colour, points)
    if suit in "CS":
        pygame.draw.polygon(screen, colour, [(x, y), (x + 4, y + 14), (x - 4, y + 14)])


def draw_card(screen, rect, card=None):
    pygame.draw.rect(screen, WHITE if card else BLUE, rect, border_radius=7)
    pygame.draw.rect(screen, BLACK if card else WHITE, rect, 1, border_radius=7)
    if card:
        colour = RED if card.suit in "DH" else BLACK
        write(screen, card.rank, (rect.left + 18, rect.top + 18), colour, 32)
        draw_suit(screen, card.suit, (rect.left + 18, rect.top + 46), colour)


def draw(screen, table):
    picture = table.picture
    screen.fill(FELT)
    for seat, name in enumerate(NAMES):
        x, y = ANCHORS[seat]
        cards = picture.hand if seat == ME else [None] * picture.counts[seat]
        for card, rect in zip(cards, fan(seat, len(cards)), strict=True):
            draw_card(screen, rect.move(0, -18 * bool(card and card.rank == table.chosen)), card)
        if seat != ME:
            write(screen, name, (x, y - 66), size=28)
        write(screen, f"Books: {' '.join(picture.books[seat]) or 'none'}", (x, y + 66), GOLD)
    for rect in fan("pond", picture.counts["pond"]):
        draw_card(screen, rect)
    write(screen, f"Pond: {picture.counts['pond']}", (450, 228))
    for row, line in enumerate(picture.lines):
        write(screen, line, (450, 370 + 26 * row), size=22)
    if flight := picture.flight:
        event = flight.event
        start = pygame.Vector2(ANCHORS[event.source])
        end = ANCHORS.get(event.destination, start + (0, 66))  # noqa: RUF005 (a vector sum)
        for n, card in enumerate(event.cards or [None] * event.count):
            draw_card(screen, card_at(start.lerp(end, flight.progress)).move(30 * n, 0), card)


def main():
    pygame.init()
    pygame.display.set_caption("Go Fish: click a card, then an opponent")
    screen, clock, table = pygame.display.set_mode(SIZE), pygame.time.Clock(), Table()
    while not pygame.event.peek(pygame.QUIT):
        for event in pygame.event.get(exclude=pygame.QUIT):
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
                table.click(event.pos)
        table.update(clock.tick(60) / 1000)
        draw(screen, table)
        pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    main()

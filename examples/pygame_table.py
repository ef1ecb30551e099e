"""Go Fish inside a pygame loop. Click one of your cards, then an opponent.

The drawing code never reads the game's state. It keeps its own picture of the table, and moves
the cards in that picture one at a time, following the events of the host's messages.
"""

from collections import deque
from dataclasses import dataclass

import pygame

import gofish_rules as gf
from gofish_rules import events
from gofish_rules.host import Game, Player
from gofish_rules.text import Narrator

ME = 0
NAMES = ("You", "Otter", "Heron")
SIZE = (900, 620)
CARD_SIZE = (62, 88)
# The centre of each place that an event can name as its source or destination.
CENTRES = {0: (450, 520), 1: (200, 120), 2: (700, 120), "pond": (450, 290), "deck": (450, 290)}
FELT, WHITE, GOLD = (22, 96, 66), (250, 248, 240), (255, 214, 90)
BLUE, RED, BLACK = (40, 76, 150), (190, 30, 45), (25, 25, 30)
FLIGHT_SECONDS = 0.45
PAUSE_SECONDS = 0.7


@dataclass
class Flight:
    """Cards on their way from one place to another."""

    event: events.Moved
    progress: float = 0.0


class Picture:
    """What is on the screen, which runs a few events behind the game."""

    def __init__(self, view):
        self.deck = view.rules.deck
        self.hand = []
        self.counts = dict.fromkeys(range(len(NAMES)), 0)
        self.counts["pond"] = view.pond_size
        self.books = {seat: [] for seat in range(len(NAMES))}
        self.narrator = Narrator(view, NAMES)
        self.lines = deque(maxlen=3)  # the last few sentences
        self.waiting = deque()  # the events that are still to be shown
        self.flight = None
        self.pause = 0.0

    @property
    def is_busy(self):
        return bool(self.waiting or self.flight or self.pause > 0)

    def advance(self, seconds):
        self.pause -= seconds
        if self.flight:
            self.flight.progress += seconds / FLIGHT_SECONDS
            if self.flight.progress >= 1:
                self.land(self.flight.event)
        elif self.waiting and self.pause <= 0:
            event = self.waiting.popleft()
            self.lines.append(self.narrator.say(event))
            if isinstance(event, events.Moved):
                self.take_off(event)
            else:
                self.pause = PAUSE_SECONDS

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
            self.hand = sorted([*self.hand, *event.cards], key=self.deck.index)
        if isinstance(event, events.Booked):
            self.books[event.source].append(f"{event.rank}s")


class Table:
    """The game, and what the mouse does."""

    def __init__(self, seed=None):
        players = [Player(NAMES[ME], id=ME), *(Player(name, bot="listener") for name in NAMES[1:])]
        self.game = Game(players, gf.house_rules("casual"), seed=seed)
        self.chosen_rank = None
        self.picture = Picture(self.game.state.view(ME))
        self.collect()

    def update(self, seconds):
        self.picture.advance(seconds)
        if not self.picture.is_busy:
            self.game.play_bots(limit=1)
            self.collect()

    def collect(self):
        for message in self.game.messages():
            if message.to and message.events:
                self.picture.waiting.extend(message.events)
            elif message.to and not message.is_prompt:  # such as that the bots are stuck
                self.picture.lines.append(message.text)

    def click(self, point):
        if self.picture.is_busy:
            return
        for card, rect in zip(self.picture.hand, fan(ME, len(self.picture.hand)), strict=True):
            if rect.collidepoint(point):
                self.chosen_rank = card.rank  # the last match is the card on top
        for seat in range(1, len(NAMES)):
            if self.chosen_rank and seat_area(seat).collidepoint(point):
                try:
                    self.game.play(gf.Ask(ME, seat, self.chosen_rank))
                except gf.IllegalAction as refusal:
                    self.picture.lines.append(str(refusal))
                else:
                    self.chosen_rank = None
                    self.collect()


def fan(place, count):
    """Return a rectangle for each card of a spread."""
    if place == ME:
        step, width = 50, 760
    elif place == "pond":
        step, width = 3, 220
    else:
        step, width = 16, 220
    if step * count > width:
        step = width / count
    x, y = CENTRES[place]
    left = x - step * (count - 1) / 2
    return [card_at((left + step * n, y)) for n in range(count)]


def card_at(centre):
    rect = pygame.Rect((0, 0), CARD_SIZE)
    rect.center = centre
    return rect


def seat_area(seat):
    return card_at(CENTRES[seat]).inflate(240, 110)


def write(screen, text, centre, colour=WHITE, size=24):
    image = pygame.font.Font(None, size).render(text, True, colour)
    screen.blit(image, image.get_rect(center=centre))


def draw_suit(screen, suit, centre, colour):
    x, y = centre
    if suit == "D":
        pygame.draw.polygon(screen, colour, [(x, y - 12), (x + 9, y), (x, y + 12), (x - 9, y)])
    elif suit == "C":
        for dx, dy in (0, -6), (-6, 3), (6, 3):
            pygame.draw.circle(screen, colour, (x + dx, y + dy), 6)
    else:
        flip = -1 if suit == "S" else 1  # a spade is a heart upside down
        for dx in -5, 5:
            pygame.draw.circle(screen, colour, (x + dx, y - 4 * flip), 6)
        points = [(x - 11, y - 2 * flip), (x + 10, y - 2 * flip), (x, y + 11 * flip)]
        pygame.draw.polygon(screen, colour, points)
    if suit in ("C", "S"):  # the stem
        pygame.draw.polygon(screen, colour, [(x, y), (x + 4, y + 14), (x - 4, y + 14)])


def draw_card(screen, rect, card):
    pygame.draw.rect(screen, WHITE, rect, border_radius=7)
    pygame.draw.rect(screen, BLACK, rect, 1, border_radius=7)
    colour = RED if card.suit in ("D", "H") else BLACK
    write(screen, card.rank, (rect.left + 18, rect.top + 18), colour, 32)
    draw_suit(screen, card.suit, (rect.left + 18, rect.top + 46), colour)


def draw_back(screen, rect):
    pygame.draw.rect(screen, BLUE, rect, border_radius=7)
    pygame.draw.rect(screen, WHITE, rect, 1, border_radius=7)


def draw_my_hand(screen, hand, chosen_rank):
    for card, rect in zip(hand, fan(ME, len(hand)), strict=True):
        if card.rank == chosen_rank:
            rect.y -= 18
        draw_card(screen, rect, card)


def draw_flight(screen, flight):
    event = flight.event
    x, y = CENTRES[event.source]
    end = CENTRES.get(event.destination, (x, y + 66))  # a book goes below its owner's hand
    first = card_at(pygame.Vector2(x, y).lerp(end, flight.progress))
    for n in range(event.count):
        rect = first.move(30 * n, 0)
        if event.cards:
            draw_card(screen, rect, event.cards[n])
        else:  # this seat saw only their backs
            draw_back(screen, rect)


def draw(screen, table):
    picture = table.picture
    screen.fill(FELT)
    for seat, name in enumerate(NAMES):
        x, y = CENTRES[seat]
        if seat == ME:
            draw_my_hand(screen, picture.hand, table.chosen_rank)
        else:
            for rect in fan(seat, picture.counts[seat]):
                draw_back(screen, rect)
            write(screen, name, (x, y - 66), size=28)
        write(screen, f"Books: {' '.join(picture.books[seat]) or 'none'}", (x, y + 66), GOLD)
    for rect in fan("pond", picture.counts["pond"]):
        draw_back(screen, rect)
    write(screen, f"Pond: {picture.counts['pond']}", (450, 228))
    for row, line in enumerate(picture.lines):
        write(screen, line, (450, 370 + 26 * row), size=22)
    if picture.flight:
        draw_flight(screen, picture.flight)


def main():
    pygame.init()
    pygame.display.set_caption("Go Fish: click a card, then an opponent")
    screen = pygame.display.set_mode(SIZE)
    clock = pygame.time.Clock()
    table = Table()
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

from random import Random

import pygame
import pygame_table
import pytest
from custom_bot import Collector
from helpers import ROOT, python, rules_of
from search_bot import Searcher

from gofish_rules.testing import check_bot


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("bot_vs_bot.py", "Listener asks Forgetful for"),
        ("custom_bot.py", "collector"),
        ("search_bot.py 2", "searcher"),
        ("literature.py", "with a score of"),
    ],
)
def test_an_example_runs(command, words, tmp_path):
    script, *arguments = command.split()
    assert words in python(ROOT / "examples" / script, *arguments, cwd=tmp_path, check=True).stdout


def test_the_example_bots_pass_the_checks():
    check_bot(Collector, games=2)
    check_bot(lambda: Searcher(guesses=1, depth=2), rules_of("casual"), games=2)


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()
    yield pygame.display.set_mode(pygame_table.SIZE)
    pygame.quit()


def test_the_pygame_table_plays_a_game_by_clicks_and_its_picture_keeps_up(screen):
    table, rng = pygame_table.Table(seed=1), Random(1)
    for frame in range(5000):
        table.update(0.4)
        if frame % 7 == 0:
            pygame_table.draw(screen, table)
        if not table.picture.is_busy:
            view = table.game.state.view(0)
            assert tuple(table.picture.hand) == view.hand
            assert tuple(table.picture.counts.values()) == (*view.hand_sizes, view.pond_size)
            if view.is_over:
                break
            action = rng.choice(view.legal_actions)
            place = [card.rank for card in view.hand].index(action.rank)
            table.click(pygame_table.fan(0, len(view.hand))[place].move(3, 9).topleft)
            table.click(pygame_table.seat_area(action.target).center)
            assert table.game.state.actions[-1] == action
    assert tuple(map(len, table.picture.books.values())) == table.game.state.scores
    assert table.game.state.is_over


def test_the_pygame_loop_runs_until_it_is_closed(screen):
    pygame.time.set_timer(pygame.QUIT, 200)
    pygame_table.main()
    assert not pygame.get_init()

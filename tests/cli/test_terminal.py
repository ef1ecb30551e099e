"""The `gofish` command, run as a person would."""

import pytest
from helpers import gofish, random_game, rules_of

import gofish_rules as gf
from gofish_rules._cli.main import main


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_replay_tells_a_game_whole_or_as_one_seat_saw_it():
    # Revision 1 takes any text for a rank, so an old save can hold a control character.
    game = random_game(rules_of("rank-scores@1:values=\x1b[2J=1"), 2)[-1]
    gf.save(game, "game.json", meta={"names": ["Ann", "B\x1bob"]})
    whole, seat = (gofish("replay", "game.json", *more).stdout for more in ([], ["--seat", 0]))
    assert "\x1b" not in whole + seat
    assert (r"B\x1bob draws the" in whole, "draws a card" in whole) == (True, False)
    assert (r"B\x1bob draws the" in seat, "You draw the" in seat) == (False, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("replay .", "Can't read"),
        ("check nothing", "No house rule is called"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(arguments, words, capsys):
    assert main(arguments.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line

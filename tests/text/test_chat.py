"""A game in a chat: commands, chatter, slips and replies, in every language."""

import pydoc
from functools import cache
from pathlib import Path

import pytest
from everyday_lines import ASKS, REMARKS
from helpers import rules_of
from typed_lines import Table

import gofish_rules as gf
from gofish_rules import bots, events, text
from gofish_rules.text import ENGLISH, Narrator


@cache
def table(code):
    return Table(["Ola", "Marta"], ["A 2 3 4 5 6 7 8 9 10 J Q K", "5 6"], language=code)


def refusal(code, line):
    with pytest.raises(gf.IllegalAction) as caught:
        table(code).narrator.parse(line, table(code).view)
    return caught.value


def speaker(code, name="Marta", rules=(), words=()):
    view = gf.new_game(3, rules_of(*rules), seed=1).view(0)
    return Narrator(view, ["Ola", name, "Jan"], text.language(code) | dict(words))


def test_help_does_not_print_the_english_table():
    for thing in (Narrator, bots.hint):
        assert "Go fish!" not in pydoc.render_doc(thing)


def test_the_english_table_is_read_only_and_copies_as_a_plain_dict():
    for copy in ({**ENGLISH}, dict(ENGLISH), ENGLISH | {}, {} | ENGLISH, ENGLISH.copy()):
        assert type(copy) is dict
        assert copy == ENGLISH
    assert "Go fish!" in str(ENGLISH)
    with pytest.raises(TypeError):
        ENGLISH["missed"] = "No."


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("en", "hint?|hint!|a hint, please|Can I have a hint?"),
        ("es", "¿pista?|¡Pista!|una pista|dame una pista por favor|hint?"),
        ("fr", "indice ?|un indice stp|Indice !"),
        ("de", "Tipp?|einen Tipp, bitte!"),
        ("pl", "podpowiedź?|podpowiedz!|poproszę podpowiedź"),
    ],
)
def test_a_command_may_have_punctuation_an_article_and_a_please(code, lines):
    assert set(map(table(code).narrator.command, lines.split("|"))) == {"hint"}


@pytest.mark.parametrize("code", text.languages())
def test_a_question_or_a_remark_never_leaves_quits_or_undoes(code):
    words, command = text.language(code), table(code).narrator.command
    leave, quit_, undo, please = (
        words[f"typed.{key}"].split("|")[0]
        for key in ("command.leave", "command.quit", "command.undo", "courtesy")
    )
    lines = [f"{leave}?", f"¿{leave}?", f"{leave}!", f"{leave}...", f"{please} {leave}"]
    assert set(map(command, [*lines, f"{quit_}?", f"{undo}?"])) == {None}
    assert table(code).misread("\n".join(lines), None) == {}
    assert [command(line) for line in (leave, f"{quit_}!", "?")] == ["leave", "quit", "help"]


def test_the_manual_lists_each_languages_commands():
    page = (Path(__file__).parents[2] / "docs" / "words.md").read_text(encoding="utf-8")
    rows = page.partition("### Commands")[2].partition("###")[0].splitlines()
    rows = [row.strip("| ").split(" | ") for row in rows if row.startswith("| `")]
    assert len(rows) == sum(key.startswith("typed.command.") for key in ENGLISH)
    for name, *cells in rows:
        for code, cell in zip(("es", "fr", "de", "pl"), cells, strict=True):
            assert set(map(table(code).narrator.command, cell.split(", "))) == {name.strip("`")}


CHATTER = {
    "en": "k?|Marta, k?|Marta, queen!|Marta, ace!|lol|I got a 7!|Marta has no 7s|hi Marta",
    "es": "q?|¿q?|k?|Marta q?|y q?|¡Marta, reina!|¡rey!|a Marta|hola, ¿qué tal?",
    "fr": "k ?|q ?|à Marta|Marta, reine !",
    "de": "k?|Marta, k?|Marta, König!|gib mir fünf",
    "pl": "a?|k?|a Marta?|no a?|Marta król!|cześć wszystkim!",
}


@pytest.mark.parametrize("code", CHATTER)
def test_chatter_is_no_move_even_with_one_opponent(code):
    lines = [*CHATTER[code].split("|"), ":Q", ";Q", ":-K", "Marta :Q", "8)", "D:", ""]
    assert {line for line in lines if refusal(code, line).reason != "chatter"} == set()
    assert [table(code).read(line) for line in ("k", "a", "7 :Q")] == [(1, r) for r in "KA7"]


@pytest.mark.parametrize(
    ("code", "line", "why"),
    [
        ("en", "you have kings", "Ask Marta for kings?"),
        ("es", "marta tienes sietes", "¿Quieres decir «Pide sietes a Marta»?"),
        ("fr", "marta tu as des rois", "Tu veux dire « Demande des rois à Marta » ?"),
        ("pl", "marta masz siodemki", "Czy chodzi o „Poproś Martę o siódemki”?"),
        ("en", "Marta, any kigns?", "Ask Marta for kings?"),
        ("en", "sevenz", "Ask Marta for sevens?"),
        ("de", "Marta, hast du Könnige?", "Meinst du „Bitte Marta um Könige“?"),
        ("pl", "Marta, masz krule?", "Czy chodzi o „Poproś Martę o króle”?"),
        ("pl", "Bartek, masz asy?", "Czy chodzi o „Poproś Martę o asy”?"),
        ("en", "give me 2 kings", "Ask Marta for kings?"),
    ],
)
def test_a_mistyped_ask_is_told_from_chatter_and_gets_one_question(code, line, why):
    error = refusal(code, line)
    assert (error.code, error.reason) == ("unreadable", "mistyped")
    assert table(code).narrator.say(error) == why


@pytest.mark.parametrize(
    ("code", "lines", "rank"),
    [
        ("es", "¿tienes damas?", "Q"),
        ("es", "¿tienes sotas?", "J"),
        ("fr", "as-tu des reines ?", "Q"),
        ("de", "hast du 7-er?\nhast du 7en?", "7"),
        ("pl", "masz 7-ki?\nmasz 7ki?\nmasz 7-kę?", "7"),
    ],
)
def test_a_ranks_other_names_have_plurals(code, lines, rank):
    assert table(code).misread(lines, (1, rank)) == {}


@pytest.mark.parametrize("code", ASKS)
def test_everyday_asks_are_read_and_everyday_remarks_are_not(code):
    asks = dict(row.strip().split(" = ") for row in ASKS[code].strip().splitlines())
    assert {line: table(code).read(line) for line in asks} == {
        line: (1, rank) for line, rank in asks.items()
    }
    assert table(code).misread(REMARKS[code], None) == {}


@pytest.mark.parametrize(
    "forms",
    [
        "Lucía Lucíę Lucíi prosiła",
        "Andrea Andreę Andrei prosiła",
        "Carmen Carmen Carmen prosiła",
        "Inés Inés Inés prosiła",
        "isabel isabel isabel prosiła",
        "Sigrid Sigrid Sigrid prosiła",
        "Jerzy Jerzego Jerzemu prosił",
        "Antoni Antoniego Antoniemu prosił",
        "Tata Tatę Tacie prosił",
        "Javier Javiera Javierowi prosił",
    ],
)
def test_a_polish_name_declines_by_its_ending_and_gender(forms):
    name, accusative, dative, verb = forms.split()
    narrator = speaker("pl", name, words={"gender.Sigrid": "f"})
    assert narrator.say(events.Asked(0, 1, "K", None)) == f"Prosisz {accusative} o króle."
    assert narrator.say(events.Gave(0, 1, 1, ())) == f"Dajesz {dative} kartę."
    assert narrator.phrase("hint.proof.asked", player=1, rank="K") == f"{name} {verb} o króle."


def test_a_polish_score_has_its_unit_and_a_hands_size_its_number():
    phrase = speaker("pl").phrase
    assert phrase("seat.left", player=1, score=4).endswith("z wynikiem 4 punktów.")
    assert phrase("ended.shared", winners=(0, 1), score=1).endswith("z wynikiem 1 punktu.")
    assert phrase("seat", player=1, count=1, score=2) == "Marta ma 1 kartę i 2 punkty."


@pytest.mark.parametrize(
    ("code", "start"), [("es", "Pide "), ("fr", "Demande "), ("de", "Bitte "), ("pl", "Poproś ")]
)
def test_a_hint_tells_the_player_what_to_do(code, start):
    assert bots.hint(table(code).view, (), text.language(code)).text.startswith(start)


def test_spanish_giving_has_its_pronoun():
    said = [speaker("es").say(events.Gave(*seats, 1, ())) for seats in ((0, 1), (1, 0), (1, 2))]
    assert said == [
        "Le das una carta a Marta.",
        "Marta te da una carta.",
        "Marta le da una carta a Jan.",
    ]


@pytest.mark.parametrize(
    ("code", "pair", "book"),
    [
        ("es", "pareja", "grupo"),
        ("fr", "paire", "famille"),
        ("de", "Paar", "Satz"),
        ("pl", "parę", "komplet"),
    ],
)
def test_a_book_of_two_cards_is_a_pair(code, pair, book):
    narrator, laid = speaker(code, rules=["pairs"]), {"source": 1, "rank": "K"}
    assert pair in narrator.phrase("booked", **laid)
    assert book not in narrator.say(rules_of("pairs"))
    assert book in speaker(code).phrase("booked", **laid)


def test_an_entry_for_pairs_is_checked_like_the_one_that_it_replaces():
    report = text.check({"pairs.boked": "?", "pairs.booked": "{rnak}"})
    assert (report.unknown, report.bad[0][0]) == (("pairs.boked",), "pairs.booked")

"""The shipped translations, and the grammar that they rest on."""

import re
from functools import cache

import pytest
from helpers import PRESETS, SHIPPED, ask, at, python, random_game, rule, rules_of
from typed_lines import Table

import gofish_rules as gf
from gofish_rules import bots, events, text
from gofish_rules._core.legality import CODES as CODES_BY_REASON
from gofish_rules._core.legality import refusal
from gofish_rules.text import ENGLISH, Narrator

CODES = ["de", "es", "fr", "pl"]
NAMES = ["Ola", "", "Kasia"]
GAMES = [*PRESETS, "threes,wild-jokers", "families,exact-card", "jokers,first-out"]
# Words that the language shares with English.
SHARED = {
    "de": {"hand", "joker", "also", "bots", "rose", "mars", "venus", "saturn", "jupiter", "bus"}
    | {"hammer", "rest", "text", "die", "man"},
    "es": {"venus", "tractor", "bots", "has"},
    "fr": {"joker", "jokers", "six", "point", "points", "rose", "mars", "jupiter", "train"}
    | {"instruments", "fruits", "place", "face"},
    "pl": {"mars", "saturn", "ten", "planet", "enter", "program"},
}

language = cache(text.language)


@cache
def english_words():
    said = [entry for key, entry in ENGLISH.items() if not key.startswith(("typed.", "ranks."))]
    decks = [str(card) for name in ("happy-families", "families") for card in rules_of(name).deck]
    prose = re.sub(r"\{\w+(:\w+)?\}?", " ", " ".join([*said, *decks, "red black sevens kings"]))
    return {word for word in re.findall(r"[a-z]+", prose.lower()) if len(word) > 2}


def assert_translated(sentences, code):
    said = " ".join(sentences)
    assert not re.search(r"[{}|<>]|\bNone\b", said)
    assert set(re.findall(r"\w+", said.lower())) & english_words() - SHARED[code] == set()


@cache
def game(names):
    return random_game(rules_of(*names.split(",")), 3, seed=4)


def speaker(code, state=None, names=NAMES, words=()):
    state = state or gf.new_game(3, seed=1)
    return Narrator(state.view(0), names, language(code) | dict(words))


def test_the_shipped_languages_are_listed():
    assert text.languages() == ("de", "en", "es", "fr", "pl")


@pytest.mark.parametrize("code", text.languages())
def test_a_shipped_language_is_complete_and_has_no_mistakes(code):
    assert text.check(language(code)) == text.Report((), (), ())


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("names", GAMES)
def test_a_whole_game_is_told_with_no_english_and_no_unfilled_field(code, names):
    states = game(names)
    assert states[-1].is_over
    narrator, last = speaker(code, states[0]), states[-1].view(0)
    things = [*set(last.events), states[0].view(0), last, last.rules]
    assert_translated(map(narrator.say, things), code)


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("names", GAMES)
def test_every_legal_ask_survives_the_trip_to_text_and_back(code, names):
    state = game(names)[0]
    view = state.view(state.to_act)
    narrator = Narrator(view, NAMES, language(code))
    for number, action in enumerate(view.legal_actions):
        assert narrator.parse(narrator.say(action), view) == action
        if number % 5 == 0:  # this goes through the patterns, which is slower
            assert narrator.parse(f"{narrator.say(action).upper()}.", view) == action


@pytest.mark.parametrize("code", CODES)
def test_every_shipped_rule_refusal_and_hint_is_translated(code):
    narrator = speaker(code)
    options = ["hand-size:cards=all,two_players=9", "rank-scores:values=K=1", "custom-deck:packs=2"]
    sentences = [narrator.say(rules_of(name)) for name in (*SHIPPED, *options)]
    sentences += [narrator.say(refusal(reason, seat=1, rank="K")) for reason in CODES_BY_REASON]
    for state in game("standard")[::6]:
        if state.to_act is not None:
            sentences.append(bots.hint(state.view(state.to_act), NAMES, language(code)).text)
    assert_translated(sentences, code)


@pytest.mark.parametrize("code", CODES)
def test_every_prompt_and_hint_can_be_filled_in(code):
    fields = {"player": 2, "source": 0, "target": 1, "rank": "K", "card": gf.Card("Q", "H")}
    fields |= {"count": 5, "number": 1, "score": 2, "hit": 0.5, "book": 0.5}
    fields |= dict.fromkeys(("action", "rules", "books", "path", "command", "reason"), "x")
    narrator = speaker(code)
    keys = [key for key in ENGLISH if key.startswith(("play.", "hint."))]
    assert_translated([narrator.phrase(key, **fields) for key in keys], code)


@pytest.mark.parametrize("code", CODES)
def test_leaving_is_translated(code):
    state = gf.apply(gf.apply(gf.new_game(3, seed=1), gf.Leave(1)), gf.Leave(2))
    view = state.view(0)
    things = [*view.events, view, gf.Leave(0), events.GaveBook(1, 0, "K", ())]
    assert_translated(map(speaker(code, state).say, things), code)


@pytest.mark.parametrize("code", CODES)
def test_each_command_that_the_help_names_is_understood(code):
    narrator = speaker(code)
    named = re.findall(r"\w+", narrator.phrase("play.help.commands"))
    commands = {key.rpartition(".")[2] for key in ENGLISH if key.startswith("typed.command.")}
    assert set(map(narrator.command, named)) | {"yes", "no"} == commands | {None}
    assert [narrator.command(line) for line in ("/Quit.", "quit now", 7)] == ["quit", None, None]


TYPED = {
    "es": (
        "Marta, ¿tienes reyes?\n¿tienes algún rey, Marta?\noye marta dame todos tus reyes porfa\n"
        "le pido reyes a Marta\nmarta reyes\n¿Me das tus reyes, Marta?\n2 k",
        "tengo reyes\nMarta tiene reyes\nMarta, no tienes reyes\ndame 2 reyes\n¡Marta, un rey!\n"
        "Marta me pidió reyes\ngracias por los reyes, Marta",
    ),
    "fr": (
        "Marta, as-tu des rois ?\nMarta t'as des rois ?\nest-ce que tu as un roi, Marta\n"
        "Marta, donne-moi tous tes rois stp\nje demande des rois à Marta\nmarta rois\n2 r",
        "j'ai des rois\nMarta a des rois\nMarta, tu as des rois\nMarta n'a pas de rois\n"
        "donne-moi 2 rois\nmerci pour les rois Marta\n2 as",
    ),
    "de": (
        "Marta, hast du Könige?\nhast du vielleicht einen König, Marta\nmarta koenige\n"
        "Marta, gib mir bitte alle deine Könige\nich frage Marta nach Königen\n"
        "Ich hätte gern Könige von Marta\n2 k",
        "ich habe Könige\nMarta hat Könige\nMarta hat keine Könige\nMarta, du hast Könige\n"
        "gib mir 2 Könige\ndanke für die Könige, Marta",
    ),
    "pl": (
        "Marto, masz króle?\nMarta, czy masz jakieś króle\nczy Marta ma króla?\nmarta krole\n"
        "Marta, daj mi wszystkie swoje króle\nproszę Martę o króle\n2 k",
        "mam króle\nMarta ma króle\nMarta nie ma króli\nMarta, masz króle\ndaj mi 2 króle\n"
        "dzięki za króle, Marta\nMarta dam",
    ),
}


@pytest.mark.parametrize("code", CODES)
def test_typical_asks_are_read_and_remarks_are_not(code):
    asks, remarks = TYPED[code]
    table = Table(["Ola", "Marta", "Jan"], ["A 2 Q K", "5", "6"], language=code)
    assert table.misread(asks, (1, "K")) == {}
    assert table.misread(remarks, None) == {}


@pytest.mark.parametrize(
    ("code", "line", "reading"),
    [
        ("es", "¿tienes la reina de corazones?", (1, "Q", "H")),
        ("fr", "as-tu l'as de coeur ?", (1, "A", "H")),
        ("fr", "D♥", (1, "Q", "H")),
        ("fr", "as", None),
        ("de", "hast du die Herzdame?", (1, "Q", "H")),
        ("pl", "masz damę kier?", (1, "Q", "H")),
    ],
)
def test_an_exact_card_is_read_in_the_languages_own_words(code, line, reading):
    assert Table(["Ola", "Jan"], ["AC QC", "5"], ["exact-card"], code).read(line) == reading


def test_a_number_takes_its_plural_category():
    polish, french = speaker("pl"), speaker("fr")
    assert [polish.phrase("pond-size", count=n) for n in (1, 2, 5, 12, 22)] == [
        "W stawie jest 1 karta.",
        "W stawie są 2 karty.",
        "W stawie jest 5 kart.",
        "W stawie jest 12 kart.",
        "W stawie są 22 karty.",
    ]
    assert french.phrase("pond-size", count=0) == "La pioche contient 0 carte."


def test_ranks_names_and_you_take_their_cases():
    state = gf.new_game(3, rules_of("custom-deck:ranks=kot/krowa/pies", "hand-size:cards=1"))
    say = speaker("pl", state, words={"ranks.pies.gen": "psów"}).say
    assert [say(events.Refused(2, rank, None)) for rank in ("kot", "krowa", "pies")][::2] == [
        "Kasia nie ma kotów.",
        "Kasia nie ma psów.",
    ]
    assert say(events.Asked(1, 2, "krowa", None)) == "Gracz 2 prosi Kasię o krowy."
    assert say(events.Gave(2, 0, 2, ())) == "Kasia daje ci 2 karty."
    assert say(events.Gave(0, 2, 1, ())) == "Dajesz Kasi kartę."


def test_a_name_can_be_given_its_own_forms():
    narrator = speaker("pl", names=["Ola", "Miriam"], words={"name.Miriam.acc": "Miriam"})
    assert narrator.say(gf.Ask(0, 1, "K")) == "Poproś Miriam o króle"


def test_names_stay_apart_when_their_cases_would_be_alike():
    narrator = speaker("pl", names=["Ola", "Marek", "Mark"])
    assert narrator.say(gf.Ask(0, 1, "K")) != narrator.say(gf.Ask(0, 2, "K"))


def test_an_article_and_a_colour_agree_with_the_rank():
    deck = "custom-deck:ranks=cow/cat/vaca,suits=red/blue/rojo"
    state = gf.new_game(3, rules_of(deck, "hand-size:cards=1"))
    say = speaker("es", state, words={"rank.cow": "ternera", "rank.cat": "gato"}).say
    cards = [gf.Card("vaca", "rojo"), gf.Card("cat", "red"), gf.Card("cow", "red")]
    assert list(map(say, cards)) == ["la vaca roja", "el gato rojo", "la ternera roja"]


def test_a_letter_is_no_court_card_in_any_language():
    state = gf.new_game(3, rules_of("custom-deck:ranks=A/B/J/K", "hand-size:cards=1"))
    assert speaker("es", state).say(gf.Ask(0, 2, "K")) == "Pide K a Kasia"
    assert speaker("pl", state).say(events.Refused(2, "A", None)) == "Kasia nie ma A."


def test_parse_refuses_in_the_narrators_language():
    state = at("7 | 9", "9 9 9 7 7 7")
    with pytest.raises(gf.IllegalAction, match="y no tienes nueves") as caught:
        speaker("es", state).parse("nueves", state.view(0))
    assert (caught.value.code, caught.value.rank) == ("rank-not-held", "9")


def test_a_plugin_brings_its_own_translation_and_english_fills_the_gaps():
    tables = {"de": {"rule.mine": "Sei nett.", "error.rude": "Sag bitte."}}
    mine = rule(
        describe=lambda self: "Be nice.", gofish_words=lambda self, language: tables.get(language)
    )
    state = gf.new_game(3, gf.Rules(mine))
    rude = gf.IllegalAction("bad-card", "Say please.", reason="rude")
    german, polish = speaker("de", state), speaker("pl", state)
    assert ("Sei nett." in german.say(state.rules), german.say(rude)) == (True, "Sag bitte.")
    assert ("Be nice." in polish.say(state.rules), polish.say(rude)) == (True, "Say please.")
    assert "Lach." in speaker("de", state, words={"rule.mine": "Lach."}).say(state.rules)


def test_a_plugin_with_a_shipped_rules_name_keeps_its_own_lines():
    rules = gf.Rules(rule("threes", describe=lambda self: "Threes score double."))
    assert "Threes score double." in speaker("es").say(rules)


def test_an_older_revision_of_a_rule_keeps_its_own_line():
    (current,) = rules_of("refuser-next").variants
    assert "Mientras quede" in speaker("es").say(gf.Rules(current))
    assert "Mientras quede" not in speaker("es").say(gf.Rules(current.at_revision(1)))


def test_a_file_of_ones_own_is_a_language(tmp_path):
    path = tmp_path / "cy.toml"
    path.write_text('\ufeff"language" = "cy"\n"count.two" = "dau gerdyn"\n', encoding="utf-8")
    state = ask(at("7 | 9 9", "9 9 7 7 7"), 1, "7")
    narrator = Narrator(state.view(0), (), text.language(path))
    assert narrator.phrase("pond-size", count=2) == "The pond has dau gerdyn."


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b'rank.K = "rey"', "Put each key and each entry in quotes"),
        (b'"a" = ', "isn't TOML"),
        (b'"a" = "\xff"', "isn't TOML in UTF-8"),
        (b'"language" = "elvish"', "must be a language's code"),
        (None, "Can't read"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, problem):
    if content:
        (tmp_path / "x.toml").write_bytes(content)
    with pytest.raises(gf.RulesError, match=problem):
        text.language(str(tmp_path / "x.toml"))


def test_an_unknown_language_is_refused_and_a_region_is_ignored():
    assert text.language("es-MX") == text.language("es")
    with pytest.raises(gf.RulesError, match="Choose from de, en, es, fr, pl"):
        text.language("../xx")


def test_english_needs_neither_babel_nor_the_parser():
    script = """
import sys
sys.modules["babel"] = None
import gofish_rules as gf
assert "gofish_rules.text" not in sys.modules
from gofish_rules import text
view = gf.new_game(2).view(0)
text.Narrator(view, (), text.language("en")).say(view)
assert "gofish_rules.text._parser.parser" not in sys.modules
text.language("pl")
"""
    assert "needs the 'languages' extra" in python("-c", script).stderr.splitlines()[-1]


def test_a_file_of_words_may_be_named_in_capitals(tmp_path):
    (path := tmp_path / "WORDS.TOML").write_text('"missed" = "Splash!"')
    assert text.language(str(path)) == {"missed": "Splash!"}

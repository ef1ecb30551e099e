"""Decks that people type, and what is wrong with their settings, in each language."""

import pickle

import pytest
from helpers import at, random_game, rule, rules_of

import gofish_rules as gf
from gofish_rules import events, text
from gofish_rules.variants import CustomDeck

SPANISH = "1 2 3 4 5 6 7 sota caballo rey", "oros copas espadas bastos"
QUARTETT = "A B C D E F G H", "1 2 3 4"
CASTLES = "Burgen Seen", "A B C D"
FOXES = "Renard Ours", "père mère fils fille"
COLOURS = "Ratón Serpiente Fish", "Rojo Azul Amarillo"


def narrator_for(code, deck, card):
    """Return a narrator and a view in which Ann may ask Bob for this card."""
    rules = gf.house_rules(CustomDeck(*(names.split() for names in deck)), "exact-card")
    mine = next(other for other in rules.deck if other.rank == card.rank and other != card)
    pond = [other for other in rules.deck if other not in (card, mine)]
    view = gf.position([[mine], [card]], pond, rules=rules).view(0)
    return text.Narrator(view, ["Ann", "Bob"], text.language(code)), view


@pytest.mark.parametrize(
    ("code", "deck", "card", "typed", "said"),
    [
        (
            "fr",
            FOXES,
            "Renard fille",
            "dans la famille Renard je demande la carte fille",
            "la fille Renard",
        ),
        ("fr", FOXES, "Ours père", "as-tu le père de la famille Ours ?", "le père Ours"),
        ("de", QUARTETT, "F 2", "Hast du die Karte F2?", "F2"),
        ("es", QUARTETT, "A 2", "¿Tienes la carta A2?", "A2"),
        ("en", QUARTETT, "F 2", "Do you have card F2?", "F2"),
        ("de", CASTLES, "Burgen B", "Hast du das B von den Burgen?", "Burgen (B)"),
        ("de", CASTLES, "Burgen A", "Von den Burgen hätte ich gern das A", "Burgen (A)"),
        ("es", SPANISH, "6 copas", "¿Tienes un seis de copas?", "el 6 de copas"),
        ("es", SPANISH, "1 oros", "¿Tienes el as de oros?", "el 1 de oros"),
        ("es", COLOURS, "Ratón Amarillo", "¿Tienes el ratón amarillo?", "el Ratón Amarillo"),
        ("es", COLOURS, "Serpiente Rojo", "¿Tienes la serpiente roja?", "la Serpiente Roja"),
        ("es", COLOURS, "Fish Azul", "¿Tienes el Fish azul?", "el Fish Azul"),
        ("es", ("Vaca Gato", "Red Blue"), "Vaca Red", "¿Tienes la Vaca Red?", "la Vaca Red"),
    ],
)
def test_a_named_card_is_read_and_said_as_its_players_do(code, deck, card, typed, said):
    card = gf.Card(*card.split())
    narrator, view = narrator_for(code, deck, card)
    ask = gf.Ask(0, 1, card.rank, card.suit)
    assert narrator.say(card) == said
    assert narrator.parse(typed, view) == narrator.parse(narrator.say(ask), view) == ask


@pytest.mark.parametrize(
    ("line", "rank"), [("Hunde", "Hund"), ("Mäuse", "Maus"), ("einen Bären", "Bär")]
)
def test_german_plurals_of_typed_names_are_read(line, rank):
    view = at(
        "Hund Maus Bär | Hund Maus Bär",
        "Hund Maus Bär Hund Maus Bär",
        "custom-deck:ranks=Hund/Maus/Bär",
    ).view(0)
    narrator = text.Narrator(view, ["Ann", "Mia"], text.language("de"))
    assert narrator.parse(f"Mia, hast du {line}?", view) == gf.Ask(0, 1, rank)


@pytest.mark.parametrize("suit", ["🅰", "İzmir"])
def test_a_suit_with_an_unusual_capital_stays_as_typed(suit):
    narrator, _ = narrator_for("es", ("Vaca Gato", f"{suit} Azul"), gf.Card("Vaca", suit))
    assert narrator.say(gf.Card("Vaca", suit)) == f"la Vaca {suit}"


def test_a_tables_own_name_for_a_rank_is_used_beside_typed_ones():
    view = gf.new_game(2, rules_of("custom-deck:ranks=Cat/Dog/Fish/Owl")).view(0)
    narrator = text.Narrator(view, (), text.language("es") | {"rank.Fish": "pez"})
    assert narrator.phrase("name-of-rank", rank="Fish") == "pez"


@pytest.mark.parametrize("code", text.languages())
@pytest.mark.parametrize(
    ("rules", "reason", "named"),
    [
        ("custom-deck:ranks=Gato/Oso/Gato", "repeated-name", "Gato"),
        ("custom-deck:ranks=Gato/Oso", "too-few-cards", "21"),
        ("custom-deck:ranks=Gato/Oso,rank-scores", "no-value", "Gato"),
        (f"custom-deck:ranks=Gato/{'x' * 101}", "bad-name", "xxx"),
        ("families:members=Aves=Cisne", "small-family", ""),
        ("refill:cards=0", "whole-number", "1"),
        ("pairs,threes", "conflict", ""),
        ("teams", "refused", ""),
        ("refill:crads=1", "", ""),
    ],
)
def test_bad_settings_are_told_in_a_players_words(code, rules, reason, named):
    with pytest.raises(gf.RulesError) as caught:
        gf.new_game(3, gf.house_rules(rules))
    error = pickle.loads(pickle.dumps(caught.value))
    said = text.Narrator(gf.new_game(2).view(0), (), text.language(code)).say(error)
    assert (error.reason, named in said) == (reason, True)
    assert not {"=", "_"} & set(said)
    assert (said == text.language(code)["setup.other"]) == (not reason)


def test_a_refusal_that_may_be_a_lie_is_told_as_a_claim():
    view = at("7 | 7", "7 7", rule(gofish_unproven=lambda self: ["refusals"])).view(0)
    refusal = events.Refused(0, "5", None)
    assert text.Narrator(view).say(refusal) == "You claim to have no fives."


def test_a_teams_win_is_not_called_shared():
    view = random_game(rules_of("teams"), 4, seed=1)[-1].view(None)
    assert text.Narrator(view).say(view.latest[-1]).count("The team of Player") == 1

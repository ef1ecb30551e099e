"""What the page is sent, in the player's language. It is made from the player's view alone."""

from typing import Any

import gofish_rules as gf
from gofish_rules import bots, events, text
from web_table.game import ME, NO_NAME, Game
from web_table.lobby import form_of
from web_table.words import Words, opponent_names


def names_in(game: Game, words: Words) -> list[str]:
    name, *others = game.names
    if name == NO_NAME:
        name = text.Narrator(game.view, words=words).phrase("name.you")
    translated = opponent_names(words.get("language", "en"))
    return [name, *(translated.get(other, other) for other in others)]


def narrator_of(game: Game, words: Words) -> text.Narrator:
    return text.Narrator(game.view, names_in(game, words), words)


def summary(game: Game, words: Words) -> dict[str, Any]:
    """Return a game's line in the list of unfinished games, and its settings."""
    view, narrator = game.view, narrator_of(game, words)
    return {
        "names": [narrator.name(seat) for seat in range(len(game.names))],
        "move": view.move,
        "is_finished": view.is_over or ME in view.left,
        "form": form_of(game),
    }


def table(game: Game, words: Words) -> dict[str, Any]:
    """Return the view, with a sentence for each thing in it, and what the layout depends on."""
    view, narrator = game.view, narrator_of(game, words)
    data = view.to_dict()
    for key in ("events", "latest", "legal_actions", "interrupts"):
        for item, thing in zip(data[key], getattr(view, key), strict=True):
            item["text"] = narrator.say(thing)
    if view.decision:
        data["decision"]["text"] = narrator.say(view.decision)

    interrupts, give_up = [], None
    for item, action in zip(data["interrupts"], view.interrupts, strict=True):
        if isinstance(action, gf.Leave):
            give_up = item
        else:
            interrupts.append(item)

    asks = [a for a in (*view.legal_actions, *view.events) if isinstance(a, gf.Ask | events.Asked)]
    books = [sum(view.teams[book.owner] == team for book in view.books) for team in view.teams]
    rules = view.rules
    book_sizes = {rules.book_size(rules.group(c)) for c in rules.deck if not rules.is_wild(c)}
    return {
        **data,
        **summary(game, words),
        "interrupts": interrupts,
        "give_up": give_up,
        "is_out": _is_out(view),
        "targets": _targets(view, {ask.target for ask in asks}),
        "asks_name_cards": any(ask.suit is not None for ask in asks),
        "shows_points": list(view.scores) != books,
        "books_are_pairs": book_sizes == {2},
        "decided_moves": _decided_moves(game.state),
        "bot": game.bot,
        "ranks": view.rules.ranks,
        "how_to_play": narrator.say(view.rules),
    }


def _decided_moves(state: gf.State) -> list[int]:
    """List the moves that answered a decision. The log keeps each with the move that led to it."""
    if not state.rules.types:
        return []
    return [past.move + 1 for past in gf.replay(state) if past.view(ME).decision]


def _is_out(view: gf.View) -> bool:
    """Whether the player has no cards and none to draw, or was skipped at their last turn."""
    if view.is_over or view.to_act == ME:
        return False
    turns = [e for e in view.events if e in (events.TurnBegan(ME), events.SatOut(ME))]
    return (not view.hand and not view.pond_size) or turns[-1:] == [events.SatOut(ME)]


def _targets(view: gf.View, seen: set[int | str]) -> list[int | str]:
    """Return whom the page keeps an Ask button for, given the targets seen in this game."""
    targets: list[int | str] = []
    if seen != {gf.EVERYONE}:
        targets += [seat for seat in range(len(view.hand_sizes)) if seat != ME]
    if gf.EVERYONE in seen:
        targets.append(gf.EVERYONE)
    return targets


def deck(game: Game, words: Words) -> dict[str, Any]:
    """Return the name of every card and group in the deck, which is no secret."""
    rules, narrator = game.view.rules, narrator_of(game, words)
    cards = [
        {
            "rank": card.rank,
            "suit": card.suit,
            "group": rules.group(card),
            "text": narrator.say(card),
            "letter": words.get(f"letter.{card.rank}", card.rank),
            "rank_text": narrator.phrase("name-of-rank", rank=card.rank),
            "suit_text": narrator.phrase("name-of-suit", suit=card.suit),
        }
        for card in dict.fromkeys(rules.deck)
    ]
    groups = [
        {"group": group, "text": narrator.phrase("name-of-rank", rank=group)}
        for group in rules.groups
    ]
    return {"cards": cards, "groups": groups}


def hint(game: Game, words: Words) -> dict[str, Any]:
    found = bots.hint(game.view, names_in(game, words), words)
    return {
        "action": gf.action_to_dict(found.action, game.view),
        "text": found.text,
        "evidence": found.evidence_index,
    }


def how_to_play(rules: gf.Rules, words: Words, players: int = 2) -> str:
    """Return the rules text before there is a game. A narrator needs a view, so deal one."""
    players = min(rules.player_counts, default=players)  # if no table fits, `new_game` says why
    return text.Narrator(gf.new_game(players, rules).view(None), words=words).say(rules)


def _settings_narrator(words: Words) -> text.Narrator:
    """There is no game yet, and any view will do for a refusal."""
    return text.Narrator(gf.new_game(2).view(None), words=words)


def with_reasons(rules: list[dict[str, Any]], words: Words) -> list[dict[str, Any]]:
    """Add to each conflict of a lobby's house rules its reason in a player's words."""
    narrator, explained = _settings_narrator(words), []
    for rule in rules:
        if conflict := rule["conflict"]:
            error = gf.RulesError(reason=conflict["reason"], details=conflict["details"])
            conflict = conflict | {"text": narrator.say(error)}
        explained.append(rule | {"conflict": conflict})
    return explained


def bad_settings(error: gf.RulesError, words: Words) -> dict[str, Any]:
    """Return why some settings can't be used, in a player's words, and what that is about."""
    said = _settings_narrator(words).say(error)
    return {"text": said, "reason": error.reason, "details": {**error.details}}

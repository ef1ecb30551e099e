"""The routes.

No handler awaits between reading a game and saving it, so two requests can't interleave there.
The page asks for each bot's move when it has finished showing the one before.
"""

import json
import logging
from functools import cache, lru_cache, partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import gofish_rules as gf
from web_table import lobby, replies, words
from web_table.game import Game, Stuck
from web_table.guards import move_in_query, own_pages_only, read_move, read_object
from web_table.store import NoSuchGame, Store

log = logging.getLogger("web_table")


class Reply(JSONResponse):
    def render(self, content: object) -> bytes:
        """Write ASCII, since a name that the page sent may not be valid Unicode."""
        return json.dumps(content, separators=(",", ":")).encode()


def create_app(saves: Path, catalog: gf.Catalog | None = None) -> Starlette:
    """Return the table. By default it offers the built-in rules and bots, and those installed."""
    api = Api(saves, catalog or gf.Catalog())
    routes = [
        Route("/languages", api.languages),
        Route("/rules", api.describe),
        Route("/lobby", api.check_form, methods=["POST"]),
        Route("/games", api.deal, methods=["POST"]),
        Route("/games/{id}", api.look),
        Route("/games/{id}/summary", api.summary),
        Route("/games/{id}/deck", api.deck),
        Route("/games/{id}/hint", api.hint),
        Route("/games/{id}/my-move", api.my_move, methods=["POST"]),
        Route("/games/{id}/bot-move", api.bot_move, methods=["POST"]),
    ]
    pages = StaticFiles(directory=words.STATIC, html=True)
    return Starlette(
        routes=[Mount("/api", routes=routes), Mount("/", pages)],
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=own_pages_only)],
        exception_handlers=dict.fromkeys(
            (HTTPException, NoSuchGame, gf.GoFishError, OSError), explain
        ),
    )


class Api:
    def __init__(self, saves: Path, catalog: gf.Catalog) -> None:
        for name, problem in catalog.broken.items():
            log.warning("The plugin %r isn't on offer: %s", name, problem)
        self._catalog = catalog
        self._store = Store(saves, catalog)
        self._lobby = lru_cache(100)(partial(gf.lobby, catalog=catalog))  # it tries every rule
        self._plugin_labels = cache(partial(words.plugin_labels, catalog))

    async def languages(self, request: Request) -> Reply:
        found = words.languages()
        return Reply({code: table["language.name"] for code, table in found.items()})

    async def describe(self, request: Request) -> Reply:
        rules = lobby.rules_with(request.query_params.getlist("on"))
        return Reply({"how_to_play": replies.how_to_play(rules, words_of(request))})

    async def check_form(self, request: Request) -> Reply:
        form, table = await read_object(request), words_of(request)
        rules = lobby.rules_of(form, self._catalog)
        opponents = form.get("opponents")
        players = 1 + opponents if type(opponents) is int else 2
        offers = self._lobby(rules)
        return Reply(
            {
                **offers,
                "house_rules": replies.with_reasons(offers["house_rules"], table),
                "how_to_play": replies.how_to_play(rules, table, players),
                "card_names": words.card_names(table),
                "labels": self._plugin_labels(table.get("language", "en")),
            }
        )

    async def deal(self, request: Request) -> Reply:
        game = lobby.deal(await read_object(request), self._catalog)
        table = replies.table(game, words_of(request))
        return Reply({"id": self._store.add(game), **table}, 201)

    async def look(self, request: Request) -> Reply:
        """With `?move=N`, `played` is the player's action at that move, if they made it."""
        game, move = self._load(request), move_in_query(request)
        played = None if move is None else game.my_action_at(move)
        table = replies.table(game, words_of(request))
        return Reply({**table, "played": played and played.to_dict()})

    async def summary(self, request: Request) -> Reply:
        summary = replies.summary(self._load(request), words_of(request))
        return Reply({**summary, "saved_at": self._store.saved_at(request.path_params["id"])})

    async def deck(self, request: Request) -> Reply:
        return Reply(replies.deck(self._load(request), words_of(request)))

    async def hint(self, request: Request) -> Reply:
        game = self._load(request)
        if move_in_query(request) not in (None, game.view.move):
            raise gf.IllegalAction("stale-move", "The game has moved on since then.")
        return Reply(replies.hint(game, words_of(request)))

    async def my_move(self, request: Request) -> Reply:
        data = await read_move(request)
        game = self._load(request)
        game.play(gf.action_from_dict(data, game.view))
        return self._keep(request, game)

    async def bot_move(self, request: Request) -> Reply:
        """With `"skip": true`, the bots play on until the player must decide."""
        data = await read_move(request)
        game = self._load(request)
        game.play_bots_from(data["move"], skip=data.get("skip") is True)
        return self._keep(request, game)

    def _load(self, request: Request) -> Game:
        return self._store.get(request.path_params["id"])

    def _keep(self, request: Request, game: Game) -> Reply:
        # The reply is made first, so that a request that fails has changed nothing.
        response = Reply(replies.table(game, words_of(request)))
        self._store.put(request.path_params["id"], game)
        return response


def words_of(request: Request) -> words.Words:
    """Return the words for `?language=de`. English stands in for a language that isn't offered."""
    found = words.languages()
    return found.get(request.query_params.get("language"), found["en"])


def explain(request: Request, error: Exception) -> Reply:
    """Answer with the error in English, and a code by which the page can translate it."""
    match error:
        case HTTPException(status_code=413):
            return refuse(413, "too-long", error.detail)
        case HTTPException():
            return refuse(error.status_code, "bad-request", error.detail)
        case NoSuchGame():
            return refuse(404, "no-such-game", "There is no such game.")
        case gf.IllegalAction(code="stale-move" | "not-your-turn" | "game-over"):
            return refuse(409, error.code, str(error))
        case gf.IllegalAction():
            return refuse(400, error.code, str(error))
        case gf.RuleConflict():
            names = [name for name in (error.first, error.second) if name]
            said = replies.bad_settings(error, words_of(request))
            return refuse(400, "conflict", str(error), rules=names, why=error.why, **said)
        case Stuck():
            return refuse(400, "stuck", str(error))
        case gf.RulesError():
            return refuse(
                400, "bad-settings", str(error), **replies.bad_settings(error, words_of(request))
            )
        case gf.LoadError():  # its words may name a hidden card, so they stay on the server
            log.warning("Game %s: %s", request.path_params.get("id"), error)
            message = "This game's save is damaged, or needs a plugin. The file is kept as it is."
            return refuse(422, "damaged", message)
        case gf.PluginError():
            log.error("%s", error)
            return refuse(500, "plugin", "A plugin failed, so nothing has changed.")
    log.error("%s", error)
    return refuse(500, "not-saved", "The game couldn't be read or saved, so nothing has changed.")


def refuse(status: int, code: str, message: str, **more: object) -> Reply:
    return Reply({"error": message, "code": code, **more}, status)

"""The routes.

No handler awaits between reading a game and saving it, so two requests can't interleave there.
The page asks for each bot's move when it has finished showing the one before.
"""

import logging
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
from web_table.game import Game, rules_with
from web_table.guards import own_pages_only, read_move, read_object
from web_table.store import NoSuchGame, Store

log = logging.getLogger("web_table")


def create_app(saves: Path) -> Starlette:
    store = Store(saves)

    def load(request: Request) -> Game:
        return store.get(request.path_params["id"])

    def keep(request: Request, game: Game) -> JSONResponse:
        store.put(request.path_params["id"], game)
        return JSONResponse(game.for_browser())

    async def describe(request: Request) -> JSONResponse:
        rules = rules_with(request.query_params.getlist("on"))
        return JSONResponse({"how_to_play": rules.describe()})

    async def deal(request: Request) -> JSONResponse:
        game = Game.deal(await read_object(request))
        return JSONResponse({"id": store.add(game), **game.for_browser()}, 201)

    async def look(request: Request) -> JSONResponse:
        return JSONResponse(load(request).for_browser())

    async def hint(request: Request) -> JSONResponse:
        return JSONResponse(load(request).hint())

    async def my_move(request: Request) -> JSONResponse:
        data = await read_move(request)
        return keep(request, load(request).after_my_move(data))

    async def bot_move(request: Request) -> JSONResponse:
        data = await read_move(request)
        return keep(request, load(request).after_bot_move(data["move"]))

    api = [
        Route("/rules", describe),
        Route("/games", deal, methods=["POST"]),
        Route("/games/{id}", look),
        Route("/games/{id}/hint", hint),
        Route("/games/{id}/my-move", my_move, methods=["POST"]),
        Route("/games/{id}/bot-move", bot_move, methods=["POST"]),
    ]
    pages = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    return Starlette(
        routes=[Mount("/api", routes=api), Mount("/", pages)],
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=own_pages_only)],
        exception_handlers=dict.fromkeys(
            (HTTPException, NoSuchGame, gf.GoFishError, OSError), explain
        ),
    )


def explain(request: Request, error: Exception) -> JSONResponse:
    match error:
        case HTTPException():
            status, message = error.status_code, error.detail
        case NoSuchGame():
            status, message = 404, "There is no such game."
        case gf.IllegalAction(code="stale-move" | "not-your-turn" | "game-over"):
            status, message = 409, str(error)
        case gf.IllegalAction() | gf.RulesError():
            status, message = 400, str(error)
        case gf.LoadError():  # its words may name a hidden card, so they stay on the server
            log.warning("Game %s: %s", request.path_params["id"], error)
            status, message = 422, "This game's save is damaged. The file is kept as it is."
        case _:
            log.error("%s", error)
            status, message = 500, "The game couldn't be read or saved, so nothing has changed."
    return JSONResponse({"error": message}, status)

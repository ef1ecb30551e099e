"""What a request must be like before the game sees it."""

import json
import re
from typing import Any

from starlette.exceptions import HTTPException
from starlette.middleware.base import RequestResponseEndpoint
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

MAX_BODY = 4096
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


async def own_pages_only(request: Request, call_next: RequestResponseEndpoint) -> Response:
    """Refuse other sites' requests, and names that were merely pointed at this machine."""
    host = request.headers.get("host", "")
    is_local = re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", host)
    if is_local and request.headers.get("origin", f"http://{host}") == f"http://{host}":
        response = await call_next(request)
    else:
        response = JSONResponse({"error": "The table only answers its own pages."}, 403)
    response.headers.update(HEADERS)
    return response


async def read_object(request: Request) -> dict[str, Any]:
    """Return a request's body, if it is a small JSON object."""
    if request.headers.get("content-type", "").split(";")[0].strip() != "application/json":
        raise HTTPException(415, "Send JSON, as application/json.")
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise HTTPException(413, f"A request holds up to {MAX_BODY} bytes.")
    except ClientDisconnect:  # the page has stopped waiting
        raise HTTPException(400, "The request was cut short.") from None
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise HTTPException(400, "The body must be a JSON object.")
    return data


async def read_move(request: Request) -> dict[str, Any]:
    """Return a body that says which move it is for, so that it can't be played twice."""
    data = await read_object(request)
    if type(data.get("move")) is not int:
        raise HTTPException(400, "The body needs the number of the move, as `move`.")
    return data


def move_in_query(request: Request) -> int | None:
    """Return the number in `?move=N`, if there is one."""
    move = request.query_params.get("move")
    if move is None:
        return None
    if not re.fullmatch(r"[0-9]{1,9}", move):
        raise HTTPException(400, "`move` must be the number of a move.")
    return int(move)

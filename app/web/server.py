"""The server's routes."""

import asyncio
import hmac
import mimetypes
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

from fastapi import APIRouter, FastAPI, HTTPException, Request, WebSocket
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ValidationError

from ...rules import MafiazooError, SetupError
from .connection import Connection
from .guards import MAX_MESSAGE, Guard
from .hall import Hall
from .plan import digest
from .setup import Choice, Json, Setup, describe_lobby, explain, preview
from .table import Refused, Table

STATIC = Path(__file__).parent / "static"
# The replay is one file with its own script. The sandbox keeps it from the tokens in this site's storage.
_REPLAY_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline';"
    " img-src data:"
)
Body = TypeVar("Body", bound=BaseModel)
routes = APIRouter()


def create_app(hall: Hall, key: str, url: str = "") -> FastAPI:
    """`key` lets a host create tables. `url` is the address that guests use, if it is known."""

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncGenerator[None]:
        hall.resume()
        yield

    # Windows may have registered another type, and browsers then refuse the modules.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.hall, app.state.key, app.state.url = hall, digest(key), url
    app.include_router(routes)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Guard, addresses=[url] if url else [])
    app.add_exception_handler(MafiazooError, _refuse)
    return app


def _refuse(_request: Request, error: Exception) -> JSONResponse:
    reason = str(error).encode(errors="replace").decode()
    return JSONResponse({"detail": reason}, 404 if isinstance(error, Refused) else 400)


def _hall(request: Request | WebSocket) -> Hall:
    return request.app.state.hall


def _check_key(request: Request) -> None:
    given = request.headers.get("authorization", "").removeprefix("Bearer ")
    if not hmac.compare_digest(digest(unquote(given)), request.app.state.key):
        raise HTTPException(401, "That is not the key that the server printed when it started.")


async def _read(request: Request, model: type[Body]) -> Body:
    _check_key(request)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE:
            raise HTTPException(413, f"A request is limited to {MAX_MESSAGE:,} bytes.")
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        raise SetupError(explain(error)) from None


def _ended(request: Request, table_id: str) -> Table:
    table = _hall(request).find(table_id)
    if table.plan.stage != "over":
        raise HTTPException(403, "The record holds every secret, so it opens when the game is over.")
    return table


@routes.get("/")
async def lobby_page() -> FileResponse:
    return FileResponse(STATIC / "lobby.html")


@routes.get("/api/lobby")
async def lobby(request: Request) -> Json:
    _check_key(request)
    return describe_lobby(_hall(request).config)


@routes.get("/api/address")
async def address(request: Request) -> Json:
    return {"url": request.app.state.url}


@routes.post("/api/preview")
async def preview_table(request: Request) -> Json:
    return preview(await _read(request, Choice))


@routes.post("/api/tables")
async def create_table(request: Request) -> Json:
    table, token = _hall(request).create(await _read(request, Setup))
    return {"id": table.plan.id, "token": token}


@routes.get("/t/{table_id}")
async def table_page() -> FileResponse:
    return FileResponse(STATIC / "table.html")


@routes.websocket("/t/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    await Connection(socket).serve(_hall(socket), table_id)


@routes.get("/t/{table_id}/replay")
async def replay(request: Request, table_id: str) -> HTMLResponse:
    from ...evals.viewer import replay_html

    page = await asyncio.to_thread(replay_html, _ended(request, table_id).recorder.record)
    return HTMLResponse(page, headers={"Content-Security-Policy": _REPLAY_POLICY})


@routes.get("/t/{table_id}/record")
async def record(request: Request, table_id: str) -> FileResponse:
    name = _ended(request, table_id).plan.record
    return FileResponse(_hall(request).games / name, media_type="application/jsonl", filename=name)

"""The server's routes."""

import asyncio
import hmac
import mimetypes
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

from fastapi import APIRouter, FastAPI, HTTPException, Request, WebSocket
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ValidationError

from ...evals.records import read_record
from ...rules import MafiazooError, SetupError
from .connection import Connection
from .guards import MAX_MESSAGE, Guard
from .registry import TableRegistry
from .saved import digest
from .setup import Json, RulesChoice, Setup, describe_lobby, explain, preview
from .table import Refused, WebTable

STATIC = Path(__file__).parent / "static"
# The replay is one file with its own script. The sandbox keeps it from the tokens in this site's storage.
_REPLAY_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline';"
    " img-src data:"
)
Body = TypeVar("Body", bound=BaseModel)
routes = APIRouter()


def create_app(tables: TableRegistry, key: str, url: str = "") -> FastAPI:
    """`key` lets a host create tables. `url` is the address that guests use, if it is known."""

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncGenerator[None]:
        tables.resume()
        yield

    # Windows may have registered another type, and browsers then refuse the modules.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.tables, app.state.key, app.state.url = tables, digest(key), url
    app.include_router(routes)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Guard, addresses=[url] if url else [])
    app.add_exception_handler(MafiazooError, _refuse)
    return app


def _refuse(_request: Request, error: Exception) -> JSONResponse:
    reason = str(error).encode(errors="replace").decode()
    return JSONResponse({"detail": reason}, 404 if isinstance(error, Refused) else 400)


def _tables(request: Request | WebSocket) -> TableRegistry:
    return request.app.state.tables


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


async def _stored(table: WebTable) -> bool:
    """Whether all that has happened at the table has reached the disk."""
    stored = asyncio.get_running_loop().create_future()
    table.storage.then(lambda written: None if stored.done() else stored.set_result(written))
    return await stored


async def _record_path(request: Request, table_id: str, game: int | None) -> Path:
    """Of a table's game by its number from 1, or of its present one."""
    table = _tables(request).find(table_id)
    saved = table.saved
    names = [*(result.record for result in saved.earlier), saved.record]
    if game is not None and not 1 <= game <= len(names):
        raise HTTPException(404, "This table has no such game.")
    name = names[-1 if game is None else game - 1]
    if name == saved.record and not saved.ended:
        raise HTTPException(403, "The record holds every secret, so it opens when the game is over.")
    await _stored(table)
    return _tables(request).games / name


def _replay_page(path: Path) -> str:
    """Without what the models thought: anybody with the table's address can open this."""
    from ...evals.viewer import replay_html

    return replay_html(replace(read_record(path), calls=[]))


@routes.get("/")
async def lobby_page() -> FileResponse:
    return FileResponse(STATIC / "lobby.html")


@routes.get("/api/lobby")
async def lobby(request: Request) -> Json:
    _check_key(request)
    return describe_lobby(_tables(request).config)


@routes.get("/api/address")
async def address(request: Request) -> Json:
    return {"url": request.app.state.url}


@routes.post("/api/preview")
async def preview_table(request: Request) -> Json:
    return preview(await _read(request, RulesChoice))


@routes.post("/api/tables")
async def create_table(request: Request) -> Json:
    table, token = _tables(request).create(await _read(request, Setup))
    if not await _stored(table):
        del _tables(request).tables[table.saved.id]
        raise HTTPException(507, "The server cannot write the table's files. Its log says why.")
    return {"id": table.saved.id, "token": token}


@routes.get("/t/{table_id}")
async def table_page() -> FileResponse:
    return FileResponse(STATIC / "table.html")


@routes.websocket("/t/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    await Connection(socket).serve(_tables(socket), table_id)


@routes.get("/t/{table_id}/replay")
async def replay(request: Request, table_id: str, game: int | None = None) -> HTMLResponse:
    page = await asyncio.to_thread(_replay_page, await _record_path(request, table_id, game))
    return HTMLResponse(page, headers={"Content-Security-Policy": _REPLAY_POLICY})


@routes.get("/t/{table_id}/record")
async def record(request: Request, table_id: str, game: int | None = None) -> FileResponse:
    path = await _record_path(request, table_id, game)
    return FileResponse(path, media_type="application/jsonl", filename=path.name)

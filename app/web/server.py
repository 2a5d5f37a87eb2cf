"""The server's routes."""

import mimetypes
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, FastAPI, HTTPException, Request, WebSocket
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from ...rules import MafiazooError
from .clients import Refused
from .connection import Connection
from .guards import Guard
from .messages import MESSAGE
from .registry import TableRegistry
from .requests import check_key, read_body, record_name, record_response, replay_response, stored
from .room.routes import add_rooms
from .saved import digest
from .setup import Json, RulesChoice, Setup, describe_lobby, preview

STATIC = Path(__file__).parent / "static"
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
    add_rooms(app, tables)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Guard, addresses=[url] if url else [])
    app.add_exception_handler(MafiazooError, _refuse)
    return app


def _refuse(_request: Request, error: Exception) -> JSONResponse:
    reason = str(error).encode(errors="replace").decode()
    return JSONResponse({"detail": reason}, 404 if isinstance(error, Refused) else 400)


def _tables(request: Request | WebSocket) -> TableRegistry:
    return request.app.state.tables


async def _record_path(request: Request, table_id: str, game: int | None) -> Path:
    table = _tables(request).find(table_id)
    name = record_name(table.saved, game)
    await stored(table.storage)
    return _tables(request).games / name


@routes.get("/")
async def lobby_page() -> FileResponse:
    return FileResponse(STATIC / "lobby.html")


@routes.get("/api/lobby")
async def lobby(request: Request) -> Json:
    check_key(request)
    return describe_lobby(_tables(request).config)


@routes.get("/api/address")
async def address(request: Request) -> Json:
    return {"url": request.app.state.url}


@routes.post("/api/preview")
async def preview_table(request: Request) -> Json:
    return preview(await read_body(request, RulesChoice))


@routes.post("/api/tables")
async def create_table(request: Request) -> Json:
    table, token = _tables(request).create(await read_body(request, Setup))
    if not await stored(table.storage):
        del _tables(request).tables[table.saved.id]
        raise HTTPException(507, "The server cannot write the table's files. Its log says why.")
    return {"id": table.saved.id, "token": token}


@routes.get("/t/{table_id}")
async def table_page() -> FileResponse:
    return FileResponse(STATIC / "table.html")


@routes.websocket("/t/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    await Connection(socket, MESSAGE).serve(_tables(socket), table_id)


@routes.get("/t/{table_id}/replay")
async def replay(request: Request, table_id: str, game: int | None = None) -> HTMLResponse:
    return await replay_response(await _record_path(request, table_id, game))


@routes.get("/t/{table_id}/record")
async def record(request: Request, table_id: str, game: int | None = None) -> FileResponse:
    return record_response(await _record_path(request, table_id, game))

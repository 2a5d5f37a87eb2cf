"""The rooms' routes."""

from pathlib import Path

from fastapi import APIRouter, FastAPI, HTTPException, Request, WebSocket
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles

from ..connection import Connection
from ..registry import TableRegistry
from ..requests import check_key, read_body, record_name, record_response, replay_response, stored
from ..setup import Json, RulesChoice
from .messages import MESSAGE
from .registry import RoomRegistry
from .setup import RoomSetup, describe_choices, preview_room

STATIC = Path(__file__).parent / "static"
routes = APIRouter()


def add_rooms(app: FastAPI, tables: TableRegistry) -> None:
    app.state.rooms = RoomRegistry(tables.folder, tables.config, tables.scheduler)
    app.include_router(routes)
    app.mount("/room/static", StaticFiles(directory=STATIC))


def _rooms(request: Request | WebSocket) -> RoomRegistry:
    return request.app.state.rooms


async def _record_path(request: Request, room_id: str, game: int | None) -> Path:
    rooms = _rooms(request)
    name = record_name(rooms.saved(room_id), game)
    if room := rooms.rooms.get(room_id):
        await stored(room)
    return rooms.games / name


@routes.get("/room")
async def setup_page() -> FileResponse:
    return FileResponse(STATIC / "setup.html")


@routes.get("/api/rooms")
async def choices(request: Request) -> Json:
    check_key(request)
    return describe_choices(_rooms(request).config)


@routes.post("/api/rooms/preview")
async def preview(request: Request) -> Json:
    return preview_room(await read_body(request, RulesChoice))


@routes.post("/api/rooms")
async def create_room(request: Request) -> Json:
    room, token = _rooms(request).create(await read_body(request, RoomSetup))
    if not await stored(room):
        del _rooms(request).rooms[room.saved.id]
        raise HTTPException(507, "The server cannot write the room's files. Its log says why.")
    return {"id": room.saved.id, "token": token}


@routes.get("/r/{room_id}")
async def room_page() -> FileResponse:
    return FileResponse(STATIC / "room.html")


@routes.websocket("/r/{room_id}/socket")
async def room_socket(socket: WebSocket, room_id: str) -> None:
    await Connection(socket, MESSAGE).serve(_rooms(socket), room_id)


@routes.get("/r/{room_id}/replay")
async def replay(request: Request, room_id: str, game: int | None = None) -> HTMLResponse:
    return await replay_response(await _record_path(request, room_id, game))


@routes.get("/r/{room_id}/record")
async def record(request: Request, room_id: str, game: int | None = None) -> FileResponse:
    return record_response(await _record_path(request, room_id, game))

"""What the routes of tables and rooms share: the key, a request's body, and a game's record and replay."""

import asyncio
import hmac
from dataclasses import replace
from pathlib import Path
from typing import Protocol, TypeVar
from urllib.parse import unquote

from fastapi import HTTPException, Request
from fastapi.responses import FileResponse, HTMLResponse
from pydantic import BaseModel, ValidationError

from ...evals.records import read_record
from ...rules import SetupError
from .guards import MAX_MESSAGE
from .saved import SavedGroup, digest
from .setup import explain
from .storage import Waiter

# The replay is one file with its own script. The sandbox keeps it from the tokens in this site's storage.
_REPLAY_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline';"
    " img-src data:"
)
Body = TypeVar("Body", bound=BaseModel)


class Stores(Protocol):
    def then(self, *waiters: Waiter) -> None: ...


def check_key(request: Request) -> None:
    given = request.headers.get("authorization", "").removeprefix("Bearer ")
    if not hmac.compare_digest(digest(unquote(given)), request.app.state.key):
        raise HTTPException(401, "That is not the key that the server printed when it started.")


async def read_body(request: Request, model: type[Body]) -> Body:
    check_key(request)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE:
            raise HTTPException(413, f"A request is limited to {MAX_MESSAGE:,} bytes.")
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        raise SetupError(explain(error)) from None


async def stored(storage: Stores) -> bool:
    """Whether all that was given to a storage has reached the disk."""
    done = asyncio.get_running_loop().create_future()
    storage.then(lambda written: None if done.done() else done.set_result(written))
    return await done


def record_name(saved: SavedGroup, game: int | None) -> str:
    """Of a game by its number from 1, or of the present one, if it has no secret left."""
    names = [*(result.record for result in saved.earlier), saved.record]
    if game is not None and not 1 <= game <= len(names):
        raise HTTPException(404, "This table has no such game.")
    name = names[-1 if game is None else game - 1]
    if name == saved.record and not saved.ended:
        raise HTTPException(403, "The record holds every secret, so it opens when the game is over.")
    return name


def record_response(path: Path) -> FileResponse:
    return FileResponse(path, media_type="application/jsonl", filename=path.name)


async def replay_response(path: Path) -> HTMLResponse:
    page = await asyncio.to_thread(_replay_page, path)
    return HTMLResponse(page, headers={"Content-Security-Policy": _REPLAY_POLICY})


def _replay_page(path: Path) -> str:
    """Without what the models thought: anybody with the table's address can open this."""
    from ...evals.viewer import replay_html

    return replay_html(replace(read_record(path), calls=[]))

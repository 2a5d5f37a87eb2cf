from pathlib import Path
from typing import Annotated

import typer


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="Where to listen; 0.0.0.0 opens the network.")] = "127.0.0.1",
    url: Annotated[str, typer.Option(help="The address that guests use, for links and QR codes.")] = "",
    out: Annotated[Path, typer.Option(help="Keep records and tables here.")] = Path("runs/web"),
    offer: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=SPEC", help="Let hosts seat this model, policy or Python agent."),
    ] = None,
    config: Annotated[Path | None, typer.Option(help="A YAML file of agents and limits.")] = None,
) -> None:
    """Host games of people, models and bots in a browser."""
    from ..web.config import load_config
    from ..web.launch import serve

    serve(out, load_config(config, offer or ()), host, port, url)

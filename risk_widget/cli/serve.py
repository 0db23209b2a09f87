"""`risk-widget serve`."""

import asyncio
import sqlite3
from pathlib import Path
from typing import Annotated

import typer


def serve(
    ip: Annotated[str, typer.Option(help="Where to listen. 0.0.0.0 is every network.")] = (
        "127.0.0.1"
    ),
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8765,
    public_url: Annotated[
        str | None, typer.Option(help="The address that invite links get, behind a proxy.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="The folder for the rooms and the host key.")
    ] = None,
) -> None:
    """Run a server for online games, on which notebooks can host."""
    from ..server.standalone import run_alone  # the other commands need no Tornado

    try:
        asyncio.run(run_alone(ip, port, public_url, data))
    except (ValueError, OSError, sqlite3.Error) as error:
        typer.echo(f"Cannot serve on {ip}:{port}: {error}", err=True)
        raise typer.Exit(1) from None

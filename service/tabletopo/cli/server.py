"""Serving, and writing the schemas."""

import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from tabletopo.cli.console import Tables, load_resources, say, warn
from tabletopo.games.registry import KNOWN_EFFECTS
from tabletopo.own_data import allow_own_keys
from tabletopo.packs.pack import PackSpec, suggest_effects

SECONDS_TO_FINISH = 25
"""What open requests get after SIGTERM."""
SECONDS_KEPT_ALIVE = 75
"""Longer than a proxy keeps an idle connection, so that the proxy is the one to close it."""
SECONDS_TO_START = 30


def serve(
    host: Annotated[str, Option(help="The address to listen on. Use 0.0.0.0 to let phones reach it.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="The port.")] = 8000,
    workers: Annotated[int, Option(min=1, help="Worker processes.")] = 1,
    tables: Tables = None,
) -> None:
    """Serve REST, GraphQL and the table-side page."""
    import uvicorn

    settings = load_resources(tables).settings
    os.environ["TABLETOPO_TABLES"] = os.pathsep.join(map(str, settings.tables))
    if sys.stderr.isatty():
        warn(f"Tabletopo is at http://{host}:{port}, with its API at /docs and /graphql. Ctrl-C stops it.")
    with ExitStack() as stack:
        if workers > 1:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(TemporaryDirectory(prefix="tabletopo-"))
        uvicorn.run(
            "tabletopo.app:create_app",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            # httptools drops the body of a POST that offers an upgrade, and takes headers of any size.
            http="zttp",
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=settings.trusted_proxies,
            ws_max_size=settings.max_body,
            timeout_keep_alive=SECONDS_KEPT_ALIVE,
            timeout_graceful_shutdown=SECONDS_TO_FINISH,
            timeout_worker_healthcheck=SECONDS_TO_START,
        )


def schemas() -> dict[str, str]:
    from tabletopo.api.graphql.schema import schema_text
    from tabletopo.api.rest.components import Untitled
    from tabletopo.api.rest.openapi import openapi

    pack = {"$schema": Untitled.schema_dialect, **PackSpec.model_json_schema(schema_generator=Untitled)}
    suggest_effects(pack, KNOWN_EFFECTS)
    for mapping in (pack, *pack["$defs"].values()):
        allow_own_keys(mapping)
    return {
        "openapi.json": json.dumps(openapi(), indent=1) + "\n",
        "pack.schema.json": json.dumps(pack, indent=1) + "\n",
        "schema.graphql": schema_text(),
    }


def schema(folder: Annotated[Path, Argument(help="Where to write them.")] = Path("schema")) -> None:
    """Write the OpenAPI, GraphQL and pack schemas."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in schemas().items():
        (folder / name).write_text(text, encoding="utf-8")
        say(str(folder / name))

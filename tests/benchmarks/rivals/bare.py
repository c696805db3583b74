"""Starlette at its fastest: one route, constant bytes."""

import sys
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

BODY = Path(sys.argv[2]).read_bytes()


async def constant(_):
    return Response(BODY, media_type="application/json")


app = Starlette(routes=[Route("/v1/tables/{id}/rolls", constant)])
uvicorn.run(app, port=int(sys.argv[1]), access_log=False, log_level="warning", http="zttp")

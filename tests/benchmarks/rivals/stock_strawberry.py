"""Strawberry as its manual shows it, with both its caches. The rolls are made by our own roller."""

import sys

import strawberry
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Route
from strawberry.asgi import GraphQL
from strawberry.extensions import ParserCache, ValidationCache

from tabletopo.cli.console import load_resources
from tabletopo.operations import rolls as operations
from tabletopo.work.processes import collect_seldom

RESOURCES = load_resources(None)


@strawberry.type
class Entry:
    name: str
    text: str


@strawberry.type
class Roll:
    index: int
    dice: list[int]
    total: int
    entry: Entry


@strawberry.type
class Rolls:
    table: str
    seed: str
    link: str | None
    rolls: list[Roll]


@strawberry.type
class Query:
    @strawberry.field
    def rolls(self, table: str, seed: str | None = None, count: int = 1) -> Rolls:
        return operations.rolls.here(RESOURCES, operations.RollsRequest(table=table, seed=seed, count=count))


schema = strawberry.Schema(Query, extensions=[ParserCache, ValidationCache])
app = Starlette(routes=[Route("/graphql", GraphQL(schema))])
collect_seldom()
uvicorn.run(app, port=int(sys.argv[1]), access_log=False, log_level="warning", http="zttp")

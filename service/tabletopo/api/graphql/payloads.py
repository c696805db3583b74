"""What a client sends for one operation, and Apollo's automatic persisted queries."""

from hashlib import sha256
from typing import Any

from cachetools import LRUCache
from graphql import GraphQLError
from strawberry.http import GraphQLRequestData

from tabletopo.api.graphql.schema import Schema
from tabletopo.faults import refusal, validated
from tabletopo.model import Model
from tabletopo.operations.context import Context

PERSISTED_CHARACTERS = 2_000_000
CHARACTERS_PER_ENTRY = 300
"""What the cache's own record of a query takes."""


class Payload(Model):
    query: str | None = None
    variables: dict[str, Any] | None = None
    operation_name: str | None = None
    extensions: dict[str, Any] | None = None


class UnknownHash(GraphQLError):
    """The client should send the query's text along with its hash. Apollo's clients know this by its exact words."""

    def __init__(self) -> None:
        super().__init__("PersistedQueryNotFound", extensions={"code": "PERSISTED_QUERY_NOT_FOUND"})


class PayloadReader:
    """Each worker keeps the queries that it has been sent. A client that finds one forgotten sends it again."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._queries: LRUCache[str, str] = LRUCache(PERSISTED_CHARACTERS, _size_of)

    async def read(self, data: Any, caller: Context) -> GraphQLRequestData:
        payload = validated(Payload, data)
        digest = _persisted_hash(payload)
        query = payload.query
        if digest and query is not None:
            await self._keep(digest, query, caller)
        elif digest:
            query = self._queries.get(digest)
            if query is None:
                raise UnknownHash
        if query is None:
            raise refusal("invalid", "query is required.", rule="missing-field", where="query")
        return GraphQLRequestData(query, payload.variables, payload.operation_name or None, payload.extensions)

    async def _keep(self, digest: str, query: str, caller: Context) -> None:
        if sha256(query.encode(errors="replace")).hexdigest() != digest:
            message = "sha256Hash is not the SHA-256 of the query."
            raise refusal("invalid", message, where="extensions.persistedQuery.sha256Hash")
        # This refuses a query that is too large, or that holds a secret, before it is kept.
        await self._schema.survey(query, caller)
        if _size_of(query) <= PERSISTED_CHARACTERS:
            self._queries[digest] = query


def _size_of(query: str) -> int:
    return CHARACTERS_PER_ENTRY + len(query)


def _persisted_hash(payload: Payload) -> str | None:
    match (payload.extensions or {}).get("persistedQuery"):
        case None:
            return None
        case {"version": 1, "sha256Hash": str(digest)} if digest:
            return digest.lower()
        case _:
            message = "A persisted query has a `version` of 1 and a `sha256Hash`."
            raise refusal("invalid", message, where="extensions.persistedQuery")

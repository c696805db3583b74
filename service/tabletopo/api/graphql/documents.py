"""Reading a query: bounded first, then validated, then remembered."""

from collections import Counter, OrderedDict
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import graphql as gql

from tabletopo.api.graphql.schema import schema
from tabletopo.faults import Fault, Refusal, refusal, refuse_over
from tabletopo.limits import Limits
from tabletopo.operations.context import Context

REMEMBERED = 128
MOST_FIELDS = 2_500
MOST_REPEATS = 100
MOST_ALIASES = 20
DEEPEST_INTROSPECTION = 25
WORK_PER_CHARACTER = 8
WORK_PER_INTROSPECTED_FIELD = 2_000


@dataclass
class Document:
    tree: gql.DocumentNode
    fragments: dict[str, gql.FragmentDefinitionNode]
    switches: list[str] = field(default_factory=list)
    """The variables that `@skip` and `@include` read."""
    copies: int = 1
    """How many times aliases can repeat a part of a root field's answer."""
    introspected: int = 0
    plans: dict[Any, Any] = field(default_factory=dict)


_known: OrderedDict[str, Document] = OrderedDict()


async def document_of(query: str, context: Context) -> Document:
    if (document := _known.get(query)) is None:
        refuse_over(len(query.encode(errors="replace")), context.settings.max_query, "bytes in a query", "query")
        context.charge(WORK_PER_CHARACTER * len(query))
        document = _known[query] = await context.service.workshop.in_thread(partial(_read, query, context.settings))
        if len(_known) > REMEMBERED:
            _known.popitem(last=False)
    return document


def graphql_refusal(errors: list[gql.GraphQLError], rule: str) -> Refusal:
    places = (f"{each.locations[0].line}:{each.locations[0].column}" if each.locations else None for each in errors)
    faults = [
        Fault(rule=rule, message=each.message[:500], where=place) for each, place in zip(errors, places, strict=True)
    ]
    return Refusal("unreadable" if rule == "graphql-syntax" else "invalid", faults)


def _read(query: str, limits: Limits) -> Document:
    try:
        tree = gql.parse(query)
        document = Document(
            tree, {each.name.value: each for each in tree.definitions if isinstance(each, gql.FragmentDefinitionNode)}
        )
        _Survey(document, limits).whole()
        if errors := gql.validate(schema(), tree, max_errors=20):
            raise graphql_refusal(errors, "graphql")
    except gql.GraphQLError as error:
        raise graphql_refusal([error], "graphql-syntax") from None
    except RecursionError:
        raise refusal("invalid", "The query is nested too deeply.", rule="limit", where="query") from None
    return document


class _Place(NamedTuple):
    keys: tuple[str, ...]
    names: tuple[str, ...] = ()
    fragments: tuple[str, ...] = ()


class _Survey(gql.Visitor):
    """Counts a query with its fragments spread, since validation takes time by the square of its fields."""

    def __init__(self, document: Document, limits: Limits) -> None:
        super().__init__()
        self.document, self.limits = document, limits
        self.repeats: Counter[tuple[str, ...]] = Counter()
        self.aliases: Counter[tuple[str, ...]] = Counter()
        self.spread: set[str] = set()
        self.secrets: set[str] = set()
        self.defaulted: set[str] = set()
        self.steps = 0

    def whole(self) -> None:
        gql.visit(self.document.tree, self)
        if self.secrets & {*self.defaulted, ""}:
            message = "Pass a secret as a variable with no default: the text of a query is cached."
            raise refusal("invalid", message, where="secret")
        definitions = [
            each for each in self.document.tree.definitions if isinstance(each, gql.ExecutableDefinitionNode)
        ]
        for number, each in enumerate(
            sorted(definitions, key=lambda each: isinstance(each, gql.FragmentDefinitionNode))
        ):
            if not (isinstance(each, gql.FragmentDefinitionNode) and each.name.value in self.spread):
                self.walk(each.selection_set, _Place((str(number),)))
        self.document.copies = max(self.aliases.values(), default=1)
        refuse_over(self.document.copies, MOST_ALIASES, "aliases of one field", "query")

    def enter_argument(self, node: gql.ArgumentNode, *_: Any) -> None:
        variable = node.value.name.value if isinstance(node.value, gql.VariableNode) else ""
        if node.name.value == "secret":
            self.secrets.add(variable)
        if node.name.value == "if" and variable:
            self.document.switches.append(variable)

    def enter_variable_definition(self, node: gql.VariableDefinitionNode, *_: Any) -> None:
        if node.default_value:
            self.defaulted.add(node.variable.name.value)

    def walk(self, selections: gql.SelectionSetNode, place: _Place) -> None:
        for node in selections.selections:
            self.steps += 1
            refuse_over(self.steps, MOST_FIELDS, "fields in a query", "query")
            if isinstance(node, gql.FieldNode):
                self.field(node, place)
            elif isinstance(node, gql.InlineFragmentNode):
                self.walk(node.selection_set, place)
            elif isinstance(node, gql.FragmentSpreadNode) and (name := node.name.value) in self.document.fragments:
                self.spread.add(name)
                if name not in place.fragments:
                    self.walk(
                        self.document.fragments[name].selection_set, place._replace(fragments=(*place.fragments, name))
                    )

    def field(self, node: gql.FieldNode, place: _Place) -> None:
        keys, names = (*place.keys, (node.alias or node.name).value), (*place.names, node.name.value)
        introspects = names[0] in ("__schema", "__type")
        refuse_over(
            len(names),
            DEEPEST_INTROSPECTION if introspects else self.limits.max_query_depth,
            "levels in a query",
            "query",
        )
        self.aliases[(*keys[:2], *names)] += keys not in self.repeats
        self.repeats[keys] += 1
        refuse_over(self.repeats[keys], MOST_REPEATS, "repeats of one field", "query")
        self.document.introspected += introspects
        if node.selection_set:
            self.walk(node.selection_set, _Place(keys, names, place.fragments))

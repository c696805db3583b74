"""Measuring a query with its fragments spread, before validation, which takes time by the square of its fields."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import graphql as gql
from cachetools import LRUCache

from tabletopo.api.graphql.errors import SYNTAX_RULE, refusal_for
from tabletopo.faults import refusal, refuse_over

MOST_FIELDS = 5_000
MOST_REPEATS = 100
MOST_ALIASES = 20
DEEPEST_INTROSPECTION = 25
INTROSPECTION_FIELDS = ("__schema", "__type")
SECRET_ARGUMENTS = ("secret", "code")
"""An event's secret, and a join code, which with its `requestId` gives a seat's token."""
MOST_PICKERS = 200
"""For one query: enough for all its root fields, under a few settings of its `@skip` and `@include`."""


@dataclass
class SurveyedOperation:
    name: str | None
    kind: gql.OperationType
    root_fields: set[str] = field(default_factory=set)


@dataclass
class Survey:
    """What is remembered of a query that is within every limit."""

    operations: list[SurveyedOperation] = field(default_factory=list)
    switches: list[str] = field(default_factory=list)
    """The variables that `@skip` and `@include` read."""
    repeated_variables: dict[str, int] = field(default_factory=dict)
    """How many further times each variable is used, after its first use."""
    copies: int = 1
    """How many times aliases can repeat a part of a root field's answer."""
    introspected_fields: int = 0
    is_validated: bool = False
    pickers: LRUCache[Any, Any] = field(default_factory=lambda: LRUCache(MOST_PICKERS))

    def operation(self, name: str | None) -> SurveyedOperation:
        matching = [operation for operation in self.operations if name in (None, operation.name)]
        if not matching or (name is None and len(matching) > 1):
            raise refusal("invalid", "operationName must name one of the query's operations.", where="operationName")
        return matching[0]


def survey_query(query: str, deepest: int) -> Survey:
    try:
        document = gql.parse(query)
        arguments = _Arguments()
        gql.visit(document, arguments)
        arguments.check_secrets()
        survey = _Surveyor(document, deepest).survey()
    except gql.GraphQLError as error:
        raise refusal_for([error], SYNTAX_RULE) from None
    except RecursionError:
        raise refusal("invalid", "The query is nested too deeply.", rule="limit", where="query") from None
    survey.switches = arguments.switches
    survey.repeated_variables = {name: uses - 1 for name, uses in arguments.uses.items() if uses > 1}
    return survey


class _Arguments(gql.Visitor):
    def __init__(self) -> None:
        super().__init__()
        self.switches: list[str] = []
        self.uses: Counter[str] = Counter()
        self._secrets_by_variable: dict[str, str] = {}
        self._variables_with_defaults: set[str] = set()
        self._literal_secrets: list[str] = []

    def enter_argument(self, node: gql.ArgumentNode, *_: Any) -> None:
        variable = node.value.name.value if isinstance(node.value, gql.VariableNode) else None
        if node.name.value in SECRET_ARGUMENTS:
            if variable:
                self._secrets_by_variable[variable] = node.name.value
            else:
                self._literal_secrets.append(node.name.value)
        if node.name.value == "if" and variable:
            self.switches.append(variable)

    def enter_variable(self, node: gql.VariableNode, key: object, *_: Any) -> None:
        is_its_definition = key == "variable"
        if not is_its_definition:
            self.uses[node.name.value] += 1

    def enter_variable_definition(self, node: gql.VariableDefinitionNode, *_: Any) -> None:
        if node.default_value:
            self._variables_with_defaults.add(node.variable.name.value)

    def check_secrets(self) -> None:
        with_defaults = sorted(self._secrets_by_variable.keys() & self._variables_with_defaults)
        exposed = [*self._literal_secrets, *(self._secrets_by_variable[variable] for variable in with_defaults)]
        if exposed:
            message = f"Pass a {exposed[0]} as a variable with no default: the text of a query is cached."
            raise refusal("invalid", message, where=exposed[0])


class _Place(NamedTuple):
    definition: int
    keys: tuple[str, ...] = ()
    """The path in the answer, which follows aliases."""
    names: tuple[str, ...] = ()
    """The path in the schema."""
    fragments: tuple[str, ...] = ()
    """The fragments that were spread on the way."""


class _Surveyor:
    def __init__(self, document: gql.DocumentNode, deepest: int) -> None:
        self._deepest = deepest
        definitions = document.definitions
        self._operations = [node for node in definitions if isinstance(node, gql.OperationDefinitionNode)]
        self._all_fragments = [node for node in definitions if isinstance(node, gql.FragmentDefinitionNode)]
        self._fragments = {node.name.value: node for node in self._all_fragments}
        self._survey = Survey()
        self._repeats: Counter[object] = Counter()
        self._aliases: Counter[object] = Counter()
        self._spread: set[str] = set()
        self._selections = 0

    def survey(self) -> Survey:
        for number, operation in enumerate(self._operations):
            name = operation.name.value if operation.name else None
            self._survey.operations.append(SurveyedOperation(name, operation.operation))
            self._walk(operation.selection_set, _Place(number))
        # Validation also reads the fragments that no operation reaches.
        for number, fragment in enumerate(self._all_fragments, start=len(self._operations)):
            was_walked = fragment.name.value in self._spread and self._fragments[fragment.name.value] is fragment
            if not was_walked:
                self._walk(fragment.selection_set, _Place(number))
        self._survey.copies = max(self._aliases.values(), default=1)
        refuse_over(self._survey.copies, MOST_ALIASES, "aliases of one field", "query")
        return self._survey

    def _walk(self, selections: gql.SelectionSetNode, place: _Place) -> None:
        for node in selections.selections:
            self._selections += 1
            refuse_over(self._selections, MOST_FIELDS, "fields in a query", "query")
            if isinstance(node, gql.FieldNode):
                self._field(node, place)
            elif isinstance(node, gql.InlineFragmentNode):
                self._walk(node.selection_set, place)
            elif isinstance(node, gql.FragmentSpreadNode):
                self._fragment(node.name.value, place)

    def _fragment(self, name: str, place: _Place) -> None:
        """An unknown fragment, or one that spreads itself, is left for validation to refuse."""
        if name in self._fragments and name not in place.fragments:
            self._spread.add(name)
            self._walk(self._fragments[name].selection_set, place._replace(fragments=(*place.fragments, name)))

    def _field(self, node: gql.FieldNode, parent: _Place) -> None:
        key = (node.alias or node.name).value
        place = parent._replace(keys=(*parent.keys, key), names=(*parent.names, node.name.value))
        root_name = place.names[0]
        if place.definition < len(self._operations):
            self._survey.operations[place.definition].root_fields.add(root_name)
        deepest = self._deepest
        if root_name in INTROSPECTION_FIELDS:
            deepest = DEEPEST_INTROSPECTION
            self._survey.introspected_fields += 1
        refuse_over(len(place.names), deepest, "levels in a query", "query")
        self._count(place)
        if node.selection_set:
            self._walk(node.selection_set, place)

    def _count(self, place: _Place) -> None:
        in_the_answer = (place.definition, place.keys)
        if in_the_answer not in self._repeats:
            root_key = place.keys[0]
            self._aliases[place.definition, root_key, place.names] += 1
        self._repeats[in_the_answer] += 1
        refuse_over(self._repeats[in_the_answer], MOST_REPEATS, "repeats of one field", "query")

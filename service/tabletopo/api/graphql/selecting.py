"""Selections compiled to plain functions. Below a root field every value is already there, so nothing is resolved."""

from collections.abc import Callable, Iterable
from operator import attrgetter, itemgetter
from typing import Any

import graphql as gql
from strawberry.schema.schema_converter import GraphQLCoreConverter

Picker = Callable[[Any], Any]
"""Takes the selected parts of a value. That is a model if it was made in this process, and otherwise its JSON."""
Fields = dict[str, list[gql.FieldNode]]


def _whole(value: Any) -> Any:
    return value


class Selector:
    def __init__(
        self, schema: gql.GraphQLSchema, fragments: dict[str, gql.FragmentDefinitionNode], variables: Any
    ) -> None:
        self._schema = schema
        self._fragments = fragments
        self._variables = variables

    def picker(self, graphql_type: Any, nodes: list[gql.FieldNode]) -> Picker:
        if gql.is_leaf_type(gql.get_named_type(graphql_type)):
            return _whole
        if gql.is_non_null_type(graphql_type):
            return self._picker_of_a_value(graphql_type.of_type, nodes)
        pick = self._picker_of_a_value(graphql_type, nodes)
        return lambda value: None if value is None else pick(value)

    def _picker_of_a_value(self, graphql_type: Any, nodes: list[gql.FieldNode]) -> Picker:
        if gql.is_list_type(graphql_type):
            pick_item = self.picker(graphql_type.of_type, nodes)
            return lambda items: [pick_item(item) for item in items]
        if gql.is_abstract_type(graphql_type):
            return self._member_picker(graphql_type, nodes)
        return self._object_picker(graphql_type, nodes)

    def _member_picker(self, abstract: Any, nodes: list[gql.FieldNode]) -> Picker:
        possible: list[Any] = self._schema.get_possible_types(abstract)
        members = [(member.is_type_of, self._object_picker(member, nodes)) for member in possible]
        return lambda value: next(pick(value) for is_member, pick in members if is_member(value, None))

    def _object_picker(self, parent: gql.GraphQLObjectType, nodes: list[gql.FieldNode]) -> Picker:
        from_json = []
        from_model = []
        selection_sets = [node.selection_set for node in nodes if node.selection_set]
        for key, field_nodes in self._fields(parent, selection_sets).items():
            name = field_nodes[0].name.value
            if name == "__typename":
                from_json.append((key, _constant(parent.name)))
                from_model.append((key, _constant(parent.name)))
                continue
            field = parent.fields[name]
            pick = self.picker(field.type, field_nodes)
            definition = field.extensions[GraphQLCoreConverter.DEFINITION_BACKREF]
            read_json = definition.metadata.get("read_json") or itemgetter(name)
            from_json.append((key, _read_then_pick(read_json, pick)))
            from_model.append((key, _read_then_pick(attrgetter(definition.python_name), pick)))

        def pick_fields(value: Any) -> dict[str, Any]:
            pickers = from_json if type(value) is dict else from_model
            return {key: pick(value) for key, pick in pickers}

        return pick_fields

    def _fields(self, parent: gql.GraphQLObjectType, selection_sets: Iterable[gql.SelectionSetNode]) -> Fields:
        """The fields that apply to one type, by their key in the answer."""
        fields: Fields = {}
        for selection_set in selection_sets:
            for node in filter(self._is_included, selection_set.selections):
                for key, nodes in self._fields_in(parent, node).items():
                    fields.setdefault(key, []).extend(nodes)
        return fields

    def _fields_in(self, parent: gql.GraphQLObjectType, node: Any) -> Fields:
        if isinstance(node, gql.FieldNode):
            return {(node.alias or node.name).value: [node]}
        fragment = self._fragments[node.name.value] if isinstance(node, gql.FragmentSpreadNode) else node
        if fragment.type_condition:
            condition = self._schema.type_map[fragment.type_condition.name.value]
            if not gql.is_type_sub_type_of(self._schema, parent, condition):
                return {}
        return self._fields(parent, [fragment.selection_set])

    def _is_included(self, node: Any) -> bool:
        skip = gql.get_directive_values(gql.GraphQLSkipDirective, node, self._variables)
        if skip and skip["if"]:
            return False
        include = gql.get_directive_values(gql.GraphQLIncludeDirective, node, self._variables)
        return not include or bool(include["if"])


def _constant(value: str) -> Picker:
    return lambda _: value


def _read_then_pick(read: Picker, pick: Picker) -> Picker:
    if pick is _whole:
        return read
    return lambda value: pick(read(value))

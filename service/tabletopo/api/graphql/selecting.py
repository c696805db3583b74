"""Selections compiled to plain functions. Below a root field every value is already there, so nothing is resolved."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

import graphql as gql

from tabletopo.api.graphql.schema import schema

Picker = Callable[[Any], Any]
Fields = dict[str, list[gql.FieldNode]]


class Selector:
    def __init__(self, fragments: dict[str, gql.FragmentDefinitionNode], variables: Any) -> None:
        self._fragments, self._variables = fragments, variables

    def fields(self, parent: gql.GraphQLObjectType, selections: Iterable[gql.SelectionSetNode | None]) -> Fields:
        """The fields that apply to one type, by their key in the answer."""
        found: Fields = {}
        for node in (node for each in selections if each for node in each.selections if self._included(node)):
            if isinstance(node, gql.FieldNode):
                found.setdefault((node.alias or node.name).value, []).append(node)
                continue
            fragment: Any = self._fragments[node.name.value] if isinstance(node, gql.FragmentSpreadNode) else node
            condition: Any = (
                schema().type_map[fragment.type_condition.name.value] if fragment.type_condition else parent
            )
            if condition is parent or (gql.is_abstract_type(condition) and schema().is_sub_type(condition, parent)):
                for key, nodes in self.fields(parent, [fragment.selection_set]).items():
                    found.setdefault(key, []).extend(nodes)
        return found

    def _included(self, node: Any) -> bool:
        skip = gql.get_directive_values(gql.GraphQLSkipDirective, node, self._variables)
        include = gql.get_directive_values(gql.GraphQLIncludeDirective, node, self._variables)
        return not (skip and skip["if"]) and (not include or include["if"])

    def picker(self, sort: Any, nodes: list[gql.FieldNode]) -> Picker | None:
        """What to take of a value that is not null. None means all of it."""
        sort = gql.get_nullable_type(sort)
        if gql.is_list_type(sort):
            item = self.picker(sort.of_type, nodes)
            return (lambda values: [item(value) for value in values]) if item else None
        if gql.is_abstract_type(sort):
            members = {each.name: self._object(each, nodes) for each in schema().get_possible_types(sort)}
            return lambda value: members[type(value).__name__](value)
        return self._object(sort, nodes) if gql.is_object_type(sort) else None

    def _object(self, sort: gql.GraphQLObjectType, nodes: list[gql.FieldNode]) -> Picker:
        parts = [
            (key, self._field(sort, each))
            for key, each in self.fields(sort, (node.selection_set for node in nodes)).items()
        ]
        return lambda value: {key: pick(value) for key, pick in parts}

    def _field(self, parent: gql.GraphQLObjectType, nodes: list[gql.FieldNode]) -> Picker:
        if nodes[0].name.value == "__typename":
            return lambda _: parent.name
        field = parent.fields[nodes[0].name.value]
        read, pick = attrgetter(field.extensions["attribute"]), self.picker(field.type, nodes)
        if pick is None:
            return read
        return lambda value: None if (inner := read(value)) is None else pick(inner)

"""What a later answer or schema may not do to an earlier one."""

MAY_CHANGE = {
    "name",
    "text",
    "rulings",
    "look",
    "message",
    "detail",
    "note",
    "reasons",
    "game",
    "source",
    "pack",
    "choices",
    "findings",
    "verdict",
    "inPlay",
    "remarks",
}


def differences(old, new, where=""):
    """Where a new answer has lost or changed what an old one had. It may gain fields, and its prose may change."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{where}.{key} is gone"
            elif key not in MAY_CHANGE:
                yield from differences(value, new[key], f"{where}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where}[{number}]")
    elif old != new:
        yield f"{where} changed"


class OpenApiComparison:
    def __init__(self, old, new):
        self.old, self.new, self.seen = old, new, set()

    def breaks(self):
        for path, methods in self.old["paths"].items():
            for method, old in methods.items():
                new = self.new["paths"].get(path, {}).get(method)
                yield from self.operation(old, new, f"{method} {path}") if new else [f"{method} {path} is gone"]

    def operation(self, old, new, where):
        def parameters(operation):
            listed = operation.get("parameters", ())
            required = [each["name"] for each in listed if each.get("required")]
            return {"properties": {each["name"]: each["schema"] for each in listed}, "required": required}

        def bodies(operation):
            parts = {"request": operation.get("requestBody", {}), **operation["responses"]}
            return {
                (name, sort): each["schema"]
                for name, part in parts.items()
                for sort, each in part.get("content", {}).items()
            }

        if (old["operationId"], old.get("security")) != (new["operationId"], new.get("security")):
            yield f"{where} has another name or security"
        yield from self.schema(parameters(old), parameters(new), where, inward=True)
        for key, schema in bodies(old).items():
            if key in bodies(new):
                yield from self.schema(schema, bodies(new)[key], f"{where} {key}", inward=key[0] == "request")
            else:
                yield f"{where} {key} is gone"

    def forms(self, schema, document):
        """The alternatives of a schema, by their name or type."""
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            found = self.forms(document["components"]["schemas"][name], document)
            return {name: found["object"]} if "object" in found else found
        if members := schema.get("anyOf") or schema.get("oneOf"):
            return {key: form for member in members for key, form in self.forms(member, document).items()}
        types = schema.get("type", "object")
        return dict.fromkeys([types] if isinstance(types, str) else types, schema)

    def schema(self, old, new, where, *, inward):
        before, after = self.forms(old, self.old), self.forms(new, self.new)
        for name in before.keys() - after.keys() - (set() if inward else {"null"}):
            yield f"{where} is no longer {name}"
        for name in () if inward else (after.keys() - before.keys()) & {"null", "string", "number", "array", "boolean"}:
            yield f"{where} may now be {name}"
        for name in before.keys() & after.keys():
            if name.islower() or (name, inward) not in self.seen:
                self.seen.add((name, inward))
                yield from self.form(before[name], after[name], where, inward=inward)

    def form(self, old, new, where, *, inward):
        if any(old.get(key) != new.get(key) for key in ("const", "default")):
            yield f"{where} has another constant or default"
        if "enum" in new and not set(old.get("enum", [None] * inward)) <= set(new["enum"]):
            yield f"{where} has lost a value"
        for key, sign in {
            "minimum": 1,
            "minLength": 1,
            "minItems": 1,
            "maximum": -1,
            "maxLength": -1,
            "maxItems": -1,
        }.items():
            if inward and key in new and (key not in old or sign * new[key] > sign * old[key]):
                yield f"{where} has a tighter {key}"
        needed, given = (new, old) if inward else (old, new)
        for key in set(needed.get("required", ())) - set(given.get("required", ())):
            yield f"{where}.{key} is {'now' if inward else 'no longer'} required"
        if "items" in old:
            yield from self.schema(old["items"], new["items"], f"{where}[]", inward=inward)
        for key, field in old.get("properties", {}).items():
            later = new.get("properties", {}).get(key)
            yield from (
                self.schema(field, later, f"{where}.{key}", inward=inward) if later else [f"{where}.{key} is gone"]
            )

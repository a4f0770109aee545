"""What would break a client that was written against an earlier OpenAPI document.

Schemas are compared by structure, so a component may be renamed or moved. To keep the present
document for a release:

    ./run spectacular --format openapi-json | gzip -n > tests/releases/0.1.0/openapi.json.gz
"""

LEAST = ("minimum", "exclusiveMinimum", "minLength", "minItems")
MOST = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def breaks(old, new):
    return sorted(set(Comparison(old, new).of_documents()))


class Comparison:
    def __init__(self, old, new):
        self.old, self.new, self.compared = old, new, {}

    def of_documents(self):
        for path, methods in self.old["paths"].items():
            for method, was in methods.items():
                place, now = f"{method.upper()} {path}", self.new["paths"].get(path, {}).get(method)
                yield from self.of_operations(was, now, place) if now else [f"{place}: removed"]
        for path, was in self.old.get("x-websockets", {}).items():
            now = self.new.get("x-websockets", {}).get(path, {})
            yield from self.of_schemas(was["message"], now.get("message"), path, sent=False)
        for name, was in self.old.get("webhooks", {}).items():
            now = self.new.get("webhooks", {}).get(name, {}).get("post", {}).get("requestBody", {})
            yield from self.of_bodies(was["post"]["requestBody"], now, name, sent=False)

    def of_operations(self, was, now, place):
        before, after = ({p["name"]: p for p in each.get("parameters", [])} for each in (was, now))
        for name, parameter in before.items():
            schema = after.get(name, {}).get("schema")
            yield from self.of_schemas(parameter["schema"], schema, f"{place} {name}", sent=True)
        for name, parameter in after.items():
            if parameter.get("required") and not before.get(name, {}).get("required"):
                yield f"{place} {name}: now required"
        if "requestBody" in now and "requestBody" not in was:
            yield f"{place}: a body is now required"
        body = now.get("requestBody", {})
        yield from self.of_bodies(was.get("requestBody", {}), body, f"{place} body", sent=True)
        for status, answer in was["responses"].items():
            if status in now["responses"]:
                present = now["responses"][status]
                yield from self.of_bodies(answer, present, f"{place} {status}", sent=False)
            elif status.startswith("2"):
                yield f"{place} {status}: removed"

    def of_bodies(self, was, now, place, sent):
        for media, content in was.get("content", {}).items():
            schema = now.get("content", {}).get(media, {}).get("schema")
            yield from self.of_schemas(content["schema"], schema, place, sent)

    def of_schemas(self, was, now, place, sent):
        """`sent` is true of what the client sends, and false of what it receives."""
        if now is None:
            return [f"{place}: removed"]
        key = id(was), id(now), sent
        if key not in self.compared:
            self.compared[key] = []  # A schema may hold itself.
            self.compared[key] = list(self.of_forms(was, now, sent))
        return [place + fault for fault in self.compared[key]]

    def of_forms(self, was, now, sent):
        before, after = forms(was, self.old), forms(now, self.new)
        for form in before:
            alike = [other for other in after if kind(other) == kind(form)]
            faults = [list(self.of_form(form, other, sent)) for other in alike]
            yield from min(faults, key=len, default=[f": is no longer {' '.join(kind(form))}"])
        # Clients are told to expect new events and orders, but not a null or a number for a name.
        added = {kind(form)[0] for form in after} - {kind(form)[0] for form in before}
        yield from (f": may now be {name}" for name in added if not sent)

    def of_form(self, was, now, sent):
        if "enum" in now:
            yield from (
                f": lost the value {v}" for v in was.get("enum", []) if v not in now["enum"]
            )
        for name, schema in was.get("properties", {}).items():
            yield from self.of_schemas(
                schema, now.get("properties", {}).get(name), f".{name}", sent
            )
        for part in ("items", "additionalProperties"):
            if isinstance(was.get(part), dict):
                yield from self.of_schemas(was[part], now.get(part), "[]", sent)
        places = now.get("prefixItems", [])
        for index, schema in enumerate(was.get("prefixItems", [])):
            yield from self.of_schemas(schema, (*places[index:], None)[0], f"[{index}]", sent)
        before, after = set(was.get("required", [])), set(now.get("required", []))
        if sent:
            yield from (f".{name}: now required" for name in after - before)
            yield from (f": has a stricter {limit}" for limit in stricter(was, now))
        else:
            still_there = before & set(now.get("properties", {}))
            yield from (f".{name}: may now be left out" for name in still_there - after)


def forms(schema, document):
    """Each of the things that a schema allows, with references followed."""
    if "$ref" in schema:
        return forms(document["components"]["schemas"][schema["$ref"].split("/")[-1]], document)
    options = schema.get("anyOf") or schema.get("oneOf")
    return [form for option in options for form in forms(option, document)] if options else [schema]


def kind(form):
    """Its type and, for a member of a tagged union, its tag."""
    if "enum" in form and "type" not in form:
        return ("string" if isinstance(form["enum"][0], str) else "integer",)
    first = next(iter(form.get("properties", {}).values()), {})
    tag = first["enum"] if len(first.get("enum", [])) == 1 else []
    return (str(form.get("type", "anything")), *map(str, tag))


def stricter(was, now):
    yield from (k for k in LEAST if k in now and (k not in was or now[k] > was[k]))
    yield from (k for k in MOST if k in now and (k not in was or now[k] < was[k]))
    yield from (k for k in ("enum", "pattern") if k in now and k not in was)
    if now.get("additionalProperties") is False is not was.get("additionalProperties"):
        yield "additionalProperties"

"""The JSON Schema of both dialects, generated from the wire types."""

import json
from typing import Any, TypeAlias

import msgspec

from lobby.protocol import client_codec, framing, resumable
from lobby.protocol.classic import codec as classic
from lobby.protocol.classic import frames
from lobby.protocol.commands import Body, Unwrapped

Schema: TypeAlias = dict[str, Any]

_INTERNAL_TAG = str(Body.__struct_config__.tag_field)
_SOMETIMES_LEFT_OUT = {"gap"}
_NULL: Schema = {"type": "null"}


def schema() -> Schema:
    definitions: Schema = {}
    bodies = _commands(definitions)
    from_client = _generate({"Hello": resumable.Hello, "Ping": Any, "id": resumable.CommandId}, "client", definitions)
    fields = {"id": from_client.pop("id"), "body": {"$ref": "#/$defs/CommandBody"}}
    command = {"type": "object", "properties": fields, "required": list(fields)}
    from_server = _generate(client_codec.FROM_SERVER, "server", definitions)
    for name, definition in definitions.items():
        if name.startswith("server.") and "properties" in definition:  # A field with a default is sent all the same.
            definition["required"] = [field for field in definition["properties"] if field not in _SOMETIMES_LEFT_OUT]
    classic_own = _generate({"Identity": None, "Hook": frames.Hook}, "classic", definitions)
    classic_shared = {name: payload for name, payload in bodies.items() if name in classic.PLAIN_COMMANDS}
    top_level = {
        "ResumableClientFrame": _one_of(from_client | {"Command": command}),
        "ResumableServerFrame": _one_of(from_server),
        "ClassicClientFrame": _one_of(classic_own | classic_shared),
        "ClassicServerFrame": _one_of(_generate(frames.FROM_SERVER, "classic", definitions)),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Go Fish frames",
        "description": f"One WebSocket text frame: classic, or version {resumable.VERSION} of the resumable dialect.",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in top_level],
        "$defs": top_level | {"CommandBody": _one_of(bodies)} | dict(sorted(definitions.items())),
    }


def schema_text() -> str:
    return json.dumps(schema(), indent=2) + "\n"


def _commands(definitions: Schema) -> dict[str, Schema]:
    """Each command's payload as a client writes it: with no tag, and optional if all of its fields are."""
    payloads = _generate(framing.COMMANDS, "command", definitions)
    for name, kind in framing.COMMANDS.items():
        definition = definitions[f"command.{name}"]
        del definition["properties"][_INTERNAL_TAG]
        definition["required"].remove(_INTERNAL_TAG)
        if issubclass(kind, Unwrapped):
            (field,) = definition.pop("properties").values()
            del definition["required"], definition["type"]
            definition.update(field)
        elif not definition["required"]:
            payloads[name] = {"anyOf": [payloads[name], _NULL]}
    return payloads


def _generate(payloads: dict[str, Any], prefix: str, definitions: Schema) -> dict[str, Schema]:
    """Also adds their types to `definitions`, under a prefix, since a command and an event can share a name."""
    schemas, parts = msgspec.json.schema_components(payloads.values(), ref_template=f"#/$defs/{prefix}.{{name}}")
    definitions.update({f"{prefix}.{name}": part for name, part in parts.items()})
    return dict(zip(payloads, schemas, strict=True))


def _one_of(payloads: dict[str, Schema]) -> Schema:
    """An object with a message's name as its only key; or the bare name, where the payload may be null."""
    keyed = {
        "type": "object",
        "properties": payloads,
        "additionalProperties": False,
        "minProperties": 1,
        "maxProperties": 1,
    }
    bare = [name for name, payload in payloads.items() if _NULL in payload.get("anyOf", [payload])]
    return {"anyOf": [keyed, {"enum": bare}]} if bare else keyed

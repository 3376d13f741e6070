"""The project's component types, read from the output of `bake schema`."""

import math
from dataclasses import dataclass, replace
from typing import Any, Optional

Json = dict[str, Any]

ALIAS_START = "Another name for "
PATH_KINDS = ("prefab", "file", "scene")
OBJECT_KINDS = ("entity", "link")
TEXT_KINDS = ("string", "asset", *PATH_KINDS, *OBJECT_KINDS)


@dataclass(frozen=True)
class Field:
    """A component type is a field too, of the kind "struct"."""

    name: str
    kind: str  # As a types file spells it, or "list" or "struct".
    default: Any = None
    minimum: float = -math.inf
    maximum: float = math.inf
    values: tuple[str, ...] = ()
    members: tuple["Field", ...] = ()  # A list has one: its element.
    aliases: tuple[str, ...] = ()

    def member(self, name: str) -> Optional["Field"]:
        return next((item for item in self.members if item.is_called(name)), None)

    def is_called(self, name: str) -> bool:
        return any(name.lower() == own.lower() for own in (self.name, *self.aliases))


class Catalog:
    def __init__(self, types: list[Field]) -> None:
        self.types = types
        self._by_name = {name.lower(): item for item in types for name in (item.name, *item.aliases)}

    def find(self, name: str) -> Optional[Field]:
        return self._by_name.get(name.lower())

    def standard_name(self, name: str) -> str:
        """A project's own type may have taken the short name."""
        found = self.find(f"bake.{name}")
        return found.name if found else name


ENABLED = Field("enabled", "bool", True)
_BLANKS: Json = {"list": [], "struct": {}, "quat": [0, 0, 0, 1], "mat3": [1, 0, 0, 0] * 2 + [1],
                 "mat4": [1, 0, 0, 0, 0] * 3 + [1]}


def _blank(field: Field) -> Any:
    """The value of a new element of a list."""
    if field.kind.startswith("vec"):
        return [0] * int(field.kind[3])
    if field.kind in TEXT_KINDS:
        return ""
    if field.kind == "enum":
        return field.values[0]
    return _BLANKS.get(field.kind, min(max(0, field.minimum), field.maximum))


def _field(name: str, spelling: str, schema: Json, definitions: Json) -> Field:
    if spelling.endswith("[]"):
        element = _field("", spelling[:-2], schema["items"], definitions)
        return Field(name, "list", schema.get("default"), members=(replace(element, default=_blank(element)),))
    definition = schema.get("allOf", [{}])[0].get("$ref", "").rpartition("/")[2]
    if definition.startswith("struct"):
        return Field(name, "struct", schema.get("default"), members=_members(definitions[definition], definitions))
    bounds = definitions.get(definition, {}) | schema | schema.get("items", {})
    lowest = bounds["exclusiveMinimum"] + 1e-6 if "exclusiveMinimum" in bounds else bounds.get("minimum", -math.inf)
    return Field(name, spelling, schema.get("default"), lowest, bounds.get("maximum", math.inf),
                 tuple(value for value in schema.get("enum", ()) if value is not None))


def _members(schema: Json, definitions: Json) -> tuple[Field, ...]:
    notes = {name: item["description"] for name, item in schema["properties"].items() if item is not True}
    return tuple(replace(_field(name, note, schema["properties"][name], definitions),
                         aliases=tuple(other for other in notes if notes[other] == f"{ALIAS_START}{name}."))
                 for name, note in notes.items() if not note.startswith(ALIAS_START))


def read_catalog(schema: Json) -> Catalog:
    definitions = schema["definitions"]
    types = []
    for case in definitions["component"].get("allOf", []):
        name, *aliases = case["if"]["properties"]["type"]["enum"]
        types.append(Field(name, "struct", {}, members=_members(case["then"], definitions), aliases=tuple(aliases)))
    return Catalog(types)

"""Keeps a distinct `id` property on every object. Blender copies custom properties, so a copy's is renewed."""

import secrets
from collections import defaultdict
from typing import Any

import bpy

# Which object had each id at the last look. Empty until the open file has been adopted.
_holders: dict[str, int] = {}
_is_adopted = False


def _written(item: bpy.types.Object) -> str:
    value = item.get("id")
    return str(value) if isinstance(value, (str, int)) else ""


def _is_local(item: bpy.types.Object) -> bool:
    return item.library is None and item.override_library is None


def id_of(item: bpy.types.Object) -> str:
    # Each override of a linked object repeats its properties, and may not change them.
    return (_written(item) if item.override_library is None else "") or str(item.name)


def assign(*_: Any) -> None:
    global _is_adopted
    objects = [item for item in bpy.data.objects if _is_local(item)]
    if not _is_adopted:
        # Without an id, bake takes the name. Keeping to it keeps the stable ids of a level that was made by hand.
        taken = {_written(item) for item in objects}
        for item in objects:
            if not _written(item) and item.name not in taken:
                item["id"] = item.name
        _is_adopted = True
    claims = defaultdict(list)
    for item in objects:
        claims[_written(item)].append(item)
    for name, claimants in claims.items():
        # If the add-on did not see the copy being made, Blender's ".001" tells which it is.
        claimants.sort(key=lambda one: (one.as_pointer() != _holders.get(name), len(one.name), one.name))
        for item in claimants[1 if name else 0:]:
            item["id"] = secrets.token_hex(8)
    _holders.clear()
    _holders.update((_written(item), item.as_pointer()) for item in objects)


def forget() -> None:
    global _is_adopted
    _is_adopted = False
    _holders.clear()


def adopt_file() -> None:
    forget()
    assign()


def after_update(_scene: bpy.types.Scene, graph: bpy.types.Depsgraph) -> None:
    changed = (update.id.original for update in graph.updates if isinstance(update.id, bpy.types.Object))
    if any(_is_local(item) and _holders.get(_written(item)) != item.as_pointer() for item in changed):
        assign()

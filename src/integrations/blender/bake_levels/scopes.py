"""The exported nodes, sorted into scopes: the scene, and each instance of a collection.

An id inside an instance starts with the id of that instance. So copies never share one, and a new copy changes none.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Optional

import bpy

from . import ids

Node = Any  # Of Blender's glTF exporter.


@dataclass(eq=False)
class Scope:
    instance: Optional["Placed"] = None
    id_uses: Counter[str] = field(default_factory=Counter)
    by_object: dict[bpy.types.Object, "Placed"] = field(default_factory=dict)
    by_id: dict[str, "Placed"] = field(default_factory=dict)
    by_name: dict[str, "Placed"] = field(default_factory=dict)

    def add(self, node: Node, item: bpy.types.Object) -> "Placed":
        own = ids.id_of(item)
        self.id_uses[own] += 1  # Instances on vertices and faces repeat an object within one scope.
        unique = own if self.id_uses[own] == 1 else f"{own}#{self.id_uses[own]}"
        placed = Placed(node, item, self, f"{self.instance.id}/{unique}" if self.instance else unique)
        self.by_object.setdefault(item, placed)
        self.by_id.setdefault(own, placed)
        self.by_name.setdefault(item.name, placed)
        return placed

    def find(self, target: Any) -> Optional["Placed"]:
        """`target` is an object, or an id or name that was typed. The search goes outward from this scope."""
        found = self.by_id.get(target) or self.by_name.get(target) or self.by_object.get(target)
        return found or (self.instance.scope.find(target) if self.instance else None)


@dataclass(eq=False)
class Placed:
    node: Node
    item: bpy.types.Object
    scope: Scope
    id: str

    def outermost(self) -> "Placed":
        """What the artist can select: the object itself, or the instance that it is in."""
        return self.scope.instance.outermost() if self.scope.instance else self


def place(roots: list[Node], objects: dict[int, bpy.types.Object]) -> list[Placed]:
    """`objects` has the object of each node, by id(node). An instance comes before what is in it."""
    placed = []
    top = Scope()
    waiting: list[tuple[Node, Optional[Placed], Optional[Scope]]] = [(node, None, None) for node in reversed(roots)]
    while waiting:
        node, above, inner = waiting.pop()
        if (item := objects.get(id(node))) is not None:
            own = above.scope if above else top
            is_member = inner is not None and above is not None and item.parent != above.item
            above = (inner if inner and is_member else own).add(node, item)
            inner = Scope(above) if item.instance_type == "COLLECTION" else None
            placed.append(above)
        waiting += ((child, above, inner) for child in reversed(node.children or []))
    return placed

"""The shapes of colliders: fitted to a mesh, and as lines to draw."""

import math
from collections.abc import Iterator
from typing import Any

import bpy
from mathutils import Vector

from . import axes, geometry, widgets
from .components import Component
from .conversions import tidy
from .slots import Slot, value_of

SHAPES = ("BoxCollider", "SphereCollider", "CapsuleCollider")
ARC_STEPS = 16


def fitted(item: bpy.types.Object, shape: str) -> dict[str, Any]:
    """The fields that make the collider as large as the mesh. Empty if there is none."""
    box = geometry.bounds(item)
    if box is None:
        return {}
    center, size = ([tidy(number) for number in vector] for vector in box)
    fields: dict[str, Any] = {"center": center}
    if shape == "BoxCollider":
        fields["size"] = size
    elif shape == "SphereCollider":
        fields["radius"] = max(size) / 2
    else:
        longest = max((2, 1, 0), key=lambda axis: size[axis])
        fields |= {"direction": longest, "height": size[longest], "radius": sorted(size)[1] / 2}
    return {name: axes.to_gltf(item, (shape, name), value) for name, value in fields.items()}


def _box_lines(size: Vector) -> Iterator[Vector]:
    corners = [Vector([size[axis] * ((number >> axis & 1) - 0.5) for axis in range(3)]) for number in range(8)]
    for number in range(8):
        for bit in (1, 2, 4):
            if not number & bit:
                yield from (corners[number], corners[number | bit])


def _capsule_lines(radius: float, height: float, direction: int) -> Iterator[Vector]:
    along, *across = (Vector([axis == (direction + turn) % 3 for axis in range(3)]) for turn in range(3))
    end = along * max(height / 2 - radius, 0)

    def half_circle(middle: Vector, start: Vector, top: Vector) -> list[Vector]:
        angles = (math.pi * step / ARC_STEPS for step in range(ARC_STEPS + 1))
        return [middle + (start * math.cos(angle) + top * math.sin(angle)) * radius for angle in angles]

    loops = [half_circle(end, side, along) + half_circle(-end, -side, -along) for side in across]
    loops += [half_circle(at, across[0], across[1]) + half_circle(at, -across[0], -across[1]) for at in (end, -end)]
    for loop in loops:
        for index, point in enumerate(loop):
            yield from (loop[index - 1], point)


def outline(item: bpy.types.Object, collider: Component) -> list[Vector]:
    """Pairs of points in the object's space. Empty if a field holds nonsense, which the bake will report."""
    whole = value_of(collider)
    shown = {field.name: widgets.shown(item, Slot(collider.type, 0, (field.name,)), whole.child(field.name))
             for field in whole.field.members}
    if not shown or None in shown.values():
        return []
    lines = (_box_lines(shown["size"]) if collider.type == "BoxCollider"
             else _capsule_lines(abs(shown["radius"]), abs(shown.get("height", 0)), shown.get("direction", 2)))
    return [Vector(shown["center"]) + point for point in lines]

"""Properties hold glTF's axes, with y up, as bake reads them. The artist sees Blender's, with z up."""

from typing import Any

import bpy

POINTS = {("BoxCollider", "center"), ("SphereCollider", "center"), ("CapsuleCollider", "center"),
          ("MassDistribution", "center"), ("MassDistribution", "inertiaRotation"), ("LODGroup", "center")}
SIZES = {("BoxCollider", "size"), ("MassDistribution", "inertia")}
CAPSULE_AXIS = ("CapsuleCollider", "direction")
SWAPPED_FIELDS = {("FrozenAxes", kind + one): kind + other
                  for kind in ("position", "rotation") for one, other in (("Y", "Z"), ("Z", "Y"))}


def is_turned(owner: bpy.types.ID) -> bool:
    """The exporter turns cameras and lights back, so their own axes are the same on both sides."""
    return getattr(owner, "type", "") not in ("CAMERA", "LIGHT")


def _convert(owner: bpy.types.ID, field: tuple[Any, ...], value: Any, sign: int) -> Any:
    if not is_turned(owner):
        return value
    if field in POINTS:
        return [value[0], sign * value[2] + 0, -sign * value[1] + 0, *value[3:]]
    if field in SIZES:
        return [value[0], value[2], value[1]]
    return (0, 2, 1)[value] if field == CAPSULE_AXIS else value


def to_gltf(owner: bpy.types.ID, field: tuple[Any, ...], value: Any) -> Any:
    """`field` is the name of a type, and a path within it."""
    return _convert(owner, field, value, 1)


def to_blender(owner: bpy.types.ID, field: tuple[Any, ...], value: Any) -> Any:
    return _convert(owner, field, value, -1)

"""Gives each exported node the extras that bake reads."""

import copy
import math
import os
from collections import Counter
from pathlib import Path
from typing import Any, Optional

import bpy

from . import axes, components, geometry, project
from .catalog import OBJECT_KINDS, PATH_KINDS, Field
from .components import Component, Contents
from .conversions import MISFITS
from .inheritance import Inheritance
from .scopes import Placed
from .slots import value_of


class ExtrasWriter:
    def __init__(self, scene: bpy.types.Scene, placed: list[Placed], file: Path, is_y_up: bool) -> None:
        self.problems: list[tuple[str, Placed, str]] = []  # Each has a severity first.
        self._catalog = project.catalog()
        self._inheritance = Inheritance(scene)
        self._folder = file.parent
        self._is_y_up = is_y_up
        self._copies = Counter(one.item for one in placed)
        self._any_copy = {one.item: one for one in placed}

    def write(self, placed: Placed) -> None:
        item, node, instance = placed.item, placed.node, placed.scope.instance
        contents = self._inheritance.contents(item)
        if instance and components.to_flag(instance.node.extras.get("static")):
            contents.others.setdefault("static", 1)
        for component in contents.components:
            self._place_in_node(item, component)
        if item.type == "CURVE":
            self._follow_curve(placed, contents)
        # Other add-ons keep their settings in custom properties too.
        settings = {key for key in contents.others if getattr(item.bl_rna.properties.get(key), "is_runtime", False)}
        node.extras = {key: self._value(placed, Field(key, "prefab") if key.lower() == "prefab" else None, value)
                       for key, value in contents.others.items() if key not in settings and key.lower() != "id"}
        node.extras["id"] = placed.id
        if contents.components:
            if "components" in node.extras:
                self.problems.append(("error", placed, 'its property "components" is no list of components'))
            node.extras["components"] = [
                {"type": one.type, **self._value(placed, self._catalog.find(one.type), one.fields)}
                for one in contents.components]

    def _place_in_node(self, item: bpy.types.Object, component: Component) -> None:
        """Keeps a collider where the viewport shows it, though the node's origin or axes differ from the object's."""
        # The exporter moves an instance by the offset of its collection.
        collection = item.instance_collection if item.instance_type == "COLLECTION" else None
        offset = collection.instance_offset[:] if collection else (0, 0, 0)
        if self._is_y_up and not any(offset):
            return
        whole = value_of(component)
        for name in (member.name for member in whole.field.members):
            field = (component.type, name)
            if field not in {*axes.POINTS, *axes.SIZES, axes.CAPSULE_AXIS}:
                continue
            try:
                value = axes.to_blender(item, field, whole.child(name).current)
                if name == "center":
                    value = [number + shift for number, shift in zip(value, offset)]
                component.fields[name] = axes.to_gltf(item, field, value) if self._is_y_up else value
            except MISFITS:
                pass  # The bake reports it.

    def _follow_curve(self, placed: Placed, contents: Contents) -> None:
        """A Spline refers to its points, so each becomes a node that the bake then leaves out."""
        node, splines = placed.node, placed.item.data.splines
        is_wanted = node.mesh is None or contents.of_type("Spline")
        if not splines or not is_wanted or contents.first("Spline").fields.get("points"):
            return
        if len(splines) > 1:
            self.problems.append(("warning", placed, "only the first of the curve's splines becomes a Spline"))
        bare = copy.copy(node)
        for name in ("camera", "extensions", "matrix", "mesh", "rotation", "scale", "skin", "weights"):
            setattr(bare, name, None)
        point_ids = []
        for index, (x, y, z) in enumerate(geometry.curve_points(placed.item)):
            point = copy.copy(bare)
            point.name, point.children = f"{node.name} point {index}", []
            point.translation = [x, z, -y] if self._is_y_up else [x, y, z]
            point.extras = {"id": f"{placed.id}/point {index}", "BakingOnlyEntityAuthoring": 1}
            node.children.append(point)
            point_ids.append(point.extras["id"])
        contents.first("Spline").fields.update(points=point_ids, closed=splines[0].use_cyclic_u)

    def _value(self, placed: Placed, field: Optional[Field], value: Any) -> Any:
        kind = field.kind if field else ""
        if isinstance(value, dict):
            return {key: self._value(placed, field.member(key) if field else None, item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._value(placed, field.members[0] if field and kind == "list" else None, item) for item in value]
        if isinstance(value, bpy.types.Object):
            return self._reference(placed, value)
        if isinstance(value, str) and kind in OBJECT_KINDS:
            target = placed.scope.find(value)
            return target.id if target else value
        if isinstance(value, str) and value.startswith("//") and kind in (*PATH_KINDS, "asset"):
            return self._path(placed.item, value, kind)
        if isinstance(value, float) and not math.isfinite(value):
            return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
        return value.decode(errors="replace") if isinstance(value, bytes) else value

    def _reference(self, placed: Placed, item: bpy.types.Object) -> Any:
        target = placed.scope.find(item) or (self._any_copy[item] if self._copies[item] == 1 else None)
        if target:
            return target.id
        reason = "is in several instances" if self._copies[item] else "is not in the level"
        self.problems.append(("error", placed, f'it points at "{item.name}", which {reason}'))
        return item  # It is exported by name, so that a bake without the add-on reports it too.

    def _path(self, item: bpy.types.Object, path: str, kind: str) -> Any:
        """From the exported file. A .blend file stands for its own export."""
        name, mark, part = path.partition("#") if kind == "asset" else (path, "", "")
        file = Path(bpy.path.abspath(name, library=item.library))
        if file.suffix == ".blend" and kind != "file":
            file = file.with_suffix(".glb")
        relative = Path(os.path.relpath(file, self._folder)).as_posix()
        return f"//{relative}{mark}{part}" if kind == "asset" else relative

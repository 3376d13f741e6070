"""What objects get from the collections that they are in."""

from collections import defaultdict

import bpy

from . import components, geometry, project
from .components import Component, Contents


class Inheritance:
    """Holds for as long as nothing is edited."""

    def __init__(self, scene: bpy.types.Scene) -> None:
        self._catalog = project.catalog()
        self._need_a_mesh = ("MeshRenderer", self._catalog.standard_name("MeshCollider"))
        self._givers: list[tuple[set[bpy.types.Object], Contents]] = []
        parents = defaultdict(list)
        for collection in (scene.collection, *bpy.data.collections):
            for child in collection.children:
                parents[child].append(collection)

        def depth(collection: bpy.types.Collection) -> int:
            return 1 + depth(parents[collection][0]) if parents[collection] else 0

        # The nearest collection wins.
        for collection in sorted((one for one in bpy.data.collections if one.keys()), key=depth, reverse=True):
            self._givers.append((set(collection.all_objects), components.read(collection, self._catalog)))

    def contents(self, item: bpy.types.Object) -> Contents:
        """The object's own, and of each other type the components of the nearest collection that has one."""
        own = components.read(item, self._catalog)
        for members, given in self._givers:
            if item not in members:
                continue
            skipped = {component.type for component in own.components}
            skipped.update(() if item.type in geometry.SURFACE_TYPES else self._need_a_mesh)
            own.components += (Component(component.type, dict(component.fields)) for component in given.components
                               if component.type not in skipped)
            if components.to_flag(given.others.get("static")):
                own.others.setdefault("static", 1)
        return own

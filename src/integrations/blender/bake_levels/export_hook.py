"""Takes part in every glTF export, so that none loses the gameplay, whichever boxes are ticked."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy

from . import ids, scopes
from .extras import ExtrasWriter


@dataclass
class Record:
    """What an export of the whole level found."""

    placed: list[scopes.Placed] = field(default_factory=list)
    problems: list[tuple[str, scopes.Placed, str]] = field(default_factory=list)
    failure: str = "the glTF exporter did not call the add-on"


_records: list[Record] = []


@contextmanager
def whole_level() -> Iterator[Record]:
    _records.append(Record())
    try:
        yield _records[-1]
    finally:
        _records.pop()


class ExportHook:
    def __init__(self) -> None:
        self._objects: dict[int, bpy.types.Object] = {}
        self._nodes: list[scopes.Node] = []  # While they live, no other node can have the same id().

    def gather_node_hook(self, node: scopes.Node, source: Any, _settings: Any) -> None:
        if isinstance(source, bpy.types.Object):
            self._objects[id(node)] = source.original
            self._nodes.append(node)

    def gather_scene_hook(self, exported: Any, scene: bpy.types.Scene, settings: dict[str, Any]) -> None:
        record = _records[-1] if _records else Record()
        try:
            self._complete(exported, scene, settings, record)
            record.failure = ""
        except Exception:  # The exporter would only print it, and write a level without its gameplay.
            record.failure = traceback.format_exc()
            raise

    def _complete(self, exported: Any, scene: bpy.types.Scene, settings: dict[str, Any], record: Record) -> None:
        if exported.extras:
            exported.extras.pop("bake_level", None)
        if _records:
            self._drop_excluded(exported.nodes, set(bpy.context.view_layer.objects))
        ids.assign()
        record.placed = scopes.place(exported.nodes, self._objects)
        writer = ExtrasWriter(scene, record.placed, Path(settings["gltf_filepath"]), settings["gltf_yup"])
        for placed in record.placed:
            writer.write(placed)
        record.problems = writer.problems

    def _drop_excluded(self, roots: list[scopes.Node], included: set[bpy.types.Object]) -> None:
        """Collections that are excluded from the view layer hold the originals of instances, or work in progress."""
        def is_needed(node: scopes.Node) -> bool:
            return id(node) not in self._objects or self._objects[id(node)] in wanted

        wanted = set(included)
        for item in included:
            while item.parent is not None and item.parent not in wanted:
                item = item.parent
                wanted.add(item)
        waiting = [roots]
        while waiting:
            siblings = waiting.pop()
            siblings[:] = filter(is_needed, siblings)
            waiting += (node.children for node in siblings
                        if node.children and not getattr(self._objects.get(id(node)), "is_instancer", False))

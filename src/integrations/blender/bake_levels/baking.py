"""Exports the level, bakes it, and keeps the messages."""

import json
import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

import bpy

from . import export_hook, ids, project
from .scopes import Placed

# bake reads no animation and no skin, and the add-on writes the extras itself.
EXPORT_OPTIONS = {
    "export_format": "GLB", "export_yup": True, "export_apply": True, "export_cameras": True, "export_lights": True,
    "export_extras": False, "export_animations": False, "export_skins": False, "export_current_frame": True,
    "use_active_scene": True, "use_active_collection": False, "use_selection": False, "use_visible": False,
    "use_renderable": False,
}


@dataclass(frozen=True)
class Message:
    severity: str
    text: str
    object_id: str = ""  # Of the object that a click selects.


messages: list[Message] = []


def text_of(diagnostic: project.Diagnostic) -> str:
    place = Path(diagnostic.file).name + (f":{diagnostic.line}" if diagnostic.line else "")
    return f"{place}: {diagnostic.text}" if place else diagnostic.text


def _about(placed: Placed, severity: str, text: str) -> Message:
    top = placed.outermost()
    name = placed.item.name if top is placed else f"{placed.item.name} in {top.item.name}"
    text = re.sub(f'^object "([^"]*/)?{re.escape(placed.item.name)}": ', "", text)
    return Message(severity, f"{name}: {text}", top.id)


def _left_out(record: export_hook.Record) -> list[Message]:
    exported = {placed.item for placed in record.placed}
    return [Message("error", f"{item.name}: Blender's exporter leaves it out. If its parent is an instance of a "
                             "collection, give both another parent.", ids.id_of(item))
            for item in bpy.context.view_layer.objects
            if item not in exported and (item.parent is None or item.parent in exported)]


def _export(file: Path) -> export_hook.Record:
    # Under another name until it is known to be whole, since `bake watch` may be reading the file.
    draft = file.with_name(f".bake-{file.name}")
    mode = bpy.context.object.mode if bpy.context.object else "OBJECT"
    try:
        with export_hook.whole_level() as record:
            bpy.ops.export_scene.gltf(filepath=str(draft), **EXPORT_OPTIONS)
        if record.failure:
            raise RuntimeError(record.failure)
        messages.extend(_about(placed, severity, text) for severity, placed, text in record.problems)
        messages.extend(_left_out(record))
        if not _has_failed():
            draft.replace(file)
        return record
    finally:
        draft.unlink(missing_ok=True)
        if mode != "OBJECT":
            bpy.ops.object.mode_set(mode=mode)


def _has_failed() -> bool:
    failing = ("error", "warning") if bpy.context.scene.bake_level.strict else ("error",)
    return any(message.severity in failing for message in messages)


def _node_ids(file: Path) -> list[Optional[str]]:
    with file.open("rb") as glb:
        size = struct.unpack("<12xI4x", glb.read(20))[0]
        return [node.get("extras", {}).get("id") for node in json.loads(glb.read(size)).get("nodes", [])]


def _list_diagnostics(diagnostics: list[project.Diagnostic], file: Path, record: export_hook.Record) -> None:
    by_id = {placed.id: placed for placed in record.placed}
    nodes = [by_id.get(name or "") for name in _node_ids(file)] if diagnostics else []
    for diagnostic in diagnostics:
        found = re.match(r"node (\d+): (.*)", diagnostic.text, re.DOTALL)
        placed = nodes[int(found[1])] if found and Path(diagnostic.file).resolve() == file.resolve() else None
        messages.append(_about(placed, diagnostic.severity, found[2]) if placed and found
                        else Message(diagnostic.severity, text_of(diagnostic)))


def bake_level() -> bool:
    messages.clear()
    if not bpy.data.filepath:
        messages.append(Message("error", "Save the .blend file first: the export goes beside it."))
        return False
    project.forget()
    messages.extend(Message(problem.severity, text_of(problem)) for problem in project.types().problems)
    if messages:
        return False
    settings, file = bpy.context.scene.bake_level, Path(bpy.data.filepath).with_suffix(".glb")
    try:
        record = _export(file)
    except (RuntimeError, OSError, AttributeError) as error:
        messages.append(Message("error", f"The export failed: {error}"))
    if _has_failed():
        return False
    outcome = project.run(str(file), *(["--output", bpy.path.abspath(settings.output)] if settings.output else []),
                          *(["--strict"] if settings.strict else []))
    _list_diagnostics(outcome.diagnostics, file, record)
    return outcome.succeeded


def after_save(*_: Any) -> None:
    if bpy.context.scene.bake_level.on_save and not bake_level() and not bpy.app.background:
        bpy.context.window_manager.popup_menu(
            lambda menu, _context: menu.layout.label(text="See the Bake tab in the viewport's sidebar"),
            title="Saved, but the bake failed", icon="ERROR")


class BakeLevel(bpy.types.Operator):
    """Export the scene beside the .blend file, and bake it"""

    bl_idname = "bake.level"
    bl_label = "Export and Bake"

    def execute(self, _context: bpy.types.Context) -> set[str]:
        if bake_level():
            self.report({"WARNING" if messages else "INFO"}, "Baked, with messages" if messages else "Baked")
            return {"FINISHED"}
        # In a script this raises an exception, so that a batch export stops.
        self.report({"ERROR"}, "\n".join(["The bake failed", *(message.text for message in messages[:5])]))
        return {"CANCELLED"}


class SelectObject(bpy.types.Operator):
    """Select the object that this message is about"""

    bl_idname = "bake.select_object"
    bl_label = "Select Object"
    bl_options = {"UNDO", "INTERNAL"}
    __annotations__ = {"id": bpy.props.StringProperty()}

    def execute(self, context: bpy.types.Context) -> set[str]:
        objects = context.view_layer.objects
        found = next((item for item in objects if ids.id_of(item) == self.id), None)
        if found is None:
            self.report({"WARNING"}, "The object is no longer in the scene")
            return {"CANCELLED"}
        for item in list(objects.selected):
            item.select_set(False)
        found.hide_set(False)
        found.select_set(True)
        objects.active = found
        return {"FINISHED"}


CLASSES = (BakeLevel, SelectObject)

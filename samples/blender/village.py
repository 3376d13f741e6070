"""Takes the steps of docs/tutorial-blender.md without a window, and saves village.blend in the working directory."""

from pathlib import Path

import bpy


def add_chest(label: str, x: float, gold: int) -> None:
    bpy.ops.mesh.primitive_cube_add(size=1, location=(x, 0, 0))
    bpy.context.object.name = label
    bpy.context.object["Chest"] = {"label": label, "gold": gold}


bpy.ops.wm.read_homefile(use_empty=True)
bpy.ops.wm.save_as_mainfile(filepath=str(Path("village.blend").resolve()))
add_chest("inn", 3, 50)
add_chest("cave", 200, 900)
bpy.context.scene.bake_level.on_save = True
bpy.ops.wm.save_mainfile()

"""Builds a small level in Blender and exports it as level.glb, beside this file.

    blender --background --factory-startup --python make_level.py
"""

from pathlib import Path
from typing import Any

import bpy


def name_last(name: str, **properties: Any) -> Any:
    """Names the object that was just added, and gives it custom properties."""
    added = bpy.context.active_object
    added.name = name
    for key, value in properties.items():
        added[key] = value
    return added


def build_level() -> None:
    bpy.ops.mesh.primitive_plane_add(size=20)
    name_last("Ground", static=1)

    bpy.ops.mesh.primitive_cube_add(size=1, location=(2, 3, 0.5))
    crate = name_last("Crate", BoxCollider='{"size": [1, 1, 1]}')
    crate["Rigidbody.mass"] = 20.0
    crate["Health.max"] = 50

    bpy.ops.object.light_add(type="SPOT", location=(0, 0, 2))
    name_last("Lamp").parent = crate

    bpy.ops.object.empty_add(location=(-4, 0, 0))
    guard = name_last("Guard", Health={"max": 80, "team": "blue"})
    guard["Patrol.target"] = crate
    guard.scale.x = -1

    bpy.ops.object.camera_add(location=(0, -12, 6), rotation=(1.1, 0, 0))
    name_last("Camera")


bpy.ops.wm.read_factory_settings(use_empty=True)
build_level()
bpy.ops.export_scene.gltf(
    filepath=str(Path(__file__).resolve().with_name("level.glb")),
    export_extras=True,
    export_cameras=True,
    export_lights=True,
)

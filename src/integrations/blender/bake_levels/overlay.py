"""Draws the colliders of the selected objects in the viewport."""

from collections.abc import Iterable
from typing import Any

import bpy
import gpu
from gpu_extras.batch import batch_for_shader
from mathutils import Vector

from . import colliders, geometry
from .inheritance import Inheritance

COLOR = (0.3, 1.0, 0.4, 1.0)
MOST_POINTS = 50_000  # Selecting a whole level must not stall the viewport.

_handlers: list[Any] = []


def collider_lines(selected: Iterable[bpy.types.Object]) -> list[Vector]:
    inheritance = Inheritance(bpy.context.scene)
    points: list[Vector] = []
    for item, world in (part for one in selected for part in geometry.instanced(one, one.matrix_world)):
        for component in inheritance.contents(item).components:
            if component.type in colliders.SHAPES:
                points += (world @ point for point in colliders.outline(item, component))
        if len(points) > MOST_POINTS:
            break
    return points


def _draw() -> None:
    selected = bpy.context.selected_objects if bpy.context.space_data.overlay.show_overlays else []
    points = collider_lines(selected[:1000]) if selected else []
    if points:
        shader = gpu.shader.from_builtin("UNIFORM_COLOR")
        shader.bind()
        shader.uniform_float("color", COLOR)
        batch_for_shader(shader, "LINES", {"pos": points}).draw(shader)


def show() -> None:
    _handlers.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW"))


def hide() -> None:
    bpy.types.SpaceView3D.draw_handler_remove(_handlers.pop(), "WINDOW")

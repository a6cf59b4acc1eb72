"""Run by Blender after load.py: checks its import of everything.holo's export, and renders it."""

import bmesh
import bpy
from mathutils import Vector

SIDE = 48
scene = bpy.context.scene


def shown(frame: int) -> dict[str, bpy.types.Object]:
    scene.frame_set(frame)
    items = [item for item in bpy.data.collections["my shot"].objects if not item.hide_render]
    assert all(item.name.endswith(f" {frame:04}") for item in items), items
    return {item.name.split()[0].split(".")[0]: item for item in items}


def check_cloth(cloth: bpy.types.Object) -> None:
    """The scene's Y is Blender's Z, and the cloth faces Blender's front view."""
    mesh = cloth.data
    assert len(mesh.vertices) == 9 * 7
    for loop in mesh.loops:
        u, v = mesh.uv_layers[0].data[loop.index].uv
        place = cloth.matrix_world @ mesh.vertices[loop.vertex_index].co
        assert (place - Vector((-2.4 + 1.2 * u, 0, 1.05 + 0.9 * v))).length < 0.005
    assert all((cloth.matrix_world @ face.normal).y < -0.99 for face in mesh.polygons)


def check_liquid(water: bpy.types.Object) -> None:
    mesh = bmesh.new()
    mesh.from_mesh(water.data)
    assert all(edge.is_contiguous for edge in mesh.edges)
    assert abs(mesh.calc_volume(signed=True) / (0.6 * 0.8 * 0.6) - 1) < 0.1


def check_picture() -> None:
    """Seen from the front, the banner is red."""
    scene.camera.location = (-1.8, -1.2, 1.5)
    scene.camera.rotation_euler = (1.5708, 0, 0)
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 4
    scene.cycles.use_denoising = False
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.render.filepath = "picture.png"
    bpy.ops.render.render(write_still=True)
    middle = 4 * (SIDE * SIDE + SIDE) // 2
    red, green, blue = bpy.data.images.load("picture.png").pixels[middle:middle + 3]
    assert red > 2 * max(green, blue), (red, green, blue)


assert (scene.frame_start, scene.frame_end, scene.render.fps) == (0, 11, 24)
last = shown(11)
check_liquid(last["Water"])
assert [slot.name for slot in last["Crate"].material_slots] == ["Crate", "Crate_inner"]
first = shown(0)
assert set(first) == {"Floor", "Paddle", "Water", "Banner", "Crate", "Missile", "Particles"}
assert first["Banner"].active_material == last["Banner"].active_material
points = [first["Particles"].matrix_world @ point.co for point in first["Particles"].data.vertices]
assert any((point - Vector((-2.4, 0, 1.95))).length < 0.005 for point in points)
check_cloth(first["Banner"])
check_picture()

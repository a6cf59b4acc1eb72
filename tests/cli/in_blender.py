"""Run by Blender after load.py: checks its import of everything.holo's export, and renders it."""

import math

import bmesh
import bpy
from mathutils import Vector

SIDE = 48
scene = bpy.context.scene


def shown(frame: int) -> dict[str, bpy.types.Object]:
    scene.frame_set(frame)
    items = [item for item in bpy.data.collections["my shot"].objects
             if not item.hide_render and item != scene.camera]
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


def check_camera() -> None:
    camera = scene.camera
    assert (camera.location - Vector((0.5, -6, 2.2))).length < 1e-4
    ahead = camera.matrix_world.to_3x3() @ Vector((0, 0, -1))
    assert ahead.angle(Vector((0, 0, 0.8)) - camera.location) < 1e-3
    assert abs(camera.data.angle_y - math.radians(40)) < 1e-4


def check_particles(particles: bpy.types.Object) -> None:
    """Only effects' are there, since the rest have meshes. Alone, they colour part of a picture."""
    attributes = particles.data.attributes
    assert {owner.value for owner in attributes["object"].data} == {-1}
    assert max(speed.vector.length for speed in attributes["velocity"].data) > 1
    others = [item for item in scene.objects if item != particles]
    for item in others:
        item.visible_camera = False
    scene.render.film_transparent = True
    pixels = render((1, -1.5, 1.6))
    assert max(red * alpha for red, alpha in zip(pixels[::4], pixels[3::4])) > 0.2
    scene.render.film_transparent = False
    for item in others:
        item.visible_camera = True


def render(place: tuple[float, float, float]) -> list[float]:
    scene.camera.animation_data_clear()
    scene.camera.location = place
    scene.camera.rotation_euler = (math.pi / 2, 0, 0)
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 4
    scene.cycles.use_denoising = False
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.render.filepath = "picture.png"
    bpy.ops.render.render(write_still=True)
    return list(bpy.data.images.load("picture.png").pixels)


def check_picture() -> None:
    """Seen from the front, the banner is red."""
    middle = 4 * (SIDE * SIDE + SIDE) // 2
    red, green, blue = render((-1.8, -1.2, 1.5))[middle:middle + 3]
    assert red > 2 * max(green, blue), (red, green, blue)


assert (scene.frame_start, scene.frame_end, scene.render.fps) == (0, 11, 24)
assert "Cube" not in scene.objects
last = shown(11)
check_camera()
check_particles(last["Particles"])
check_liquid(last["Water"])
assert [slot.name for slot in last["Crate"].material_slots] == ["Crate", "Crate_inner"]
first = shown(0)
assert set(first) == {"Floor", "Paddle", "Water", "Banner", "Crate", "Missile", "Particles"}
assert first["Banner"].active_material == last["Banner"].active_material
check_cloth(first["Banner"])
check_picture()

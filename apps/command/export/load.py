"""Loads the frames in this folder, which `skirl export` wrote, into Blender 3.4 or later.

Run `blender --python load.py`, or open this file in Blender's Text Editor and press Run Script.
Each frame's objects are keyed to show in that frame alone, so a saved file needs no script.
"""

import json
import math
from pathlib import Path

import bpy


def own_folder() -> Path:
    text = getattr(bpy.context.space_data, "text", None)
    return Path(bpy.path.abspath(text.filepath) if text else __file__).resolve().parent


def import_file(path: Path) -> list[bpy.types.Object]:
    """Imports with Y up. Blender's PLY importer has that setting from version 4."""
    bpy.ops.object.select_all(action="DESELECT")
    if path.suffix == ".obj":
        bpy.ops.wm.obj_import(filepath=str(path))
    elif bpy.app.version >= (4, 0, 0):
        bpy.ops.wm.ply_import(filepath=str(path), forward_axis="NEGATIVE_Z", up_axis="Y")
    else:
        bpy.ops.import_mesh.ply(filepath=str(path))
        for points in bpy.context.selected_objects:
            points.rotation_euler.x = math.pi / 2
    return list(bpy.context.selected_objects)


def share_materials(item: bpy.types.Object, shared: dict[str, bpy.types.Material]) -> None:
    """Each import makes its materials anew, with a suffix such as .001."""
    for slot in item.material_slots:
        own = slot.material
        stem, _, suffix = own.name.rpartition(".")
        slot.material = shared.setdefault(stem if suffix.isdigit() else own.name, own)
        if own.users == 0:
            bpy.data.materials.remove(own)


def show_only_in(item: bpy.types.Object, frame: int) -> None:
    for key in (frame - 1, frame + 1, frame):
        item.hide_viewport = item.hide_render = key != frame
        item.keyframe_insert("hide_viewport", frame=key)
        item.keyframe_insert("hide_render", frame=key)


def load(folder: Path) -> None:
    scene = bpy.context.scene
    fps = json.loads((folder / "sequence.json").read_text())["fps"]
    scene.render.fps = round(fps)
    scene.render.fps_base = round(fps) / fps
    collection = bpy.data.collections.new(folder.name)
    scene.collection.children.link(collection)
    layer = bpy.context.view_layer
    layer.active_layer_collection = layer.layer_collection.children[collection.name]

    paths = [*folder.glob("frame_*.obj"), *folder.glob("frame_*.ply")]
    files = sorted((int(path.stem.removeprefix("frame_")), path) for path in paths)
    materials: dict[str, bpy.types.Material] = {}
    for frame, path in files:
        for item in import_file(path):
            item.name = f"{item.name if path.suffix == '.obj' else 'Particles'} {frame:04}"
            share_materials(item, materials)
            show_only_in(item, frame)
    scene.frame_start = files[0][0]
    scene.frame_end = files[-1][0]
    scene.frame_set(scene.frame_start)


load(own_folder())

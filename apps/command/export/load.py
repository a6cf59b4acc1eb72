"""Loads the frames in this folder, which `skirl export` wrote, into Blender 3.4 or later.

Run `blender --python load.py`, or open this file in Blender's Text Editor and press Run Script.
Each frame's objects are keyed to show in that frame alone, so a saved file needs no script.
"""

import json
import math
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Matrix, Vector

Y_UP_TO_Z_UP = Matrix.Rotation(math.pi / 2, 3, "X")
PLY_TYPES = {"float": "<f4", "uchar": "u1", "uint": "<u4", "int": "<i4"}
SCALARS = ("size", "age", "density", "pressure", "mass", "wetness")
LAYERS_OF_SMOKE = 512  # Cycles draws black where a ray meets more transparent points than it may.
FARTHEST_METRES = 100_000


def own_folder() -> Path:
    text = getattr(bpy.context.space_data, "text", None)
    return Path(bpy.path.abspath(text.filepath) if text else __file__).resolve().parent


def remove_startup_cube() -> None:
    """Only from a file that was never saved, and only if it is as Blender made it."""
    cube = bpy.data.objects.get("Cube")
    if bpy.data.filepath or not cube or cube.type != "MESH" or cube.data.name != "Cube":
        return
    bpy.context.view_layer.update()
    corners = [abs(value) for vertex in cube.data.vertices for value in vertex.co]
    is_used = cube.modifiers or cube.constraints or cube.children or cube.animation_data
    if (corners == [1] * 24 and cube.matrix_world == Matrix() and not is_used
            and cube.material_slots.keys() == ["Material"]):
        bpy.data.objects.remove(cube)


def add_object(name: str, data: bpy.types.ID) -> bpy.types.Object:
    item = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(item)
    return item


def add_node(tree: bpy.types.NodeTree, kind: str, inputs: dict[int | str, Any],
             **settings: str) -> Any:
    """Each input is a value or another node's socket. Gives the node's outputs that are in use."""
    node = tree.nodes.new(kind)
    node.location.x = 200 * len(tree.nodes)
    for name, setting in settings.items():
        setattr(node, name, setting)
    for key, value in inputs.items():
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, node.inputs[key])
        else:
            node.inputs[key].default_value = value
    return [socket for socket in node.outputs if socket.enabled]


def make_point_material() -> bpy.types.Material:
    """Effects' particles are unlit and fade toward their rims. The others are matt balls."""
    material = bpy.data.materials.new("Particles")
    material.use_nodes = True
    material.blend_method = "HASHED"
    if bpy.app.version < (4, 2, 0):  # Or else smoke casts a solid shadow in Eevee.
        material.shadow_method = "HASHED"
    if bpy.app.version < (3, 5, 0):  # Or else each of their triangles is a lamp.
        material.cycles.sample_as_light = False
    else:
        material.cycles.emission_sampling = "NONE"
    tree = material.node_tree
    tree.nodes.clear()
    color, _, _, alpha = add_node(tree, "ShaderNodeAttribute", {}, attribute_name="tint",
                                  attribute_type="INSTANCER")
    owner = add_node(tree, "ShaderNodeAttribute", {}, attribute_name="object",
                     attribute_type="INSTANCER")[2]
    is_effect = add_node(tree, "ShaderNodeMath", {0: owner, 1: -0.5}, operation="LESS_THAN")[0]
    rim = add_node(tree, "ShaderNodeLayerWeight", {})[1]
    core = add_node(tree, "ShaderNodeMath", {0: 1, 1: rim}, operation="SUBTRACT")[0]
    softness = add_node(tree, "ShaderNodeMath", {0: is_effect, 1: 4}, operation="MULTIPLY")[0]
    fade = add_node(tree, "ShaderNodeMath", {0: core, 1: softness}, operation="POWER")[0]
    faded = add_node(tree, "ShaderNodeMath", {0: alpha, 1: fade}, operation="MULTIPLY")[0]
    is_back = add_node(tree, "ShaderNodeNewGeometry", {})[6]
    cover = add_node(tree, "ShaderNodeMath", {0: faded, 1: is_back}, operation="SUBTRACT")[0]
    matt = add_node(tree, "ShaderNodeBsdfDiffuse", {0: color})[0]
    unlit = add_node(tree, "ShaderNodeEmission", {0: color})[0]
    clear = add_node(tree, "ShaderNodeBsdfTransparent", {})[0]
    paint = add_node(tree, "ShaderNodeMixShader", {0: is_effect, 1: matt, 2: unlit})[0]
    surface = add_node(tree, "ShaderNodeMixShader", {0: cover, 1: clear, 2: paint})[0]
    add_node(tree, "ShaderNodeOutputMaterial", {0: surface})
    return material


def make_point_nodes() -> bpy.types.NodeTree:
    """Puts a ball of its size on each vertex. Eevee 3.4 cannot colour a point cloud."""
    tree = bpy.data.node_groups.new("Particles", "GeometryNodeTree")
    if bpy.app.version >= (4, 0, 0):
        for side in ("INPUT", "OUTPUT"):
            tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    else:
        for sockets in (tree.inputs, tree.outputs):
            sockets.new("NodeSocketGeometry", "Geometry")
    mesh = add_node(tree, "NodeGroupInput", {})[0]
    size = add_node(tree, "GeometryNodeInputNamedAttribute", {"Name": "size"})[0]
    ball = add_node(tree, "GeometryNodeMeshIcoSphere", {"Radius": 0.5, "Subdivisions": 2})[0]
    smooth = add_node(tree, "GeometryNodeSetShadeSmooth", {0: ball})[0]
    paint = make_point_material()
    painted = add_node(tree, "GeometryNodeSetMaterial", {0: smooth, "Material": paint})[0]
    balls = add_node(tree, "GeometryNodeInstanceOnPoints",
                     {0: mesh, "Instance": painted, "Scale": size})[0]
    add_node(tree, "NodeGroupOutput", {0: balls})
    return tree


def read_ply(path: Path) -> Any:
    """Blender 3's importer keeps only the positions."""
    header, _, body = path.read_bytes().partition(b"end_header\n")
    rows = [line.split() for line in header.decode().splitlines() if line.startswith("property")]
    return numpy.frombuffer(body, [(name, PLY_TYPES[kind]) for _, kind, name in rows])


def columns(rows: Any, *names: str) -> Any:
    return numpy.column_stack([rows[name] for name in names])


def colors_of(rows: Any, objects: list[dict[str, Any]]) -> Any:
    """Linear. An effect's particle has its own, and any other has its object's."""
    colors = columns(rows, "red", "green", "blue", "alpha") / 255
    srgb = colors[:, :3]
    colors[:, :3] = numpy.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    is_owned = rows["object"] >= 0
    palette = numpy.array([item["color"] for item in objects]).reshape(-1, 4)
    colors[is_owned] = palette[rows["object"][is_owned]]
    return colors


def import_points(path: Path, objects: list[dict[str, Any]],
                  nodes: bpy.types.NodeTree) -> bpy.types.Object:
    """Leaves out the particles of what has a mesh in this frame."""
    has_meshes = path.with_suffix(".obj").exists()
    shown = [index for index, item in enumerate(objects) if not (has_meshes and item["mesh"])]
    rows = read_ply(path)
    rows = rows[numpy.isin(rows["object"], [-1, *shown])]
    turn = numpy.array(Y_UP_TO_Z_UP).T
    mesh = bpy.data.meshes.new("Particles")
    mesh.vertices.add(len(rows))
    mesh.vertices.foreach_set("co", (columns(rows, "x", "y", "z") @ turn).ravel())
    for name, kind, field, values in [
        ("tint", "FLOAT_COLOR", "color", colors_of(rows, objects)),
        ("velocity", "FLOAT_VECTOR", "vector", columns(rows, "vx", "vy", "vz") @ turn),
        *((name, "INT", "value", rows[name].astype("i4")) for name in ("id", "object")),
        *((name, "FLOAT", "value", rows[name]) for name in SCALARS),
    ]:
        mesh.attributes.new(name, kind, "POINT").data.foreach_set(field, values.ravel())
    mesh.update()
    item = add_object("Particles", mesh)
    item.modifiers.new("Points", "NODES").node_group = nodes
    return item


def import_meshes(path: Path) -> list[bpy.types.Object]:
    bpy.ops.object.select_all(action="DESELECT")
    bpy.ops.wm.obj_import(filepath=str(path))
    return list(bpy.context.selected_objects)


def key_camera(camera: bpy.types.Object, view: dict[str, Any], frame: int) -> None:
    """Its angle is the vertical one, so it lines up with Skirl's pictures of any shape."""
    camera.location = Y_UP_TO_Z_UP @ Vector(view["position"])
    ahead = Y_UP_TO_Z_UP @ Vector(view["look_at"]) - camera.location
    turn = ahead.to_track_quat("-Z", "Y")
    camera.rotation_euler = turn.to_euler("XYZ", camera.rotation_euler)
    camera.data.sensor_fit = "VERTICAL"
    camera.data.angle_y = math.radians(view["fov"])
    camera.data.clip_end = FARTHEST_METRES
    camera.keyframe_insert("location", frame=frame)
    camera.keyframe_insert("rotation_euler", frame=frame)
    camera.data.keyframe_insert("lens", frame=frame)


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


def frames_in(folder: Path, ending: str) -> list[tuple[int, Path]]:
    paths = folder.glob(f"frame_*{ending}")
    return sorted((int(path.stem.removeprefix("frame_")), path) for path in paths)


def load(folder: Path) -> None:
    scene = bpy.context.scene
    sequence = json.loads((folder / "sequence.json").read_bytes())
    fps = sequence["fps"]
    remove_startup_cube()
    scene.cycles.transparent_max_bounces = max(scene.cycles.transparent_max_bounces,
                                               LAYERS_OF_SMOKE)
    scene.render.fps = round(fps)
    scene.render.fps_base = round(fps) / fps
    collection = bpy.data.collections.new(folder.name)
    scene.collection.children.link(collection)
    layer = bpy.context.view_layer
    layer.active_layer_collection = layer.layer_collection.children[collection.name]

    scene.camera = add_object("Scene camera", bpy.data.cameras.new("Scene camera"))
    for frame, path in frames_in(folder, ".json"):
        key_camera(scene.camera, json.loads(path.read_bytes())["camera"], frame)
    files = sorted(frames_in(folder, ".obj") + frames_in(folder, ".ply"))
    materials: dict[str, bpy.types.Material] = {}
    nodes = make_point_nodes()
    for frame, path in files:
        is_mesh = path.suffix == ".obj"
        for item in (import_meshes(path) if is_mesh
                     else [import_points(path, sequence["objects"], nodes)]):
            item.name = f"{item.name} {frame:04}"
            share_materials(item, materials)
            show_only_in(item, frame)
    scene.frame_start = files[0][0]
    scene.frame_end = files[-1][0]
    scene.frame_set(scene.frame_start)


load(own_folder())

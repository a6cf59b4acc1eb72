/* What sound files come to. */
#include "workshop.h"

#include "base/alloc.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static skirl_scene *read_model(const char *path, const char *keys) {
    skirl_scene *scene = workshop_read("object A { geometry: \"%s\" %s }", path, keys);
    assert_string_equal(workshop_notes, "");
    return scene;
}

static uint32_t first_pixel(const skl_scene_part *part, skirl_map map) {
    uint32_t pixel = 0;
    assert_non_null(part->maps[map]);
    memcpy(&pixel, part->maps[map]->plain.pixels, sizeof pixel);
    return pixel;
}

/* Each triangle is anticlockwise about its normals, which point away from the centre. */
static void assert_cube(const skl_scene_part *part, skirl_vec3 centre, skirl_vec3 half) {
    const skirl_vec3 *at = part->mesh->positions;
    assert_int_equal(part->mesh->triangle_count, 12);
    for (const uint32_t *corner = part->mesh->indices; corner < part->mesh->indices + 36;
         corner += 3) {
        skirl_vec3 out = skl_sub(at[*corner], centre);
        skirl_vec3 area =
            skl_cross(skl_sub(at[corner[1]], at[*corner]), skl_sub(at[corner[2]], at[*corner]));
        assert_near(fabsf(out.x), half.x, 1e-5);
        assert_near(fabsf(out.y), half.y, 1e-5);
        assert_near(fabsf(out.z), half.z, 1e-5);
        assert_near(skl_dot(skl_normalize(area, area), part->normals[*corner]), 1, 1e-5);
        assert_true(skl_dot(out, area) > 0);
    }
}

void a_gltf_keeps_its_nodes_and_materials(void **state) {
    (void)state;
    write_gltf("set/pair.gltf",
               "{\"children\": [1, 2, 3], \"translation\": [0, 2, 0], \"rotation\": [0, "
               "0.70710678, 0, 0.70710678]},"
               "{\"mesh\": 0, \"translation\": [3, 0, 0], \"scale\": [2, 1, 1]},"
               "{\"mesh\": 1, \"scale\": [1, -4, 1]}, {\"mesh\": 2}",
               "\"extensionsUsed\": [\"KHR_materials_transmission\", \"KHR_materials_ior\"], "
               "\"materials\": ["
               "{\"pbrMetallicRoughness\": {\"baseColorFactor\": [0.1, 0.2, 0.3, 0.4], "
               "\"roughnessFactor\": 0.25,"
               "\"metallicFactor\": 0.75}, \"emissiveFactor\": [1, 0.5, 0], \"doubleSided\": true},"
               "{\"alphaMode\": \"BLEND\", \"pbrMetallicRoughness\": {\"baseColorFactor\": [1, 1, "
               "1, 0.4]},"
               "\"extensions\": {\"KHR_materials_transmission\": {\"transmissionFactor\": 0.9},"
               "\"KHR_materials_ior\": {\"ior\": 1.33}}}]");
    skirl_scene *scene = read_model("pair.gltf", "");
    assert_int_equal(skl_scene_part_count(scene, 0), 3);
    skl_scene_part solid = skl_scene_part_of(scene, 0, 0);
    skl_scene_part glass = skl_scene_part_of(scene, 0, 1);
    assert_cube(&solid, (skirl_vec3){0, 2, -3}, (skirl_vec3){0.5F, 0.5F, 1});
    assert_cube(&glass, (skirl_vec3){0, 2, 0}, (skirl_vec3){0.5F, 2, 0.5F});
    assert_near(solid.look.color.b, 0.3, 1e-6);
    assert_near(solid.look.color.a, 1, 0);
    assert_near(solid.look.roughness, 0.25, 0);
    assert_near(solid.look.metallic, 0.75, 0);
    assert_near(solid.look.emissive.g, 0.5, 0);
    assert_true(solid.look.two_sided && !glass.look.two_sided && glass.look.blends);
    assert_near(glass.look.color.a, 0.4, 1e-6);
    assert_near(glass.look.transmission, 0.9, 1e-6);
    assert_near(glass.look.refractive_index, 1.33, 1e-6);
    assert_near(skl_scene_part_of(scene, 0, 2).look.metallic, 0, 0); /* The object's own. */
    skirl_scene_destroy(scene);
}

void maps_come_from_files_or_from_within(void **state) {
    (void)state;
    write_image("set/dark blue.png", 2, 2, BLUE);
    write_image("set/photo.jpg", 8, 8, RED);
    write_gltf("set/mapped.glb", ONE_CUBE,
               "\"extensionsUsed\": [\"KHR_texture_transform\"],"
               "\"images\": [{\"bufferView\": 4, \"mimeType\": \"image/png\"}, {\"uri\": "
               "\"dark%20blue.png\"},"
               "{\"uri\": \"photo.jpg\"}], \"samplers\": [{\"wrapS\": 33071, \"wrapT\": 33648}],"
               "\"textures\": [{\"source\": 0, \"sampler\": 0}, {\"source\": 1}, {\"source\": 2}],"
               "\"materials\": [{\"alphaMode\": \"MASK\", \"alphaCutoff\": 0.3, "
               "\"pbrMetallicRoughness\": {"
               "\"baseColorTexture\": {\"index\": 0, \"extensions\": {\"KHR_texture_transform\":"
               "{\"offset\": [0.1, 0.2], \"rotation\": 0.5, \"scale\": [2, 3]}}},"
               "\"metallicRoughnessTexture\": {\"index\": 1}}, \"normalTexture\": {\"index\": 1, "
               "\"scale\": 0.5},"
               "\"emissiveTexture\": {\"index\": 2}}, {}]");
    skirl_scene *scene = read_model("mapped.glb", "");
    skl_scene_part part = skl_scene_part_of(scene, 0, 0);
    assert_int_equal(first_pixel(&part, SKIRL_MAP_COLOR), RED);
    assert_int_equal(first_pixel(&part, SKIRL_MAP_NORMAL), BLUE);
    assert_int_equal(first_pixel(&part, SKIRL_MAP_ROUGHNESS), BLUE);
    assert_int_equal(first_pixel(&part, SKIRL_MAP_METALLIC), BLUE);
    assert_near(first_pixel(&part, SKIRL_MAP_EMISSIVE) & 0xFFFFFF, 0xFF, 2);
    const float placed[][2] = {{part.look.offset_u, 0.1F},       {part.look.offset_v, 0.2F},
                               {part.look.rotation, 0.5F},       {part.look.tiling_u, 2},
                               {part.look.tiling_v, 3},          {part.look.cutout, 0.3F},
                               {part.look.normal_strength, 0.5F}};
    for (size_t i = 0; i < SKL_COUNT(placed); i++) {
        assert_near(placed[i][0], placed[i][1], 1e-5);
    }
    assert_true(part.look.wrap_u == SKIRL_WRAP_CLAMP && part.look.wrap_v == SKIRL_WRAP_MIRROR);
    for (size_t i = 0; i < part.mesh->vertex_count; i++) {
        if (part.normals[i].y == 0) {
            assert_near(part.mesh->uvs[2 * i + 1], 0.5 - part.mesh->positions[i].y, 1e-6);
        }
    }
    skirl_scene_destroy(scene);
}

void an_obj_takes_its_materials_from_its_mtl(void **state) {
    (void)state;
    assert_int_equal(mkdir("set/hut", S_IRWXU) | mkdir("set/hut/maps", S_IRWXU), 0);
    write_image("set/hut/maps/old wall.png", 2, 2, BLUE);
    write_text("set/hut/my hut.mtl", "newmtl wall\r\nmap_Kd maps\\old wall.png\r\n"
                                     "newmtl roof\r\nKd 0.5 0.25 0\r\nNs 250\r\nd 0.5\r\n"
                                     "newmtl tin\r\nPr 0.2\r\nPm 1\r\n");
    write_text("set/hut/hut.obj", "mtllib my hut.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\n"
                                  "usemtl wall\nf 1/1 2/1 3/1 4/1\nusemtl roof\nf 1 2 3\n"
                                  "usemtl tin\nf 1 3 4\nl 1 2\n");
    skirl_scene *scene = read_model("hut/hut.obj", "");
    assert_int_equal(skl_scene_part_count(scene, 0), 3);
    skl_scene_part wall = skl_scene_part_of(scene, 0, 0);
    skl_scene_part roof = skl_scene_part_of(scene, 0, 1);
    skl_scene_part tin = skl_scene_part_of(scene, 0, 2);
    assert_int_equal(wall.mesh->triangle_count, 2);
    assert_int_equal(first_pixel(&wall, SKIRL_MAP_COLOR), BLUE);
    assert_near(wall.mesh->uvs[1], 1, 0);
    assert_near(wall.look.color.r, 1, 0);
    assert_near(roof.look.color.g, 0.25, 1e-6);
    assert_near(roof.look.color.a, 0.5, 1e-6);
    assert_near(roof.look.roughness, 0.5, 1e-6);
    assert_near(tin.look.roughness, 0.2, 1e-6);
    assert_near(tin.look.metallic, 1, 0);
    skirl_scene_destroy(scene);
}

void keys_change_a_models_looks(void **state) {
    (void)state;
    write_image("set/blue.png", 2, 2, BLUE);
    write_gltf("set/grey.glb", ONE_CUBE,
               "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorFactor\": [0.5, 0.5, 0.5, "
               "1]}}, {}]");
    skirl_scene *scene = workshop_read(
        "material Tiled { texture: \"blue.png\" tiling: [2, 3] }"
        "object Tinted { model: \"grey.glb\" color: [1, 0.5, 0] roughness: 0.1 }"
        "object Gilt { mesh: { type: \"model\", model_path: \"grey.glb\" } material: \"gold\" }"
        "object Tiled { geometry: \"mesh\" src: \"grey.glb\" material: \"Tiled\" }");
    assert_string_equal(workshop_notes, "");
    skl_scene_part tinted = skl_scene_part_of(scene, 0, 0);
    skl_scene_part tiled = skl_scene_part_of(scene, 2, 0);
    assert_near(tinted.look.color.g, 0.25, 1e-6);
    assert_near(tinted.look.roughness, 0.1, 1e-6);
    assert_near(tinted.look.metallic, 1, 0);
    assert_near(skl_scene_part_of(scene, 1, 0).look.roughness, 0.25, 0);
    assert_int_equal(first_pixel(&tiled, SKIRL_MAP_COLOR), BLUE);
    assert_true(tiled.look.tiling_u == 2 && tiled.look.tiling_v == 3 && tiled.look.color.r == 1);
    assert_ptr_equal(tiled.mesh, tinted.mesh);
    skirl_scene_destroy(scene);
}

void paths_are_taken_as_people_type_them(void **state) {
    (void)state;
    static const char *const paths[] = {"my things/火花 é.GLB", "my things\\火花 é.GLB",
                                        ".\\\\my things\\\\火花 é.GLB",
                                        "../set/my things/../my things/火花 é.GLB"};
    assert_int_equal(mkdir("set/my things", S_IRWXU), 0);
    write_gltf("set/a.glb", ONE_CUBE, TWO_PLAIN);
    assert_int_equal(rename("set/a.glb", "set/my things/火花 é.GLB"), 0);
    for (size_t i = 0; i < SKL_COUNT(paths); i++) {
        skirl_scene *scene = read_model(paths[i], "");
        assert_int_equal(skl_scene_part_of(scene, 0, 0).mesh->triangle_count, 12);
        skirl_scene_destroy(scene);
    }
}

void what_is_named_often_is_loaded_once(void **state) {
    (void)state;
    write_image("set/once.png", 2, 2, BLUE);
    write_gltf("set/once.glb", ONE_CUBE, TWO_PLAIN);
    skirl_scene_destroy(read_model("once.glb", "texture: \"once.png\""));
    int opened = workshop_opened;
    skirl_scene *scene = read_model(
        "once.glb", "texture: \"once.png\" emissive_map: \"once.png\" instances { count: 500 }");
    assert_int_equal(workshop_opened, opened);
    assert_ptr_equal(skl_scene_part_of(scene, 499, 0).mesh, skl_scene_part_of(scene, 0, 0).mesh);
    skirl_scene_destroy(scene);
}

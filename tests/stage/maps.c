/* Each of a material's maps, glass, and the energy of shading. */
#include "photo.h"

#include "base/alloc.h"
#include "skirl/stage_props.h"

#include <stdio.h>
#include <string.h>

#define SIDE 256
#define CARD "geometry: plane scale: [1.6, 1.6, 1] "
#define WHITE_WALL "object Wall { geometry: plane position: [0, 0, -2] scale: [9, 9, 1] " UNLIT
/* With every map and glass in each scene, the tests share their pipelines. */
#define SPARE                                                                                      \
    "object Spare { position: [0, 0, 99] texture: holes emissive_map: grey normal_map: grey "      \
    "metal_rough_map: grey } object Lens { position: [0, 0, 99] transmission: 1 }"
#define FAR_EFFECTS                                                                                \
    (SKIRL_FEATURE_TRACED_OCCLUSION | SKIRL_FEATURE_SCREEN_OCCLUSION | SKIRL_FEATURE_REFLECTIONS | \
     SKIRL_FEATURE_BOUNCE | SKIRL_FEATURE_MIRROR | SKIRL_FEATURE_LAMP_SHADOWS)

static float light[HEIGHT][WIDTH][4];
static photo aim;
static studio room;

/* As 0xAABBGGRR. */
static uint32_t texel_of(const char *name, uint32_t x, uint32_t y) {
    static const uint32_t quarters[] = {0xFF0000FF, 0xFF00FF00, 0xFFFF0000, 0xFF808080};
    static const uint32_t tilts[] = {0xFFE680CC, 0xFFE6CC80}; /* Right and up, by 37°. */
    bool is_right = x >= SIDE / 2;
    bool is_low = y >= SIDE / 2;
    if (strcmp(name, "quarters") == 0) {
        return quarters[2 * is_low + is_right];
    }
    if (strcmp(name, "tilts") == 0) {
        return tilts[is_right];
    }
    if (strcmp(name, "holes") == 0) {
        return is_right ? 0 : UINT32_MAX;
    }
    if (strcmp(name, "ridges") == 0) {
        return x % 2 ? tilts[0] : 0xFFE68033;
    }
    if (strcmp(name, "specks") == 0) {
        return (x * 73 + y * 151 + x * x * y * 7 + y * y * 3) % 251 < 63 ? UINT32_MAX : 0;
    }
    return strcmp(name, "chequer") == 0 ? ((x ^ y) & 1 ? UINT32_MAX : 0xFF000000) : quarters[3];
}

static bool make_image(const char *name, skirl_image *image, skirl_error *why, void *user) {
    (void)why;
    (void)user;
    static uint32_t texels[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        texels[i] = texel_of(name, i % SIDE, i / SIDE);
    }
    *image = (skirl_image){SIDE, SIDE, (const uint8_t *)texels};
    return true;
}

/* Two triangles: a green one on the left, and one with the quarters on the right. */
static bool make_model(const char *name, skirl_model *model, skirl_error *why, void *user) {
    (void)name;
    (void)why;
    (void)user;
    static const skirl_vec3 corners[] = {{-1.4F, -0.8F}, {0, -0.8F}, {0, 0.8F},
                                         {1.4F, -0.8F},  {0, 0.8F},  {0, -0.8F}};
    static const float uvs[] = {0.2F, 0.2F, 0.3F, 0.2F, 0.2F, 0.3F};
    static const uint32_t indices[] = {0, 1, 2};
    static skirl_mesh_look_desc looks[2];
    static skirl_model_part parts[2];
    looks[0] = looks[1] = skirl_mesh_look_defaults();
    looks[0].color = (skirl_color){0, 1, 0, 1};
    looks[0].roughness = looks[1].roughness = 0;
    parts[0] = (skirl_model_part){{corners, NULL, 3, indices, 1}, NULL, looks};
    parts[1] = (skirl_model_part){{corners + 3, uvs, 3, indices, 1}, NULL, looks + 1, {"quarters"}};
    *model = (skirl_model){parts, 2};
    return true;
}

static int open_room(void **state) {
    (void)state;
    room = open_studio(FROM_FRONT "object A { }", SKIRL_STAGE_QUICK, SKIRL_TIER_ULTRA);
    return skirl_stage_set_without(room.stage, FAR_EFFECTS) != SKIRL_OK;
}

static int close_room(void **state) {
    (void)state;
    close_studio(&room);
    return 0;
}

/* One stage shows scene after scene, so its arrays are refilled as a reload would have them. */
static void show(skirl_debug_view view, const char *text) {
    char whole[2048];
    (void)snprintf(whole, sizeof whole, "%s" SPARE FROM_FRONT, text);
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; skirl_scene_get_object(room.scene, i, &object); i++) {
        assert_true(object.body.id == 0 || skirl_body_destroy(room.world, object.body) == SKIRL_OK);
    }
    skirl_scene_destroy(room.scene);
    room.scene = read_scene_with(whole, (skirl_asset_hooks){make_model, make_image});
    assert_ok(room.world, skirl_scene_start(room.scene, room.world));
    assert_ok(room.world, skirl_stage_set_debug_view(room.stage, view));
    assert_ok(room.world, skirl_stage_show_scene(room.stage, room.scene));
    aim.camera.size = sizeof aim.camera;
    skirl_scene_get_camera(room.scene, &aim.camera);
}

static void look(skirl_debug_view view, const char *text) {
    show(view, text);
    assert_ok(room.world, skirl_stage_render_linear(room.stage, (float *)light));
}

static const float *seen(float x, float y) {
    skl_vec2 pixel = project(&aim, (skirl_vec3){x, y});
    return light[(int)pixel.y][(int)pixel.x];
}

#define assert_seen(x, y, red, green, blue)                                                        \
    do {                                                                                           \
        assert_near(seen(x, y)[0], red, 0.015);                                                    \
        assert_near(seen(x, y)[1], green, 0.015);                                                  \
        assert_near(seen(x, y)[2], blue, 0.015);                                                   \
    } while (0)

static void assert_quarters(float reach) {
    assert_seen(-reach, reach, 1, 0, 0);
    assert_seen(reach, reach, 0, 1, 0);
    assert_seen(-reach, -reach, 0, 0, 1);
    assert_seen(reach, -reach, 0.216, 0.216, 0.216);
}

static void maps_are_upright_on_primitives_and_in_srgb(void **state) {
    (void)state;
    static const char *const shapes[] = {CARD, "scale: 1.6 rotation: [0, 90, 0]",
                                         "geometry: sphere scale: 1.6 rotation: [0, 90, 0]"};
    for (size_t i = 0; i < SKL_COUNT(shapes); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, DARK "} object A { %s texture: quarters }", shapes[i]);
        look(SKIRL_DEBUG_ALBEDO, text);
        assert_quarters(0.4F);
    }
    look(SKIRL_DEBUG_EMISSIVE, DARK "} object A { " CARD "emissive_map: quarters }");
    assert_quarters(0.4F);
}

static void maps_tile_move_and_wrap(void **state) {
    (void)state;
    look(SKIRL_DEBUG_ALBEDO,
         DARK "} object A { " CARD "texture: quarters tiling: [2, 1] color: [0.5, 1, 1] }");
    assert_seen(0.2F, 0.4F, 0.5, 0, 0);
    assert_seen(-0.2F, 0.4F, 0, 1, 0);
    look(SKIRL_DEBUG_ALBEDO, DARK
         "} object A { " CARD "texture: quarters texture_offset: [0.5, 0] texture_wrap: clamp }");
    assert_seen(-0.4F, 0.4F, 0, 1, 0);
    assert_seen(0.4F, 0.4F, 0, 1, 0);
    look(SKIRL_DEBUG_ALBEDO,
         DARK "} object A { " CARD "texture: quarters tiling: 2 texture_wrap: mirror }");
    assert_seen(0.6F, -0.6F, 1, 0, 0);
}

static void mips_average_light(void **state) {
    (void)state;
    look(SKIRL_DEBUG_ALBEDO, DARK "} object A { " CARD "texture: chequer tiling: 3 }");
    assert_seen(0.3F, 0.2F, 0.5, 0.5, 0.5);
}

static void roughness_is_green_and_metal_is_blue(void **state) {
    (void)state;
    const char *text = DARK "} object A { " CARD "metal_rough_map: quarters roughness: 0.8 }";
    look(SKIRL_DEBUG_ROUGHNESS, text);
    assert_near(seen(0.4F, 0.4F)[0], 0.8, 0.01);
    assert_near(seen(0.4F, -0.4F)[0], 0.4, 0.01);
    look(SKIRL_DEBUG_METALLIC, text);
    assert_near(seen(-0.4F, -0.4F)[0], 1, 0.01);
    assert_near(seen(0.4F, 0.4F)[0], 0, 0.01);
}

static void a_normal_map_tilts_and_its_mips_roughen(void **state) {
    (void)state;
    look(SKIRL_DEBUG_NORMALS, DARK "} object A { " CARD "normal_map: tilts }");
    assert_seen(-0.4F, 0, 0.8, 0.5, 0.9);
    assert_seen(0.4F, 0, 0.5, 0.8, 0.9);
    look(SKIRL_DEBUG_NORMALS, DARK "} object A { " CARD "normal_map: tilts tiling: [-1, 1] }");
    assert_seen(0.4F, 0, 0.2, 0.5, 0.9);
    look(SKIRL_DEBUG_ROUGHNESS, DARK "} object A { " CARD "normal_map: tilts roughness: 0.1 }");
    assert_near(seen(0.4F, 0)[0], 0.1, 0.01);
    look(SKIRL_DEBUG_ROUGHNESS, DARK "} object A { " CARD "normal_map: ridges roughness: 0.1 }");
    assert_true(seen(0.4F, 0)[0] > 0.6F);
}

/* The sun comes from the left, so the wall's left shows the shadow of the card's. */
static void a_cut_out_has_holes_and_so_has_its_shadow(void **state) {
    (void)state;
    static const char *const kinds[] = {"", "@cloth(resolution: 4)"};
    for (size_t i = 0; i < (test_is_long() ? SKL_COUNT(kinds) : 1); i++) {
        char text[512];
        (void)snprintf(
            text, sizeof text,
            DARK "} camera Near { position: [0, 0, 6] look_at: [0, 0, 0] fov: 17 } light Sun { "
                 "type: directional position: [-5, 0, 5] }"
                 "object Wall { geometry: plane position: [0, 0, -1.4] scale: [9, 9, 1] " MATT "}"
                 "object A %s { geometry: plane position: [-0.7, 0, 0] scale: [1.2, 1.2, 1]"
                 " texture: holes color: [1, 0, 0] roughness: 1 }",
            kinds[i]);
        look(SKIRL_DEBUG_NONE, text);
        float lit = seen(-0.6F, 0.75F)[1];
        assert_true(lit > 0.1F);
        assert_true(seen(-1, 0)[1] < 0.1F * lit && seen(-1, 0)[0] > lit);
        assert_near(seen(-0.4F, 0)[1], lit, 0.02 * lit);
        assert_near(seen(0.32F, 0)[1], 0, 0.02 * lit);
        assert_near(seen(0.85F, 0)[1], lit, 0.02 * lit);
    }
}

/* A quarter of the specks are solid. Plain mips would be a quarter opaque, and so all holes. */
static void a_far_cut_out_covers_as_much_as_a_near_one(void **state) {
    (void)state;
    look(SKIRL_DEBUG_ALBEDO, DARK "} object A { " CARD "texture: specks tiling: 1.29 }");
    float cover = 0;
    for (int i = 0; i < 60 * 60; i++) {
        cover += light[15 + i / 60][50 + i % 60][0] / (60 * 60);
    }
    assert_near(cover, 0.25, 0.12);
}

static void glass_tints_and_bends_what_is_behind_it(void **state) {
    (void)state;
    look(
        SKIRL_DEBUG_NONE, DARK
        "}" WHITE_WALL "emissive: [0.5, 0.5, 0.5] }"
        "object Pane { geometry: plane position: [-0.7, 0, 0] scale: [1, 1.2, 1] color: [1, 0.5, 0]"
        " transmission: 1 roughness: 0 }"
        "object Film { geometry: plane position: [0.8, 0, 0] scale: [1.2, 1.2, 1] texture: holes"
        " alpha_blend: true opacity: 0.5 roughness: 0 }");
    assert_seen(-0.7F, 0, 0.48, 0.24, 0);
    assert_seen(0.5F, 0, 0.24, 0.24, 0.24);
    assert_seen(1.1F, 0, 0.48, 0.48, 0.48);

    /* By Snell's law, a metre of glass at 45° carries the line of sight sin(16.9°) = 0.29 m aside.
     */
    look(SKIRL_DEBUG_NONE, DARK
         "} object Back { position: [0, 0, -3] scale: [3.2, 3.2, 1] geometry: plane " UNLIT
         "emissive_map: quarters } object Block { geometry: plane rotation: [0, 45, 0]"
         " scale: [2, 1.6, 1] color: [1, 1, 1] transmission: 1 glass_thickness: 1 roughness: 0 }");
    assert_true(seen(0.22F, 0.4F)[0] > 0.9F && seen(0.22F, 0.4F)[1] < 0.05F);
    assert_true(seen(0.36F, 0.4F)[1] > 0.9F && seen(0.36F, 0.4F)[0] < 0.05F);
}

static void a_model_keeps_its_parts_as_a_body(void **state) {
    (void)state;
    static const char *const kinds[] = {"", "@cloth", "@physics"};
    for (size_t i = 0; i < (test_is_long() ? SKL_COUNT(kinds) : 1); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, DARK "} object A %s { geometry: \"pair.glb\" }",
                       kinds[i]);
        look(SKIRL_DEBUG_ALBEDO, text);
        assert_true(seen(-0.3F, -0.3F)[1] > 0.8F && seen(-0.3F, -0.3F)[0] < 0.01F);
        assert_true(seen(0.3F, -0.3F)[0] > 0.8F && seen(0.3F, -0.3F)[1] < 0.01F);
    }
}

/* White balls of every roughness, of dielectric, of metal and of both, cannot be told from the sky.
 */
static void a_white_furnace_keeps_its_energy(void **state) {
    (void)state;
    char text[1800] =
        "light Off { intensity: 0 } environment { background: [0.3, 0.3, 0.3] bloom: 0"
        " ambient_light { intensity: 0.5 color: [1, 1, 1] from_below: 1 } }"
        "template B { geometry: sphere scale: 0.5 color: [1, 1, 1] }";
    for (int i = 0; i < 18; i++) {
        int row = i / 6;
        size_t length = strlen(text);
        (void)snprintf(text + length, sizeof text - length,
                       "object O using B { position: [%g, %g, 0] roughness: %g metallic: %g }",
                       0.5 * (i % 6) - 1.25, 0.55 * (row - 1), 0.2 * (i % 6), 0.5 * row);
    }
    look(SKIRL_DEBUG_METALLIC, text);
    assert_near(seen(1.25F, 0.55F)[0], 1, 0.01);
    look(SKIRL_DEBUG_NONE, text);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_near(light[i / WIDTH][i % WIDTH][1], 0.3, 0.003);
    }
}

static void a_host_makes_materials_of_textures(void **state) {
    (void)state;
    show(SKIRL_DEBUG_ALBEDO, DARK "}");
    skirl_stage *stage = room.stage;
    skirl_image image;
    skirl_stage_material_desc desc = skirl_stage_material_defaults();
    skirl_prop_desc prop = skirl_prop_defaults();
    make_image("quarters", &image, NULL, NULL);
    assert_ok(room.world, skirl_texture_create(stage, &image, &desc.maps[SKIRL_MAP_COLOR]));
    assert_ok(room.world, skirl_stage_material_create(stage, &desc, &prop.material));
    skirl_prop_pose pose = {.rotation = SKL_NO_ROTATION, .scale = {1.6F, 1.6F, 1.6F}};
    skirl_prop box;
    assert_ok(room.world, skirl_props_add(stage, &prop, &pose, 1, &box));
    assert_ok(room.world, skirl_texture_destroy(stage, desc.maps[SKIRL_MAP_COLOR]));
    assert_ok(room.world, skirl_stage_material_destroy(stage, prop.material));
    assert_ok(room.world, skirl_stage_render_linear(stage, (float *)light));
    assert_quarters(0.4F);
    skirl_texture_stats stats = {.size = sizeof stats};
    skirl_stage_get_texture_stats(stage, &stats);
    assert_true(stats.layers == 5 && stats.reduced == 0 && stats.dropped == 0);

    skirl_stage_material material;
    assert_refused(room.world, skirl_stage_material_create(stage, &desc, &material),
                   SKIRL_ERROR_STALE_HANDLE, "maps[0]");
    assert_refused(room.world, skirl_stage_material_destroy(stage, prop.material),
                   SKIRL_ERROR_STALE_HANDLE, "material");
    skirl_mesh_look_desc rough = skirl_mesh_look_defaults();
    rough.roughness = NAN;
    desc = (skirl_stage_material_desc){sizeof desc, &rough};
    assert_refused(room.world, skirl_stage_material_create(stage, &desc, &material),
                   SKIRL_ERROR_INVALID, "roughness");
    image.width = image.height = 40000;
    assert_refused(room.world, skirl_texture_create(stage, &image, desc.maps), SKIRL_ERROR_LIMIT,
                   "40000");
    assert_ok(room.world, skirl_props_remove(stage, &box, 1));
}

/* One image is longer than a texture may be, and there are more than an array has layers. */
static void what_does_not_fit_is_counted(void **state) {
    (void)state;
    static uint32_t texels[SIDE * SIDE];
    studio draft = open_studio(DARK "}" FROM_FRONT, SKIRL_STAGE_DRAFT, SKIRL_TIER_LOW);
    for (uint32_t i = 0; i < 260; i++) {
        texels[0] = i;
        skirl_image image = {i == 0 ? SIDE * SIDE : 1, 1, (const uint8_t *)texels};
        skirl_stage_material_desc desc = skirl_stage_material_defaults();
        skirl_stage_material material;
        assert_ok(draft.world, skirl_texture_create(draft.stage, &image, desc.maps));
        assert_ok(draft.world, skirl_stage_material_create(draft.stage, &desc, &material));
    }
    take_photo(&draft, 0, &aim);
    skirl_texture_stats stats = {.size = sizeof stats};
    skirl_stage_get_texture_stats(draft.stage, &stats);
    assert_true(stats.layers == 256 && stats.reduced == 1 && stats.dropped == 4);
    close_studio(&draft);
}

int test_maps(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_are_upright_on_primitives_and_in_srgb),
        cmocka_unit_test(maps_tile_move_and_wrap),
        cmocka_unit_test(mips_average_light),
        cmocka_unit_test(roughness_is_green_and_metal_is_blue),
        cmocka_unit_test(a_normal_map_tilts_and_its_mips_roughen),
        cmocka_unit_test(a_cut_out_has_holes_and_so_has_its_shadow),
        cmocka_unit_test(a_far_cut_out_covers_as_much_as_a_near_one),
        cmocka_unit_test(glass_tints_and_bends_what_is_behind_it),
        cmocka_unit_test(a_model_keeps_its_parts_as_a_body),
        cmocka_unit_test(a_white_furnace_keeps_its_energy),
        cmocka_unit_test(a_host_makes_materials_of_textures),
        cmocka_unit_test(what_does_not_fit_is_counted),
    };
    return cmocka_run_group_tests(tests, open_room, close_room);
}

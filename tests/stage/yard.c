#include "yard.h"

#include <stdlib.h>

studio open_yard(skirl_stage_quality quality, uint32_t without) {
    studio yard = {.world = drawing_world(SKIRL_TIER_ULTRA)};
    skirl_stage_desc desc = {sizeof desc, WIDTH, HEIGHT, quality, .without = without};
    assert_ok(yard.world, skirl_stage_create(yard.world, &desc, &yard.stage));
    look_from(&yard, (skirl_vec3){0, 0, 10}, (skirl_vec3){0});
    return yard;
}

void look_from(const studio *yard, skirl_vec3 position, skirl_vec3 look_at) {
    skirl_camera camera = {sizeof camera, position, look_at, 0.8F};
    assert_ok(yard->world, skirl_stage_set_camera(yard->stage, &camera));
}

skirl_stage_stats snap(const studio *yard, photo *picture) {
    static photo unwanted;
    picture = picture ? picture : &unwanted;
    assert_ok(yard->world, skirl_stage_render(yard->stage, (uint8_t *)picture->pixels));
    skirl_stage_stats stats = {.size = sizeof stats};
    assert_ok(yard->world, skirl_stage_get_stats(yard->stage, &stats));
    return stats;
}

skirl_prop_pose pose_at(float x, float y, float z, float size) {
    return (skirl_prop_pose){{x, y, z}, SKL_NO_ROTATION, {size, size, size}};
}

skirl_prop add_shape(const studio *yard, skirl_primitive shape, skirl_color tint,
                     skirl_prop_pose pose) {
    skirl_prop_desc desc = skirl_prop_defaults();
    desc.shape = shape;
    desc.tint = tint;
    skirl_prop prop;
    assert_ok(yard->world, skirl_props_add(yard->stage, &desc, &pose, 1, &prop));
    return prop;
}

skirl_stage_mesh make_sheet(const studio *yard, uint32_t cells) {
    uint32_t side = cells + 1;
    size_t count = (size_t)side * side;
    skirl_vec3 *positions = calloc(2 * count, sizeof *positions);
    uint32_t(*quads)[6] = calloc(count, sizeof *quads);
    assert_true(positions && quads);
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            uint32_t at = row * side + column;
            positions[at] = (skirl_vec3){(float)column / (float)cells - 0.5F,
                                         (float)row / (float)cells - 0.5F, 0};
            positions[count + at].z = 1;
            const uint32_t quad[6] = {at, at + 1, at + side, at + side, at + 1, at + side + 1};
            for (size_t i = 0; i < 6 && row < cells && column < cells; i++) {
                quads[row * cells + column][i] = quad[i];
            }
        }
    }
    skirl_mesh mesh = {positions, NULL, side * side, quads[0], 2 * cells * cells};
    skirl_stage_mesh_desc desc = {sizeof desc, &mesh, positions + count};
    skirl_stage_mesh sheet;
    assert_ok(yard->world, skirl_stage_mesh_create(yard->stage, &desc, &sheet));
    free(quads);
    free(positions);
    return sheet;
}

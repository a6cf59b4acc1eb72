#include "fields/solids.h"

skl_node_span skl_nodes_within(const skl_vec4 *rows, skl_box box) {
    uint32_t node = SKL_FIRST_NODE_ROW;
    skl_node_span span = {0, 0};
    while (skl_next_leaf(rows, &node, skl_nodes_end(rows), box.min, box.max)) {
        span = (skl_node_span){span.end == 0 ? node - SKL_NODE_ROWS : span.first, node};
    }
    return span;
}

skirl_vec3 skl_solid_spin(const skl_vec4 *solid) {
    skirl_quat before = skl_row_rotation(solid[SKL_SOLID_ROTATION_BEFORE]);
    skirl_quat turn =
        skl_quat_mul(skl_row_rotation(solid[SKL_SOLID_ROTATION]), skl_quat_inverse(before));
    float twice = turn.w < 0 ? -2.0F : 2.0F;
    return skl_scale((skirl_vec3){turn.x, turn.y, turn.z}, twice * solid[SKL_SOLID_TRAVEL].w);
}

skl_nearness skl_solid_near(const skl_vec4 *solid, skirl_vec3 origin, skirl_vec3 offset,
                            float share) {
    skl_nearness nearness = {.lever = skl_from_centre(solid, origin, offset)};
    skirl_quat rotation = skl_row_rotation(solid[SKL_SOLID_ROTATION]);
    skl_vec4 travel = solid[SKL_SOLID_TRAVEL];
    if (travel.w > 0) {
        nearness.lever = skl_add_scaled(nearness.lever, skl_row_vector(travel), 1 - share);
        nearness.velocity = skl_add_scaled(skl_cross(skl_solid_spin(solid), nearness.lever),
                                           skl_row_vector(travel), travel.w);
        rotation =
            skl_quat_mix(skl_row_rotation(solid[SKL_SOLID_ROTATION_BEFORE]), rotation, share);
    }
    skirl_vec3 local = skl_rotate(skl_quat_inverse(rotation), nearness.lever);
    skl_surface surface = skl_solid_surface(solid, local);
    nearness.normal = skl_rotate(rotation, surface.normal);
    nearness.gap = surface.gap;
    return nearness;
}

float skl_fastest_solid(const skl_vec4 *rows, skl_box box) {
    uint32_t node = SKL_FIRST_NODE_ROW;
    uint32_t end = rows[0].y > 0 ? skl_nodes_end(rows) : 0;
    float fastest = 0;
    for (const skl_vec4 *leaf = skl_next_leaf(rows, &node, end, box.min, box.max); leaf;
         leaf = skl_next_leaf(rows, &node, end, box.min, box.max)) {
        const skl_vec4 *solid = skl_leaf_solid(rows, leaf);
        skl_vec4 travel = solid[SKL_SOLID_TRAVEL];
        float reach = skl_length(skl_row_vector(solid[SKL_SOLID_HALF_SIZE]));
        fastest = skl_max(fastest, skl_length(skl_row_vector(travel)) * travel.w +
                                       skl_length(skl_solid_spin(solid)) * reach);
    }
    return fastest;
}

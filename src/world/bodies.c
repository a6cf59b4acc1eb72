/* The public calls on bodies of any kind. */
#include "bodies/sowing.h"
#include "world/seeds.h"
#include "world/world.h"

static void start_clear(skirl_world *world, skl_blueprint *blueprint) {
    const skl_body *body = &blueprint->body;
    if ((body->kind == SKL_SOFT || body->kind == SKL_GRAINS) && body->count[SKL_PER_PIN] == 0) {
        skl_colliders_settle(world->colliders, 1 / world->tick_rate);
        skl_clear_of_planes(blueprint, skl_colliders_table(world->colliders), world->gravity);
    }
}

skirl_result skl_world_add_body(skirl_world *world, skl_blueprint *blueprint, skirl_result built,
                                skirl_body *body) {
    skl_seed_counts seeds = skl_world_seed_counts(world);
    skirl_body made = {0};
    skirl_result result = built == SKIRL_OK ? skl_world_check_device(world) : built;
    if (result == SKIRL_OK) {
        start_clear(world, blueprint);
        result = skl_bodies_add(world->bodies, blueprint, &made);
    }
    bool raises_dust = blueprint->dust > 0 && blueprint->body.count[SKL_PER_PIECE] > 1;
    skl_blueprint_free(blueprint);
    SKL_TRY(result);
    result = skl_world_refit_matter(world);
    result = result == SKIRL_OK && raises_dust ? skl_world_open_dust(world) : result;
    result = result == SKIRL_OK ? skl_world_refit_views(world) : result;
    if (result != SKIRL_OK) {
        (void)skirl_body_destroy(world, made);
        skl_world_rewind_seeds(world, seeds);
    } else if (body) {
        *body = made;
    }
    return result;
}

skirl_result skirl_body_destroy(skirl_world *world, skirl_body body) {
    SKL_ENTER(world);
    return skl_bodies_remove(world->bodies, body);
}

skirl_result skirl_body_get_info(skirl_world *world, skirl_body body, skirl_body_info *info) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, info));
    skirl_body_info full;
    SKL_TRY(skl_bodies_get_info(world->bodies, body, &full));
    skl_give_struct(info, info->size, &full, sizeof full);
    return SKIRL_OK;
}

void skirl_blast_init(skirl_blast_desc *desc, size_t size) {
    skirl_blast_desc defaults = {.radius = 1};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skirl_bodies_blast(skirl_world *world, const skirl_blast_desc *desc) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    const skl_space *space = &world->space;
    skirl_blast_desc full = skirl_blast_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_blast", desc, &full));
    SKL_TRY(skl_check_vec3(error, "position", full.position));
    SKL_TRY(skl_check_range(error, "radius", full.radius, 1.0e-6, SKL_MAX_MAGNITUDE));
    SKL_TRY(skl_check_vec3(error, "velocity", full.velocity));
    SKL_TRY(skl_check_range(error, "outward", full.outward, -SKL_MAX_MAGNITUDE, SKL_MAX_MAGNITUDE));
    full.radius /= space->units_per_metre;
    full.velocity = skl_vector_in(space, full.velocity);
    full.outward /= space->units_per_metre;
    return skl_bodies_blast(world->bodies, &full, skl_point_in(space, full.position));
}

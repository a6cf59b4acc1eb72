/* The neighbour grid, against a search of every item. */
#include "bodies/grid/grid.h"
#include "base/random.h"
#include "crowds/inside.h"

#include <stdlib.h>

#define QUERIES 60U

/* Items of one body, scattered through a box about the origin. */
typedef struct scatter {
    skirl_body_kind kind;
    uint32_t count;
    skirl_range radii;
    skirl_vec3 extent;
} scatter;

static skirl_vec3 somewhere(skirl_vec3 extent, uint32_t id) {
    skirl_vec3 unit = {skl_random(id, 0) - 0.5F, skl_random(id, 1) - 0.5F,
                       skl_random(id, 2) - 0.5F};
    return skl_mul(unit, extent);
}

/* Every seventh piece is absent. */
static skirl_body add_items(skirl_world *world, scatter items) {
    skl_blueprint blueprint = skl_bodies_blueprint(
        world->bodies, items.kind, (skl_pose){.rotation = TEST_NO_TURN}, (skirl_material){0});
    bool are_pieces = items.kind == SKIRL_BODY_RIGID;
    blueprint.body.count[are_pieces ? SKL_PER_PIECE : SKL_PER_PARTICLE] = items.count;
    blueprint.body.flags = SKL_MEETS_ITSELF;
    blueprint.radii = items.radii;
    assert_ok(world, skl_blueprint_use(&blueprint, (const skl_array_id[]){
                                                       SKL_PLACES, SKL_GOINGS, SKL_RESTS, SKL_SHOWN,
                                                       SKL_PIECES, SKL_POSES, SKL_NO_ARRAY}));
    for (uint32_t i = 0; i < items.count; i++) {
        uint32_t id = skl_hash_pair(blueprint.body.seed, i);
        skirl_vec3 position = somewhere(items.extent, id);
        float radius = skl_mix(items.radii.min, items.radii.max, skl_random(id, 3));
        if (are_pieces) {
            blueprint.at.pieces[i] =
                (skl_piece){.offset = position,
                            .radius = radius,
                            .velocity = {radius, 0, 0},
                            .state = i % 7 == 6 ? SKL_PIECE_ABSENT : SKL_PIECE_AWAKE};
        } else {
            skl_blueprint_put(&blueprint, i, (skl_rest){position, 1}, radius,
                              (skirl_vec3){radius, 0, 0});
        }
    }
    skirl_body body = {0};
    assert_ok(world, skl_bodies_add(world->bodies, &blueprint, &body));
    skl_blueprint_free(&blueprint);
    return body;
}

static void build(skirl_world *world, bool with_agents) {
    skl_gpu *gpu = world->bodies->stock.gpu;
    assert_ok(world, gpu ? skl_gpu_open(gpu) : SKIRL_OK);
    skl_colliders_settle(world->colliders, (float)TEST_TICK);
    skl_begin_passes(world->bodies);
    skl_build_grid(world->bodies, with_agents);
    assert_ok(world, gpu ? skl_gpu_close(gpu) : SKIRL_OK);
}

/* A sum of hashes, which a missing or repeated item would change. */
typedef struct finding {
    uint32_t count, sum;
} finding;

static void note(finding *found, uint32_t item) {
    found->count++;
    found->sum += skl_hash(item + 1);
}

static bool is_in_box(skirl_vec3 position, skirl_vec3 centre, skirl_vec3 reach) {
    return skl_least(skl_sub(position, skl_sub(centre, reach))) >= 0 &&
           skl_least(skl_sub(skl_add(centre, reach), position)) >= 0;
}

static finding search_all(const skl_bodies *bodies, bool with_agents, skirl_vec3 centre,
                          skirl_vec3 reach) {
    const skl_arrays *at = &bodies->stock.host;
    finding found = {0};
    for (uint32_t n = 0; n < bodies->count; n++) {
        const skl_body *body = skl_body_at(bodies, bodies->order[n]);
        skl_span pieces = skl_body_span(body, SKL_PER_PIECE);
        skl_span particles = skl_body_span(body, SKL_PER_PARTICLE);
        for (uint32_t i = pieces.first; i < pieces.first + pieces.count; i++) {
            if (at->pieces[i].state != SKL_PIECE_ABSENT &&
                is_in_box(at->pieces[i].offset, centre, reach)) {
                note(&found, SKL_PIECE_ITEM | i);
            }
        }
        for (uint32_t i = particles.first; i < particles.first + particles.count; i++) {
            if ((with_agents || body->kind != SKL_CROWD) &&
                is_in_box(skl_add(at->places[i].base, at->places[i].offset), centre, reach)) {
                note(&found, i);
            }
        }
    }
    return found;
}

static finding search_grid(const skl_grid_plan *plan, const skl_arrays *at, skirl_vec3 centre,
                           skirl_vec3 reach) {
    finding found = {0};
    for (const skl_grid_layer *layer = plan->layers; layer < plan->layers + plan->layer_count;
         layer++) {
        skl_grid_walk walk = skl_walk_grid(layer, centre, reach);
        for (const skl_entry *entry = NULL; (entry = skl_next_entry(at, &walk));) {
            assert_true(entry->radius <= layer->radius && entry->velocity.x == entry->radius);
            assert_int_equal(entry->item >= SKL_PIECE_ITEM, layer->item_class == SKL_CLASS_PIECES);
            note(&found, entry->item);
        }
    }
    return found;
}

/* Boxes round the items themselves, so that none is empty. */
static void check_grid(skirl_world *world, bool with_agents, float widest) {
    build(world, with_agents);
    const skl_grid_plan *plan = &world->bodies->tick.grid;
    skl_arrays at = {.cells = test_copy_array(world, SKL_CELLS),
                     .entries = test_copy_array(world, SKL_ENTRIES)};
    uint32_t count = at.cells[plan->cell_count];
    skirl_vec3 everywhere = {INFINITY, INFINITY, INFINITY};
    assert_int_equal(count, search_all(world->bodies, with_agents, SKL_ZERO, everywhere).count);
    for (uint32_t i = 0; i < QUERIES && count > 0; i++) {
        skirl_vec3 centre = at.entries[skl_hash(i) % count].position;
        skirl_vec3 reach =
            skl_scale((skirl_vec3){skl_random(i, 0), skl_random(i, 1), skl_random(i, 2)}, widest);
        finding expected = search_all(world->bodies, with_agents, centre, reach);
        finding found = search_grid(plan, &at, centre, reach);
        assert_true(found.count > 0);
        assert_int_equal(found.count, expected.count);
        assert_int_equal(found.sum, expected.sum);
    }
    free(at.cells);
    free(at.entries);
}

static void mixed_sizes_are_all_found_as_bodies_come_and_go(void **state) {
    static const scatter scatters[] = {
        {SKIRL_BODY_GRAINS, 3000, {0.02F, 0.02F}, {2, 2, 2}},
        {SKIRL_BODY_CLOTH, 900, {0.021F, 0.03F}, {9, 0, 9}},
        {SKIRL_BODY_SOFT, 300, {0.2F, 0.2F}, {3, 3, 3}},
        {SKIRL_BODY_RIGID, 500, {0.05F, 0.9F}, {5, 2, 5}},
        {SKIRL_BODY_CROWD, 700, {0.25F, 0.25F}, {8, 1, 8}},
        {SKIRL_BODY_ROPE, 500, {0.02F, 0.02F}, {9000, 9000, 9000}},
    };
    skirl_world *world = test_world(test_backend(state));
    skirl_body bodies[6];
    for (uint32_t i = 0; i < 6; i++) {
        bodies[i] = add_items(world, scatters[i]);
    }
    check_grid(world, true, 0.45F);
    assert_in_range(world->bodies->tick.grid.layer_count, 7, 8);
    check_grid(world, false, 0.45F);
    for (uint32_t i = 0; i < 5; i++) {
        assert_ok(world, skl_bodies_remove(world->bodies, bodies[i]));
        check_grid(world, true, 0.35F);
    }
    skirl_world_destroy(world);
}

static void sizes_beyond_the_layers_share_the_smallest(void **state) {
    skirl_world *world = test_world(test_backend(state));
    add_items(world, (scatter){SKIRL_BODY_RIGID, 400, {1.0e-4F, 500}, {4, 4, 4}});
    check_grid(world, false, 2);
    skirl_world_destroy(world);
}

static void a_table_of_many_chunks_is_summed(void **state) {
    skirl_world *world = test_world(test_backend(state));
    add_items(world, (scatter){SKIRL_BODY_GRAINS, 40000, {0.05F, 0.05F}, {60, 1, 60}});
    check_grid(world, false, 1);
    skirl_world_destroy(world);
}

static void each_item_is_filed_once_with_few_workgroups(void **state) {
    static const uint32_t counts[] = {1, 63, 65, 257, 9000};
    skirl_world_desc desc = test_world_desc(test_backend(state));
    skirl_device_desc narrow = skirl_device_defaults();
    narrow.max_groups = 2;
    assert_ok(NULL, desc.device ? skirl_device_open(&narrow, &desc.device, NULL) : SKIRL_OK);
    skirl_world *world = test_world_from(&desc);
    for (uint32_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        add_items(world, (scatter){SKIRL_BODY_GRAINS, counts[i], {0.1F, 0.1F}, {30, 3, 3}});
        add_items(world, (scatter){SKIRL_BODY_RIGID, counts[i], {0.1F, 0.1F}, {3, 30, 3}});
        add_items(world, (scatter){SKIRL_BODY_CROWD, counts[i], {0.1F, 0.1F}, {3, 3, 30}});
        check_grid(world, true, 1.4F);
    }
    skirl_world_destroy(world);
    skirl_device_release(desc.device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(mixed_sizes_are_all_found_as_bodies_come_and_go),
        TEST_ON_BOTH(sizes_beyond_the_layers_share_the_smallest),
        TEST_ON_BOTH(a_table_of_many_chunks_is_summed),
        TEST_ON_BOTH(each_item_is_filed_once_with_few_workgroups),
    };
    return TEST_RUN(tests);
}

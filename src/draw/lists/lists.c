/* The public calls on lists. */
#include "draw/lists/lists.h"

#include "base/alloc.h"
#include "base/processor.h"
#include "world/world.h"

#define MOST_ITEMS (1U << SKL_INDEX_BITS)
#define MOST_LAYERS 65536U
#define CACHE_LINE_BYTES 64U

_Static_assert(sizeof(skirl_sprite) == 112 && sizeof(skirl_vertex) == 48 &&
                   sizeof(skirl_draw) == 16,
               "the layouts never change");

void skirl_lists_init(skirl_lists_desc *desc, size_t size) {
    skirl_lists_desc defaults = {.max_sprites = 32768, .max_vertices = 65536, .ribbon_layers = 16};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

void skirl_lists_frame_init(skirl_lists_frame_desc *desc, size_t size) {
    skirl_lists_frame_desc defaults = {
        .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .projection = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .sun_color = SKL_DEFAULT_SUN,
        .ambient_color = SKL_DEFAULT_AMBIENT,
    };
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static skirl_result check_backend(skirl_world *world) {
    if (world->backend == SKIRL_BACKEND_GPU) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_INVALID,
                        "this world simulates on the GPU, and lists need its particles on the CPU: "
                        "create it with the backend SKIRL_BACKEND_CPU");
    }
    return SKIRL_OK;
}

/* The most particles of one pool that trails have room for. */
static uint32_t trail_room(const skirl_lists *lists) {
    uint32_t most = skl_max_u32(lists->max_sprites, lists->max_vertices / 2);
    return (most / SKL_BLOCK_SIZE + 1) * SKL_BLOCK_SIZE;
}

/* Shares one allocation out among the arrays, or with no `memory` only measures it. */
typedef struct carver {
    char *memory;
    size_t bytes;
} carver;

static void *carve(carver *from, size_t count, size_t item_bytes) {
    uintptr_t start = (uintptr_t)from->memory + from->bytes;
    size_t skipped = from->memory ? (0 - start) % CACHE_LINE_BYTES : CACHE_LINE_BYTES;
    char *array = from->memory ? from->memory + from->bytes + skipped : NULL;
    from->bytes += skipped + count * item_bytes;
    return array;
}
#define CARVE(array, count) (array) = carve(from, count, sizeof *(array))

/* The arrays of sprites, vertices and depths each end in a place for what is culled. */
static void carve_arrays(carver *from, skl_lists *lists) {
    size_t sprites = lists->base.max_sprites;
    size_t knots = lists->base.max_vertices / 2;
    size_t room = trail_room(&lists->base);
    CARVE(lists->draws, 2 * (size_t)lists->ribbon_layers + 3);
    CARVE(lists->sprites, sprites + 1);
    CARVE(lists->vertices, (size_t)lists->base.max_vertices + 2);
    CARVE(lists->indices, lists->base.max_indices);
    CARVE(lists->pieces, knots);
    CARVE(lists->knot_depths, knots + 1);
    CARVE(lists->sprite_queue.depths, sprites + 1);
    CARVE(lists->sprite_queue.order, sprites);
    CARVE(lists->piece_queue.depths, knots);
    CARVE(lists->piece_queue.order, knots);
    CARVE(lists->half_sorted, room);
    CARVE(lists->waypoints, room);
    CARVE(lists->older, room);
    CARVE(lists->newer, room);
    CARVE(lists->trail_ends, 4 * room);
    CARVE(lists->knots_by_slot, SKL_MOST_PIECES * room);
}

static skirl_result check_desc(skirl_error *error, const skirl_lists_desc *desc) {
    const skl_range_row rows[] = {
        {"max_sprites", desc->max_sprites, 0, MOST_ITEMS},
        {"max_vertices", desc->max_vertices, 0, MOST_ITEMS},
        {"ribbon_layers", desc->ribbon_layers, 1, MOST_LAYERS},
    };
    return skl_check_ranges(error, rows, SKL_COUNT(rows));
}

skirl_result skirl_lists_create(skirl_world *world, const skirl_lists_desc *desc,
                                skirl_lists **lists) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, lists));
    *lists = NULL;
    skirl_lists_desc full = skirl_lists_defaults();
    SKL_TRY(skl_take_desc(&world->error, "skirl_lists", desc, &full));
    SKL_TRY(check_desc(&world->error, &full));
    SKL_TRY(check_backend(world));
    skl_lists *made = skl_alloc(&world->allocator, 1, sizeof *made);
    if (!made) {
        return SKL_OUT_OF_MEMORY(&world->error, "lists");
    }
    made->allocator = world->allocator;
    made->ribbon_layers = full.ribbon_layers;
    made->base.max_sprites = full.max_sprites;
    made->base.max_vertices = full.max_vertices;
    made->base.max_indices = 3 * full.max_vertices;
    carver measured = {0};
    carve_arrays(&measured, made);
    made->memory = skl_alloc(&world->allocator, 1, measured.bytes);
    if (!made->memory) {
        skirl_lists_destroy(&made->base);
        return SKL_OUT_OF_MEMORY(&world->error, "lists");
    }
    carve_arrays(&(carver){made->memory, 0}, made);
    made->base.draws = made->draws;
    made->base.sprites = made->sprites;
    made->base.vertices = made->vertices;
    made->base.indices = made->indices;
    *lists = &made->base;
    return SKIRL_OK;
}

void skirl_lists_destroy(skirl_lists *lists) {
    if (lists) {
        skirl_allocator allocator = ((skl_lists *)lists)->allocator;
        skl_free(&allocator, ((skl_lists *)lists)->memory);
        skl_free(&allocator, lists);
    }
}

/* The lanes are the only statement of these rules in C, so the reference kernel takes them too. */
static skl_listing_kernel *kernel_of(const skirl_world *world) {
    (void)world;
#if defined(SKL_X86_64)
    return world && world->kernel == SKIRL_KERNEL_AVX2 ? skl_list_avx2 : skl_list_sse2;
#elif defined(SKL_ARM64)
    return skl_list_neon;
#else
    return skl_list_plain;
#endif
}

/* A pool with more trail than there is room for loses its oldest blocks. */
static void fit_trails(skl_listing *listing) {
    uint32_t room = trail_room(&listing->lists->base);
    if (listing->count > room) {
        uint32_t lost = skl_divide_up(listing->count - room, SKL_BLOCK_SIZE) * SKL_BLOCK_SIZE;
        listing->pool.blocks = skl_listed_words(listing, lost);
        listing->pool.looks = listing->pool.looks ? listing->pool.looks + lost : NULL;
        listing->count -= lost;
        listing->lists->base.dropped += lost;
    }
    listing->slots_per_piece = skl_divide_up(listing->count, SKL_BLOCK_SIZE) * SKL_BLOCK_SIZE;
}

static void find_ramps(const float *times, const float *values, uint32_t keys, size_t channels,
                       skl_ramp *ramps) {
    for (uint32_t key = 1; key < keys; key++, values += channels) {
        ramps[key].start = -times[key - 1];
        ramps[key].slope = 1 / skl_max(times[key] - times[key - 1], 1.0e-6F);
        for (size_t i = 0; i < channels; i++) {
            ramps[key].rise[i] = values[channels + i] - values[i];
        }
    }
}

static void list_pool(const skirl_world *world, skl_listing_kernel *kernel, skl_listing *listing) {
    const skl_drawable *pool = &listing->pool.drawable;
    skirl_render_mode mode = pool->desc->renderer.mode;
    float rate = world->budgets[world->tier].rate;
    listing->count = pool->most;
    listing->shows_particles = (pool->shown & SKIRL_SHOW_PARTICLES) && mode != SKIRL_RENDER_NONE;
    listing->shows_ribbon = (pool->shown & SKIRL_SHOW_RIBBON) && pool->desc->ribbon.enabled;
    if (!listing->shows_particles && !listing->shows_ribbon) {
        return;
    }
    listing->batch = skl_batch_of(pool, 0, (uint32_t)mode, rate);
    listing->look = (uint32_t)pool->desc->renderer.look;
    if (listing->shows_ribbon) {
        listing->batch.pieces = skl_batch_of(pool, 0, SKL_FORM_RIBBON, rate).pieces;
    }
    listing->has_trails = listing->shows_ribbon || (listing->batch.flags & SKL_BATCH_STRETCHES);
    if (listing->has_trails) {
        fit_trails(listing);
        skl_link_trails(listing);
    }
    if (mode == SKIRL_RENDER_MESH) {
        skl_find_faces(listing);
    }
    const skl_appearance *look = listing->pool.appearance;
    find_ramps(look->size_times, look->sizes, look->size_count, 1, listing->size_ramps);
    find_ramps(look->color_times, (const float *)look->colors, look->color_count, 4,
               listing->color_ramps);
    kernel(listing);
}

skirl_result skl_fill_lists(skirl_world *world, const skirl_lists_frame_desc *frame,
                            skl_listing_kernel *kernel, skirl_lists *lists) {
    skl_lists *own = (skl_lists *)lists;
    if (lists) {
        lists->draw_count = lists->sprite_count = lists->vertex_count = lists->index_count = 0;
        lists->dropped = own->glowing_indices = own->piece_count = 0;
    }
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, lists));
    skirl_lists_frame_desc full = skirl_lists_frame_defaults();
    SKL_TRY(skl_take_desc(&world->error, "skirl_lists_frame", frame, &full));
    SKL_TRY(check_backend(world));
    if (full.width == 0 || full.height == 0) {
        return SKIRL_OK;
    }
    SKL_TRY(skl_sight_from_frame(&world->space, &full, &own->sight, &world->error));
    own->effects = world->effects;
    own->fraction = world->fraction;
    own->moment = skl_effects_moment(world->effects, world->fraction);
    for (uint32_t i = 0; i < skl_min_u32(own->moment.emitter_slots, SKL_TABLED_EMITTERS); i++) {
        own->emitters[i] =
            skl_effects_drawn_emitter(own->effects, i, own->sight.eye, own->fraction);
    }
    skl_listing listing = {own};
    for (uint32_t slot = 0; slot < own->moment.pool_slots; slot++) {
        if (skl_effects_cpu_pool(world->effects, slot, &listing.pool)) {
            list_pool(world, kernel, &listing);
        }
    }
    skl_order_lists(own);
    return SKIRL_OK;
}

skirl_result skirl_lists_fill(skirl_world *world, const skirl_lists_frame_desc *frame,
                              skirl_lists *lists) {
    return skl_fill_lists(world, frame, kernel_of(world), lists);
}

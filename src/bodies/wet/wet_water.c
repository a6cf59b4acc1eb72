/* A fluid's grid, as a body that it passes through feels it and stirs it. */
#include "bodies/wet/wet_water.h"

#define PAGE_NODES (SKL_BASIN_PAGE_SIDE * SKL_BASIN_PAGE_SIDE * SKL_BASIN_PAGE_SIDE)

static bool is_in_grid(const skl_basin *basin, skirl_vec3 cells) {
    return skl_least(cells) >= 1 && skl_least(skl_sub(skl_grid_size(basin), cells)) > 1;
}

/* NULL if it has no page. */
static int32_t *node_at(const skl_body_work *work, uint32_t x, uint32_t y, uint32_t z) {
    const uint32_t side = SKL_BASIN_PAGE_SIDE;
    skl_uvec4 pages = skl_berth_of(work)->basin.pages;
    const uint32_t *table = work->guests[2].memory;
    size_t page = table[x / side + pages.x * (y / side + pages.y * (z / side))];
    size_t node = page * PAGE_NODES + x % side + side * (y % side + side * (z % side));
    return page < SKL_BASIN_FIRST_PAGE ? NULL : (int32_t *)work->guests[1].memory + 4 * node;
}

bool skl_has_page(const skl_body_work *work, skirl_vec3 cells) {
    return is_in_grid(&skl_berth_of(work)->basin, cells) &&
           node_at(work, (uint32_t)cells.x, (uint32_t)cells.y, (uint32_t)cells.z);
}

/* The nodes with any fluid among the eight round a place. */
typedef struct stencil {
    int32_t *nodes[8];
    float weights[8];
    uint32_t count;
    float mass;
} stencil;

static void find_nodes(const skl_body_work *work, skirl_vec3 cells, stencil *found) {
    found->count = 0;
    found->mass = 0;
    if (!skl_has_page(work, cells)) {
        return;
    }
    skirl_vec3 from = skl_sub(cells, (skirl_vec3){0.5F, 0.5F, 0.5F});
    const uint32_t first[] = {(uint32_t)from.x, (uint32_t)from.y, (uint32_t)from.z};
    skirl_vec3 t = skl_sub(from, (skirl_vec3){(float)first[0], (float)first[1], (float)first[2]});
    for (uint32_t i = 0; i < 8; i++) {
        int32_t *node =
            node_at(work, first[0] + (i & 1), first[1] + (i >> 1 & 1), first[2] + (i >> 2));
        if (node && node[3] > 0) {
            float weight =
                (i & 1 ? t.x : 1 - t.x) * (i & 2 ? t.y : 1 - t.y) * (i & 4 ? t.z : 1 - t.z);
            found->nodes[found->count] = node;
            found->weights[found->count++] = weight;
            found->mass += weight * (float)node[3];
        }
    }
}

skl_water skl_water_at(const skl_body_work *work, skirl_vec3 cells) {
    const skl_basin *basin = &skl_berth_of(work)->basin;
    stencil found;
    find_nodes(work, cells, &found);
    if (found.mass < 1) {
        return (skl_water){SKL_ZERO, 0};
    }
    skirl_vec3 momentum = SKL_ZERO;
    for (uint32_t i = 0; i < found.count; i++) {
        const int32_t *node = found.nodes[i];
        momentum =
            skl_add_scaled(momentum, (skirl_vec3){(float)node[0], (float)node[1], (float)node[2]},
                           found.weights[i]);
    }
    float volume = basin->spacing * basin->spacing * basin->spacing;
    return (skl_water){skl_add_scaled(basin->fall, momentum, basin->top_speed / found.mass),
                       skl_min(found.mass * volume / basin->mass_units, 1)};
}

void skl_stir_water(const skl_body_work *work, skirl_vec3 cells, skirl_vec3 impulse) {
    const skl_basin *basin = &skl_berth_of(work)->basin;
    stencil found;
    find_nodes(work, cells, &found);
    float scale =
        basin->mass_units / (basin->particle_mass * basin->top_speed * skl_max(found.mass, 1));
    const float changes[] = {impulse.x * scale, impulse.y * scale, impulse.z * scale};
    for (uint32_t i = 0; i < found.count; i++) {
        float mass = found.weights[i] * (float)found.nodes[i][3];
        for (int axis = 0; axis < 3; axis++) {
            float amount = skl_clamp(changes[axis], -1, 1) * mass;
            ((uint32_t *)found.nodes[i])[axis] +=
                (uint32_t)(int32_t)(amount + (amount < 0 ? -0.5F : 0.5F));
        }
    }
}

/* It takes up no room in the fluid, so the floor bears this and the fluid does not. */
skirl_vec3 skl_water_lift(const skl_body_work *work, skl_water water, float volume) {
    const skl_basin *basin = &skl_berth_of(work)->basin;
    float sunk = skl_min(skl_depth_share(water.cover), 1);
    return skl_scale(work->tick->gravity, -sunk * volume * basin->density * basin->seconds);
}

/* It is implicit, so the lightest body only ever takes up the fluid's velocity. */
skirl_vec3 skl_water_drag(const skl_basin *basin, skl_water water, const skl_hindrance *hindrance,
                          skirl_vec3 velocity, float give) {
    skirl_vec3 flow = skl_sub(water.velocity, velocity);
    float ram = basin->density * (skl_length(flow) + SKL_CREEPING_SPEED);
    float viscous = 4 * basin->viscosity * hindrance->area / basin->cell_size;
    float cell = basin->cell_size;
    float most = SKL_MOST_DRAGGED * basin->density * cell * cell * cell;
    float along = water.cover * skl_min((ram * hindrance->along + viscous) * basin->seconds, most);
    float across =
        water.cover * skl_min((ram * hindrance->across + viscous) * basin->seconds, most);
    along /= 1 + along * give;
    across /= 1 + across * give;
    return skl_add_scaled(skl_scale(flow, across), hindrance->axis,
                          (along - across) * skl_dot(flow, hindrance->axis));
}

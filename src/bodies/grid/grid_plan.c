/* The grid's layers, and the sizes of their tables. */
#include "bodies/grid/grid.h"

#define CLASSES 3U
#define CLASS_LAYERS (SKL_GRID_LAYERS / CLASSES)
#define LEAST_CELLS 256U
#define LEAST_RADIUS 1.0e-6F /* m */

/* A layer's cells are so many of its radii wide, and its table has so many for each item. */
static const struct {
    float width, cells;
} classes[CLASSES] = {[SKL_CLASS_PARTICLES] = {3.5F, 1},
                      [SKL_CLASS_PIECES] = {2.75F, 2},
                      [SKL_CLASS_AGENTS] = {2.5F, 1}};

/* For tables of LEAST_CELLS, twice that, and so on. Two cells that share a number are at least 0.9
 * of the table's cube root apart, or of its square root if they are level in any axis. So neither a
 * pile nor a sheet folds onto itself until it nearly fills the table. */
static const struct {
    uint32_t y, z;
} strides[] = {
    {112, 19},      {161, 21},      {163, 37},       {281, 53},      {1728, 69},     {405, 113},
    {4188, 131},    {6615, 215},    {16688, 275},    {21599, 387},   {22818, 595},   {154324, 783},
    {259854, 1033}, {289043, 1401}, {1423133, 2005}, {754787, 2839}, {509521, 4957},
};

static uint32_t filed_flags(const skl_bodies *bodies) {
    return SKL_IS_LIQUID | SKL_IS_SAND |
           (bodies->has_contacts ? SKL_MEETS_BODIES | SKL_MEETS_ITSELF : 0);
}

static uint32_t count_of(const skl_bodies *bodies, const skl_body *body, uint32_t item_class) {
    if (item_class == SKL_CLASS_PIECES) {
        return body->count[SKL_PER_PIECE];
    }
    bool is_filed = item_class == SKL_CLASS_AGENTS
                        ? body->kind == SKL_CROWD
                        : body->kind <= SKL_GRAINS && (body->flags & filed_flags(bodies));
    return is_filed ? body->count[SKL_PER_PARTICLE] : 0;
}

/* The greatest radius that an item may have, up to a limit. 0 if all have more. */
static float greatest_radius(const skl_bodies *bodies, uint32_t item_class, float limit) {
    float greatest = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        const skl_body_item *item = &bodies->items[bodies->order[i]];
        if (item->radii.min <= limit &&
            count_of(bodies, skl_body_at(bodies, item->slot), item_class)) {
            greatest = skl_max(greatest, skl_clamp(item->radii.max, LEAST_RADIUS, limit));
        }
    }
    return greatest;
}

/* From the largest down, each a factor of two or more below the last. The smallest layer takes all
 * that is left, however small. */
static skl_span add_layers(skl_bodies *bodies, uint32_t item_class) {
    float radii[CLASS_LAYERS];
    uint32_t count = 0;
    float radius = greatest_radius(bodies, item_class, INFINITY);
    while (radius > 0 && count < CLASS_LAYERS) {
        radii[count++] = radius;
        radius = greatest_radius(bodies, item_class, radius / 2);
    }
    skl_grid_plan *plan = &bodies->tick.grid;
    skl_span added = {plan->layer_count, count};
    while (count > 0) {
        plan->layers[plan->layer_count++] = (skl_grid_layer){item_class, radii[--count]};
    }
    return added;
}

static void add_table(skl_grid_plan *plan, skl_grid_layer *layer, double cells, float width) {
    uint32_t size = 0;
    while ((LEAST_CELLS << size) < cells && size + 1 < sizeof strides / sizeof *strides) {
        size++;
    }
    layer->cells_per_metre = 1 / width;
    layer->first_cell = plan->cell_count;
    layer->cell_mask = (LEAST_CELLS << size) - 1;
    layer->stride_y = strides[size].y;
    layer->stride_z = strides[size].z;
    plan->cell_count += layer->cell_mask + 1;
}

/* A body's items are taken to spread evenly over the layers that its radii span. */
static void plan_class(skl_bodies *bodies, uint32_t item_class) {
    skl_grid_plan *plan = &bodies->tick.grid;
    skl_span layers = add_layers(bodies, item_class);
    double items[SKL_GRID_LAYERS] = {0};
    float sights[SKL_GRID_LAYERS] = {0};
    for (uint32_t i = 0; i < bodies->count; i++) {
        const skl_body_item *item = &bodies->items[bodies->order[i]];
        const skl_body *body = skl_body_at(bodies, item->slot);
        uint32_t count = count_of(bodies, body, item_class);
        uint32_t first = skl_layer_for(plan, item_class, item->radii.min);
        uint32_t last = skl_layer_for(plan, item_class, item->radii.max);
        for (uint32_t layer = first; layer <= last && count > 0; layer++) {
            items[layer] += (double)count / (last - first + 1);
            sights[layer] = skl_max(sights[layer], body->crowd.sight);
        }
    }
    for (uint32_t i = layers.first; i < layers.first + layers.count; i++) {
        float width = skl_max(classes[item_class].width * plan->layers[i].radius, sights[i]);
        add_table(plan, &plan->layers[i], items[i] * classes[item_class].cells, width);
    }
}

void skl_plan_grid(skl_bodies *bodies) {
    bodies->tick.grid = (skl_grid_plan){.filed_flags = filed_flags(bodies)};
    for (uint32_t item_class = 0; item_class < CLASSES; item_class++) {
        plan_class(bodies, item_class);
    }
}

uint64_t skl_most_cells(uint32_t particles, uint32_t pieces) {
    double wanted = (double)particles * classes[SKL_CLASS_PARTICLES].cells +
                    (double)pieces * classes[SKL_CLASS_PIECES].cells;
    return (uint64_t)(2 * wanted) + (uint64_t)SKL_GRID_LAYERS * LEAST_CELLS;
}

/* From a desc to a fluid's boundary, its particles' size and its grid. */
#include "fluid/state.h"

/* A cell's side in spacings. Finer than the least, particles stop feeling each other. */
#define USUAL_CELL 2.0F
#define LEAST_CELL 1.58F
#define MOST_CELL 6.0F

#define MOST_PAGES (1U << 22)
#define LEAST_SPACING 1.0e-5F /* Metres. */

/* The pages that a grid can have in use. A still pool needs one for every 300 particles or so. */
#define PARTICLES_PER_PAGE 60U
#define LEAST_PAGE_CAPACITY 8192U

/* A particle's mass in a node's sums, at the usual number of them in a cell. A node then holds
 * 2048 particles at the top speed. */
#define MASS_UNITS 1048576.0F
#define USUAL_PARTICLES_PER_CELL 8.0F
#define MOST_WEIGHT 0.421875F /* Of a particle at one node. */

#define FULL_TANK 0.97F     /* Inflows fill no more of it. */
#define MOST_PACKING 512.0F /* Of a host's positions, over the rest density. */
#define FIT_SLACK 1.0e-3F   /* A fluid may cross its boundary by this share of the longest side. */
#define LEAST_OPEN_CELLS 50.0F
#define MOST_OPEN_CELLS 250.0F

static skirl_vec3 same(float value) {
    return (skirl_vec3){value, value, value};
}

static skirl_fluid_desc with_own_values(skirl_fluid_desc desc) {
    bool is_gas = desc.type == SKIRL_FLUID_GAS;
    desc.viscosity = desc.viscosity >= 0 ? desc.viscosity : (is_gas ? 2.0e-5F : 0.01F);
    desc.rest_density = desc.rest_density > 0 ? desc.rest_density : (is_gas ? 0.9F : 1000);
    desc.max_particles = desc.max_particles ? desc.max_particles : desc.particle_count;
    desc.positions = NULL;
    desc.velocities = NULL;
    return desc;
}

/* What the fluid starts as, from its pose's position. */
typedef struct start {
    skl_box points; /* These must be within the boundary... */
    skl_box bounds; /* ...and this is the room that they take. */
    float spacing;
    float speed;
} start;

static start start_of_positions(const skirl_fluid_desc *desc) {
    start made = {.points = {desc->positions[0], desc->positions[0]}, .spacing = desc->spacing};
    for (uint32_t i = 0; i < desc->particle_count; i++) {
        made.points = skl_box_union(made.points, (skl_box){desc->positions[i], desc->positions[i]});
        skirl_vec3 own = desc->velocities ? desc->velocities[i] : same(0);
        made.speed = skl_max(made.speed, skl_length(skl_add(desc->velocity, own)));
    }
    made.bounds = (skl_box){skl_sub(made.points.min, same(desc->spacing / 2)),
                            skl_add(made.points.max, same(desc->spacing / 2))};
    return made;
}

static start start_of_shape(const skl_fluid_request *request, float free_share) {
    const skirl_fluid_desc *desc = &request->desc;
    skl_form form = skl_form_of(desc->shape, desc->scale);
    skl_box bounds = skl_form_bounds(&form, request->pose.rotation);
    uint32_t count = desc->particle_count ? desc->particle_count : desc->max_particles;
    double volume = (double)skl_form_volume(&form) * free_share / count;
    return (start){bounds, bounds, skl_side_of_volume(volume), skl_length(desc->velocity)};
}

static skl_box usual_boundary(const skl_fluid_request *request, const start *from) {
    skirl_vec3 size = skl_box_size(from->bounds);
    skl_box box = from->bounds;
    if (request->desc.boundary == SKIRL_BOUNDARY_TANK) {
        bool is_gas = request->desc.type == SKIRL_FLUID_GAS;
        float longest = skl_peak(size);
        box.max.y += is_gas ? 4 * longest : skl_max(size.y, longest / 2);
        return box;
    }
    /* An open one reaches under the ground, where that is near enough to be meant. */
    float cell = USUAL_CELL * from->spacing;
    float room = skl_clamp(2 * skl_peak(size), LEAST_OPEN_CELLS * cell, MOST_OPEN_CELLS * cell);
    float height = (float)request->pose.position.y + box.min.y;
    box = (skl_box){skl_sub(box.min, same(room)), skl_add(box.max, same(room))};
    box.min.y -= skl_clamp(height - room / 2, 0, 2 * MOST_OPEN_CELLS * cell);
    return box;
}

static skirl_result check_fit(skl_box points, skl_box boundary, skirl_error *error) {
    float slack = FIT_SLACK * skl_peak(skl_box_size(points));
    skirl_vec3 under = skl_sub(boundary.min, points.min);
    skirl_vec3 over = skl_sub(points.max, boundary.max);
    const float past[] = {under.x, under.y, under.z, over.x, over.y, over.z};
    static const char *const axes[] = {"along x", "in height", "in depth"};
    for (size_t i = 0; i < SKL_COUNT(past); i++) {
        if (past[i] > slack) {
            return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                            "%s leaves %g m of the fluid outside, %s; a fluid must start within "
                            "its boundary",
                            i < 3 ? "boundary_min" : "boundary_max", past[i], axes[i % 3]);
        }
    }
    return SKIRL_OK;
}

static skirl_result check_start(const skl_fluid_request *request, const start *from,
                                skirl_error *error) {
    if (from->spacing < LEAST_SPACING) {
        return SKL_FAIL(error, SKIRL_ERROR_LIMIT, "%s puts particles %g m apart; the least is %g m",
                        request->desc.positions ? "spacing" : "scale", from->spacing,
                        LEAST_SPACING);
    }
    skirl_vec3 room = skl_add(skl_scale(skl_box_size(from->bounds), 1 / from->spacing), same(1));
    if ((float)request->desc.particle_count > MOST_PACKING * room.x * room.y * room.z) {
        return SKL_FAIL(error, SKIRL_ERROR_LIMIT,
                        "positions are packed over %g times as densely as their spacing says",
                        MOST_PACKING);
    }
    return SKIRL_OK;
}

/* Whether the grid that reaches its high walls is within the limits. */
static bool count_pages(skl_fluid_tick *tick) {
    const uint32_t walls[] = {tick->high_walls.x, tick->high_walls.y, tick->high_walls.z};
    uint32_t pages[3] = {0};
    uint32_t total = 1;
    bool fits = true;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t cells = (walls[axis] - SKL_LOW_WALL) >> SKL_CELL_BITS;
        fits = fits && cells <= SKIRL_MAX_GRID_RESOLUTION;
        pages[axis] = cells / SKL_PAGE_SIDE + 2;
        total *= pages[axis];
    }
    tick->pages = (skl_uvec4){pages[0], pages[1], pages[2], total};
    return fits && total <= MOST_PAGES;
}

static skirl_result fit_grid(skl_fluid *fluid, skirl_vec3 size, skirl_error *error) {
    float spacing = fluid->outline.spacing;
    float cell = USUAL_CELL * spacing;
    if (fluid->desc.grid_resolution > 0) {
        cell = skl_clamp(skl_peak(size) / (float)fluid->desc.grid_resolution, LEAST_CELL * spacing,
                         MOST_CELL * spacing);
    }
    const double cells[] = {size.x / (double)cell, size.y / (double)cell, size.z / (double)cell};
    uint32_t walls[3] = {0};
    bool fits = true;
    for (int axis = 0; axis < 3; axis++) {
        fits = fits && cells[axis] < SKIRL_MAX_GRID_RESOLUTION + 1;
        walls[axis] = fits ? SKL_LOW_WALL + (uint32_t)(cells[axis] * SKL_CELL_UNITS) : SKL_LOW_WALL;
    }
    fluid->tick.high_walls = (skl_uvec4){walls[0], walls[1], walls[2], 0};
    if (!fits || !count_pages(&fluid->tick)) {
        return SKL_FAIL(error, SKIRL_ERROR_LIMIT,
                        "%s needs a grid of %.0f x %.0f x %.0f cells of %.3g m; the limit is %d a "
                        "side and %u in all. Use a smaller boundary or fewer particles",
                        fluid->desc.grid_resolution ? "grid_resolution" : "boundary_max", cells[0],
                        cells[1], cells[2], cell, SKIRL_MAX_GRID_RESOLUTION,
                        MOST_PAGES * SKL_PAGE_NODES);
    }
    fluid->outline.cell_size = cell;
    return SKIRL_OK;
}

static void fill_constants(skl_fluid *fluid) {
    const skirl_fluid_desc *desc = &fluid->desc;
    skl_fluid_outline *outline = &fluid->outline;
    skl_fluid_tick *tick = &fluid->tick;
    outline->type = desc->type;
    outline->boundary = desc->boundary;
    outline->particle_mass =
        desc->rest_density * outline->spacing * outline->spacing * outline->spacing;
    outline->rest_density = desc->rest_density;
    outline->whitewater = desc->whitewater;
    outline->capacity = desc->max_particles;

    tick->cell_size = outline->cell_size;
    tick->spacing = outline->spacing / outline->cell_size;
    float per_cell = 1 / (tick->spacing * tick->spacing * tick->spacing);
    tick->mass_units = MASS_UNITS * skl_min(USUAL_PARTICLES_PER_CELL / per_cell, 1);
    tick->unit_density = 1 / (tick->mass_units * per_cell);
    tick->saturated_block = (uint32_t)((float)INT32_MAX / (tick->mass_units * MOST_WEIGHT));
    tick->is_open = outline->boundary == SKIRL_BOUNDARY_OPEN;
    tick->turbulence = fluid->desc.turbulence;

    skirl_vec3 room = skl_scale(skl_box_size(outline->walls), 1 / outline->spacing);
    float fill = skl_max(FULL_TANK * room.x * room.y * room.z, (float)fluid->desc.particle_count);
    tick->capacity = (uint32_t)skl_min((float)outline->capacity, fill);
    uint32_t spread = skl_max_u32(outline->capacity / PARTICLES_PER_PAGE, LEAST_PAGE_CAPACITY);
    uint32_t most = skl_min_u32(tick->pages.w, outline->capacity * SKL_TILE_PAGES);
    tick->page_capacity = SKL_FIRST_PAGE + skl_min_u32(spread, most);
}

skirl_result skl_lay_out_fluid(const skl_fluid_request *request, float free_share, skl_fluid *fluid,
                               skirl_error *error) {
    const skirl_fluid_desc *desc = &fluid->desc;
    fluid->desc = with_own_values(request->desc);
    start from = request->desc.positions ? start_of_positions(&request->desc)
                                         : start_of_shape(request, free_share);
    SKL_TRY(check_start(request, &from, error));
    skl_box boundary = request->has_boundary ? (skl_box){desc->boundary_min, desc->boundary_max}
                                             : usual_boundary(request, &from);
    if (desc->particle_count > 0) {
        SKL_TRY(check_fit(from.points, boundary, error));
    }
    skl_fluid_outline *outline = &fluid->outline;
    *outline = (skl_fluid_outline){.spacing = from.spacing};
    SKL_TRY(fit_grid(fluid, skl_box_size(boundary), error));

    skirl_vec3 inset = same(SKL_BLOCK_INSET * outline->cell_size);
    skirl_vec3 corner = skl_sub(boundary.min, inset);
    outline->corner = skl_point_add(request->pose.position, corner);
    outline->walls = (skl_box){inset, skl_sub(boundary.max, corner)};
    fluid->drive =
        (skl_drive){.sources = {skl_sub(from.bounds.min, corner), skl_sub(from.bounds.max, corner)},
                    .start = skl_box_size(from.bounds),
                    .source_speed = from.speed};
    fill_constants(fluid);
    return SKIRL_OK;
}

bool skl_restore_layout(skl_fluid *fluid) {
    const skl_fluid_outline *outline = &fluid->outline;
    float spacings = outline->cell_size / outline->spacing;
    bool is_sound = count_pages(&fluid->tick) && outline->spacing > 0 && spacings >= 1 &&
                    spacings <= 2 * MOST_CELL && skl_least(skl_box_size(outline->walls)) >= 0;
    if (is_sound) {
        fill_constants(fluid);
    }
    return is_sound;
}

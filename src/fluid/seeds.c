/* Where a fluid's particles start: on a lattice that fills its shape from the bottom up, or where
 * the host says. */
#include "base/random.h"
#include "fluid/state.h"

#define SHARE_SAMPLES 32768U
#define MOST_STRETCH 0.08F /* Of the lattice along an axis, to make its top layer whole. */
#define STRETCH_STEPS 8
#define JITTER 0.1F /* Spacings. A perfect lattice would keep a flow perfectly symmetric. */
#define MOST_FIRST_STRAIN 0.05F /* A softer fluid starts at its rest density, and slumps. */
#define UPRIGHT 0.999F          /* A cosine. */
#define MOST_ATTEMPTS 16U

/* The starting shape among the colliders. Places are from its centre. */
typedef struct bed {
    skl_form form;
    skirl_quat rotation;
    skirl_vec3 centre, centre_error;
    const skl_collider_table *table;
    skl_node_span nodes;
    uint32_t seed;
} bed;

typedef struct lattice {
    uint32_t columns, rows, layers;
    skirl_vec3 pitch;
} lattice;

static bed bed_of(const skl_fluid_request *request, const skl_collider_table *colliders) {
    bed made = {.form = skl_form_of(request->desc.shape, request->desc.scale),
                .rotation = request->pose.rotation,
                .table = colliders};
    skl_split_point(request->pose.position, &made.centre, &made.centre_error);
    skl_box bounds = skl_form_bounds(&made.form, made.rotation);
    made.nodes = skl_nodes_within(colliders->rows, (skl_box){skl_add(made.centre, bounds.min),
                                                             skl_add(made.centre, bounds.max)});
    return made;
}

/* Moves a place out to `clearance` from every collider. False if it was inside one. */
static bool clear_of_colliders(const bed *in, float clearance, skirl_vec3 *place) {
    const skirl_vec3 reach = {clearance, clearance, clearance};
    skirl_vec3 centre = skl_add(in->centre, *place);
    skl_box box = {skl_sub(centre, reach), skl_add(centre, reach)};
    uint32_t node = in->nodes.first;
    const skl_vec4 *leaf = NULL;
    while ((leaf = skl_next_leaf(in->table->rows, &node, in->nodes.end, box.min, box.max))) {
        skl_nearness found = skl_solid_near(skl_leaf_solid(in->table->rows, leaf), in->centre,
                                            skl_add(in->centre_error, *place), 1);
        if (found.gap <= 0) {
            return false;
        }
        *place = skl_add_scaled(*place, found.normal, skl_max(clearance - found.gap, 0));
    }
    return true;
}

/* The samples are Roberts's R3 sequence, which has no planes for a flat wall to fall between. */
float skl_free_share(const skl_fluid_request *request, const skl_collider_table *colliders) {
    static const uint32_t strides[] = {0xD1B54A33U, 0xABC98389U, 0x8CB92BA7U};
    bed in = bed_of(request, colliders);
    if (request->desc.positions || request->desc.particle_count == 0 || in.nodes.end == 0) {
        return 1;
    }
    uint32_t inside = 0;
    uint32_t clear = 0;
    for (uint32_t i = 1; i <= SHARE_SAMPLES; i++) {
        skirl_vec3 unit = {(float)(int32_t)(i * strides[0]), (float)(int32_t)(i * strides[1]),
                           (float)(int32_t)(i * strides[2])};
        skirl_vec3 local = skl_mul(skl_scale(unit, 0x1p-31F), in.form.half_size);
        if (skl_form_gap(&in.form, local) <= 0) {
            skirl_vec3 place = skl_rotate(in.rotation, local);
            inside++;
            clear += clear_of_colliders(&in, 0, &place);
        }
    }
    return (float)clear / (float)skl_max_u32(inside, 1);
}

static lattice lattice_with(const skl_form *form, float spacing, float columns, float rows) {
    lattice made = {(uint32_t)skl_max(columns + 0.5F, 1), (uint32_t)skl_max(rows + 0.5F, 1)};
    made.pitch.x = 2 * form->half_size.x / (float)made.columns;
    made.pitch.z = 2 * form->half_size.z / (float)made.rows;
    made.pitch.y = spacing * (spacing / made.pitch.x) * (spacing / made.pitch.z);
    made.layers = (uint32_t)(2 * form->half_size.y / made.pitch.y + 0.999F);
    made.layers = skl_max_u32(made.layers, 1);
    return made;
}

/* The lattice whose sites each have a cube of `spacing`, and whose top layer is most nearly full.
 */
static lattice choose_lattice(const skl_form *form, float spacing) {
    lattice best = {1, 1};
    float least_fault = INFINITY;
    for (int i = -STRETCH_STEPS; i <= STRETCH_STEPS; i++) {
        for (int k = -STRETCH_STEPS; k <= STRETCH_STEPS; k++) {
            skirl_vec3 sites = skl_scale(form->half_size, 2 / spacing);
            float step = MOST_STRETCH / STRETCH_STEPS;
            lattice tried = lattice_with(form, spacing, sites.x * (1 + step * (float)i),
                                         sites.z * (1 + step * (float)k));
            skirl_vec3 stretch =
                skl_sub(skl_scale(tried.pitch, 1 / spacing), (skirl_vec3){1, 1, 1});
            float holes = (float)tried.layers - 2 * form->half_size.y / tried.pitch.y;
            float fault = fabsf(holes) + skl_length(stretch) * (0.25F / MOST_STRETCH);
            if (fault < least_fault) {
                least_fault = fault;
                best = tried;
            }
        }
    }
    return best;
}

/* The outermost sites stand at `reach`, where a wall would hold them, and are not shifted. */
static float site_along(uint32_t number, uint32_t count, float reach, float shift) {
    float place = count == 1 ? 0 : reach * (2 * (float)number / (float)(count - 1) - 1);
    return number > 0 && number + 1 < count ? place + shift : place;
}

/* Whether a site is in the fluid. A top layer counts as long as any of it is in the shape. */
static bool find_site(const bed *in, const lattice *grid, uint32_t layer, uint32_t number,
                      float clearance, skirl_vec3 *place) {
    uint32_t row = number / grid->columns;
    skirl_vec3 half = in->form.half_size;
    float jitter = JITTER * clearance * 2;
    skirl_vec3 shift = skl_jitter(skl_hash_pair(in->seed + layer, number), jitter);
    bool is_inner_layer = layer > 0 && layer + 1 < grid->layers;
    skirl_vec3 local = {
        site_along(number % grid->columns, grid->columns, half.x - clearance, shift.x),
        clearance - half.y + (float)layer * grid->pitch.y + (is_inner_layer ? shift.y : 0),
        site_along(row, grid->rows, half.z - clearance, shift.z)};
    skirl_vec3 tested = {local.x, skl_min(local.y, in->form.half_size.y), local.z};
    *place = skl_rotate(in->rotation, local);
    return (in->form.kind == SKL_FORM_BOX || skl_form_gap(&in->form, tested) <= 0) &&
           clear_of_colliders(in, clearance, place);
}

/* Fills layer after layer, and returns how many it placed. Those of the last layer are drawn at
 * random (Knuth's selection sampling). */
static uint32_t fill(const bed *in, const lattice *grid, float clearance, skl_seeds *seeds) {
    uint32_t count = 0;
    uint32_t sites = grid->columns * grid->rows;
    for (uint32_t layer = 0; layer < grid->layers && count < seeds->count; layer++) {
        skirl_vec3 place;
        uint32_t left = 0;
        for (uint32_t number = 0; number < sites; number++) {
            left += find_site(in, grid, layer, number, clearance, &place);
        }
        for (uint32_t number = 0; left > 0 && count < seeds->count; number++) {
            if (find_site(in, grid, layer, number, clearance, &place) &&
                skl_hash(number) % left-- < seeds->count - count) {
                seeds->positions[count++] = place;
            }
        }
    }
    return count;
}

/* A curved shape may hold a few sites too few, and then the lattice is drawn a little tighter. */
static skirl_result fill_shape(skl_fluid *fluid, const bed *in) {
    float spacing = fluid->outline.spacing;
    skl_seeds *seeds = &fluid->seeds;
    skirl_vec3 sites = skl_scale(in->form.half_size, 2 / spacing);
    for (uint32_t attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
        lattice grid = attempt == 1 ? choose_lattice(&in->form, spacing)
                                    : lattice_with(&in->form, spacing, sites.x, sites.z);
        uint32_t count = fill(in, &grid, fluid->outline.spacing / 2, seeds);
        if (count == seeds->count) {
            return SKIRL_OK;
        }
        double shortfall = fmax((double)count / seeds->count, 0.5);
        float tightening = skl_side_of_volume(shortfall * (1 - 0.0005 * attempt * attempt));
        spacing *= tightening;
        sites = skl_scale(sites, 1 / tightening);
    }
    return SKL_FAIL(fluid->owner->world.error, SKIRL_ERROR_INVALID,
                    "particle_count is %u, and so many do not fit in what colliders leave of the "
                    "shape",
                    seeds->count);
}

/* Whether a wall or a collider stands within a spacing of the shape, that way from its centre. */
static bool is_held(const skl_fluid *fluid, const bed *in, skirl_vec3 way) {
    const skl_fluid_outline *outline = &fluid->outline;
    skirl_vec3 end = skl_scale(way, skl_form_reach(&in->form, way) + outline->spacing);
    end = skl_rotate(in->rotation, end);
    skirl_vec3 place =
        skl_add(skl_mix3(fluid->drive.sources.min, fluid->drive.sources.max, 0.5F), end);
    bool is_past_wall =
        skl_length(skl_sub(skl_clear_of_walls(outline, place), place)) > outline->spacing / 2;
    skl_contact contact;
    return (outline->boundary == SKIRL_BOUNDARY_TANK && is_past_wall) ||
           skl_sweep(in->table, in->centre, (skirl_vec3){0, 0, 0}, end, 0, &contact);
}

static bool is_contained(const skl_fluid *fluid, const bed *in) {
    static const skirl_vec3 ways[] = {{0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    bool has_flat_top = in->form.kind == SKL_FORM_BOX || in->form.straight == in->form.half_size.y;
    bool holds = has_flat_top && skl_rotate(in->rotation, (skirl_vec3){0, 1, 0}).y > UPRIGHT;
    for (size_t i = 0; i < SKL_COUNT(ways); i++) {
        holds = holds && is_held(fluid, in, ways[i]);
    }
    return holds;
}

static float within(float value, float low, float high, float clearance) {
    float middle = (low + high) / 2;
    return skl_clamp(value, skl_min(low + clearance, middle), skl_max(high - clearance, middle));
}

skirl_vec3 skl_clear_of_walls(const skl_fluid_outline *outline, skirl_vec3 place) {
    skl_box walls = outline->walls;
    float clearance = outline->spacing / 2;
    return (skirl_vec3){within(place.x, walls.min.x, walls.max.x, clearance),
                        within(place.y, walls.min.y, walls.max.y, clearance),
                        within(place.z, walls.min.z, walls.max.z, clearance)};
}

skirl_vec3 skl_jitter(uint32_t id, float size) {
    return skl_scale(
        (skirl_vec3){skl_random(id, 0) - 0.5F, skl_random(id, 1) - 0.5F, skl_random(id, 2) - 0.5F},
        size);
}

skirl_result skl_sow(skl_fluid *fluid, const skl_fluid_request *request,
                     const skl_collider_table *colliders) {
    const skirl_fluid_desc *desc = &request->desc;
    const skirl_allocator *allocator = fluid->owner->world.allocator;
    skl_seeds *seeds = &fluid->seeds;
    seeds->count = desc->particle_count;
    if (seeds->count == 0) {
        return SKIRL_OK;
    }
    size_t bytes = seeds->count * sizeof(skirl_vec3);
    seeds->positions = skl_alloc(allocator, bytes, 1);
    seeds->velocities = desc->velocities ? skl_alloc(allocator, bytes, 1) : NULL;
    if (!seeds->positions || (desc->velocities && !seeds->velocities)) {
        return SKL_OUT_OF_MEMORY(fluid->owner->world.error, "a fluid's particles");
    }
    if (desc->velocities) {
        memcpy(seeds->velocities, desc->velocities, bytes);
    }
    if (desc->positions) {
        memcpy(seeds->positions, desc->positions, bytes);
    } else {
        bed in = bed_of(request, colliders);
        in.seed = fluid->seed;
        seeds->is_contained = is_contained(fluid, &in);
        SKL_TRY(fill_shape(fluid, &in));
    }
    const skl_fluid_outline *outline = &fluid->outline;
    skirl_vec3 centre = skl_point_offset(request->pose.position, outline->corner);
    for (uint32_t id = 0; id < seeds->count; id++) {
        skirl_vec3 place = skl_add(centre, seeds->positions[id]);
        seeds->positions[id] = skl_clear_of_walls(outline, place);
    }
    return SKIRL_OK;
}

void skl_load_seeds(skl_fluid *fluid, skirl_vec3 gravity) {
    const skl_fluid_outline *outline = &fluid->outline;
    skl_seeds *seeds = &fluid->seeds;
    float per_metre = skl_max(-gravity.y, 0) * outline->rest_density / outline->law.modulus;
    bool is_slight = per_metre * fluid->drive.start.y < MOST_FIRST_STRAIN;
    seeds->top = fluid->drive.sources.max.y;
    seeds->strain_per_metre =
        seeds->is_contained && is_slight && !skl_fluid_is_gas(fluid) ? per_metre : 0;
}

skl_drop skl_seed_drop(const skl_fluid *fluid, uint32_t id) {
    const skl_seeds *seeds = &fluid->seeds;
    skirl_vec3 own = seeds->velocities ? seeds->velocities[id] : (skirl_vec3){0, 0, 0};
    skl_drop drop = skl_newborn(fluid, seeds->positions[id], skl_add(fluid->desc.velocity, own));
    drop.density += seeds->strain_per_metre * skl_max(seeds->top - drop.position.y, 0);
    return drop;
}

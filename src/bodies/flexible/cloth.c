/* Builds cloth. A mesh is knitted, the same in all directions. For a grid see weave.c. */
#include "base/random.h"
#include "bodies/flexible/web.h"

#define PLUMPNESS 0.5F
#define TETHER_MARGIN 4.0F /* Over the strain that its weight gives. Pins gather stress. */

/* With this share of the spacing for a skin, no square edge pokes between two particles. */
#define SKIN_SHARE 0.35F
#define MOST_SKIN 0.04F

/* Particles start out of place by this share of the spacing, so that a flat sheet can buckle. They
 * go upward, so that one that is laid in a floor's plane lies on it. */
#define CREASE_SHARE 0.001F
#define MOST_CREASE 2.5e-5F /* Metres. */

/* Its diagonals zigzag from row to row, so it leans neither way and they need two colours. */
static skirl_result make_grid(const skirl_cloth_desc *desc, skl_mesh *mesh, skirl_error *error) {
    uint32_t columns = desc->columns;
    if (!skl_mesh_reserve(mesh, columns * desc->rows, 2 * (columns - 1) * (desc->rows - 1))) {
        return SKL_OUT_OF_MEMORY(error, "cloth");
    }
    skl_triangle *triangle = mesh->triangles;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t column = i % columns;
        uint32_t row = i / columns;
        skl_vec2 uv = {(float)column / (float)(columns - 1), (float)row / (float)(desc->rows - 1)};
        mesh->vertices[i] =
            (skl_mesh_vertex){skl_mul((skirl_vec3){uv.x - 0.5F, 0, uv.y - 0.5F}, desc->scale), uv};
        if (column + 1 < columns && row + 1 < desc->rows) {
            uint32_t below = i + columns;
            *triangle++ = (skl_triangle){{i, below, row % 2 ? below + 1 : i + 1}};
            *triangle++ = (skl_triangle){{i + 1, row % 2 ? i : below, below + 1}};
        }
    }
    uint32_t triangles = mesh->triangle_count;
    skirl_result result = skl_mesh_weld(mesh, "scale", error);
    if (result == SKIRL_ERROR_INVALID || mesh->triangle_count < triangles) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "scale makes the cloth %g by %g m, which leaves its cells no area",
                        desc->scale.x, desc->scale.z);
    }
    return result;
}

static void crease(const skl_blueprint *blueprint, float size) {
    for (uint32_t i = 0; i < blueprint->body.count[SKL_PER_PARTICLE]; i++) {
        float lift = size * (1 + 2 * skl_random(blueprint->body.seed, i));
        lift = blueprint->at.shown[i].normal.y < 0 ? -lift : lift;
        skirl_vec3 *offset = &blueprint->at.places[i].offset;
        if (blueprint->at.rests[i].holder == 0) {
            *offset = skl_add_scaled(*offset, blueprint->at.shown[i].normal, lift);
            blueprint->at.shown[i].position = *offset;
        }
    }
}

static void knit_mesh(skl_web *web, const skirl_cloth_desc *desc, const skl_edges *edges) {
    skl_blueprint *blueprint = web->blueprint;
    float strain = skl_strain_of(desc->stiffness);
    for (; web->count < edges->count; web->count++) {
        web->strands[web->count] = skl_thread_along(blueprint, edges, web->count, strain);
    }
    web->thread_count = web->count;
    if (desc->bending > 0) {
        float cube = desc->bending * desc->bending * desc->bending;
        skl_add_hinges(web, edges, blueprint->body.mass * SKL_STATED_GRAVITY / edges->area * cube);
    }
    blueprint->longest_substep =
        skl_min(skl_substep_for_threads(edges->spacing, sqrtf(edges->area)),
                skl_substep_for_bends(edges->spacing, desc->bending));
}

static skirl_result join(skl_blueprint *blueprint, const skirl_cloth_desc *desc,
                         const skl_mesh *mesh, const skl_edges *edges) {
    bool is_grid = !desc->mesh;
    size_t most = is_grid ? SKL_GRID_STRANDS * (size_t)mesh->point_count : 2 * (size_t)edges->count;
    float strain = skl_strain_of(desc->stiffness) * sqrtf(edges->area);
    skl_web web = {blueprint, skl_alloc(blueprint->allocator, most, sizeof(skl_strand)),
                   .is_convex_sheet = is_grid, .given_strain = strain,
                   .tether_slack = TETHER_MARGIN * strain};
    if (!web.strands) {
        return SKL_OUT_OF_MEMORY(blueprint->error, "cloth");
    }
    (is_grid ? skl_weave_grid : knit_mesh)(&web, desc, edges);
    blueprint->body.skin =
        desc->thickness > 0 ? desc->thickness / 2 : skl_min(SKIN_SHARE * edges->spacing, MOST_SKIN);
    SKL_TRY(skl_finish_web(&web, mesh, desc->pins, desc->pin_count));
    crease(blueprint, skl_min(CREASE_SHARE * edges->spacing, MOST_CREASE));
    return SKIRL_OK;
}

skirl_result skl_build_cloth(skl_blueprint *blueprint, const skirl_cloth_desc *desc,
                             const skl_mesh *mesh) {
    skl_body *body = &blueprint->body;
    body->mass = desc->mass;
    body->density = desc->density;
    body->mesh.tear_force = desc->tear_force;
    body->mesh.absorbency = desc->absorbency;
    skl_set_manners(blueprint, desc->damping, desc->wind_response, desc->meets_bodies,
                    desc->self_collision);
    skl_mesh grid = {blueprint->allocator};
    skl_edges edges = {0};
    skirl_result result = mesh ? SKIRL_OK : make_grid(desc, &grid, blueprint->error);
    if (result == SKIRL_OK) {
        result = skl_lay_surface(blueprint, mesh ? mesh : &grid, mesh ? 0 : desc->columns,
                                 PLUMPNESS, desc->velocity, &edges);
    }
    result = result == SKIRL_OK ? join(blueprint, desc, mesh ? mesh : &grid, &edges) : result;
    skl_free(blueprint->allocator, edges.at);
    skl_mesh_free(&grid);
    return result;
}

/* A mesh's convex hull. It grows from a tetrahedron by the point that lies farthest outside it, so
 * stopping early leaves the best hull of that many corners. */
#include "bodies/place.h"
#include "bodies/rigid/piece_polytope.h"

#define MOST_CORNERS 48U
#define MOST_FACETS (4 * MOST_CORNERS) /* While one is added. */
#define TOLERANCE 1.0e-3F              /* As shares of the mesh's radius. */
#define LEAST_HALF_THICKNESS 1.0e-2F

typedef struct facet {
    uint32_t corners[3];
    skirl_vec3 normal;
    float distance;
} facet;

typedef struct hull {
    const skl_mesh *mesh;
    skirl_vec3 middle;
    skirl_vec3 swelling; /* Each point stands for two, so far to either side. */
    skirl_vec3 corners[MOST_CORNERS];
    facet facets[MOST_FACETS];
    skirl_vec3 outermost[MOST_FACETS]; /* The point that lies farthest outside each. */
    uint32_t corner_count, facet_count;
} hull;

static skirl_vec3 support(const hull *made, skirl_vec3 direction) {
    skirl_vec3 best = SKL_ZERO;
    for (uint32_t i = 0; i < made->mesh->point_count; i++) {
        skirl_vec3 point = skl_sub(made->mesh->points[i], made->middle);
        best = i == 0 || skl_dot(point, direction) > skl_dot(best, direction) ? point : best;
    }
    return skl_add_scaled(best, made->swelling, skl_dot(made->swelling, direction) < 0 ? -1 : 1);
}

/* From a line through `from`, or with no direction from that point. */
static skirl_vec3 farthest(const hull *made, skirl_vec3 from, skirl_vec3 direction) {
    skirl_vec3 best = from;
    float most = 0;
    for (uint32_t i = 0; i < made->mesh->point_count; i++) {
        skirl_vec3 point = skl_sub(made->mesh->points[i], made->middle);
        skirl_vec3 away = skl_sub(point, from);
        float distance = skl_length(skl_add_scaled(away, direction, -skl_dot(away, direction)));
        best = distance > most ? point : best;
        most = skl_max(most, distance);
    }
    return best;
}

static void add_facet(hull *made, uint32_t a, uint32_t b, uint32_t c) {
    const skirl_vec3 *at = made->corners;
    skirl_vec3 normal = skl_cross(skl_sub(at[b], at[a]), skl_sub(at[c], at[a]));
    float length = skl_length(normal);
    if (made->facet_count < MOST_FACETS && length > 0) {
        normal = skl_scale(normal, 1 / length);
        made->outermost[made->facet_count] = support(made, normal);
        made->facets[made->facet_count++] = (facet){{a, b, c}, normal, skl_dot(normal, at[a])};
    }
}

static float height_over(const facet *side, skirl_vec3 point) {
    return skl_dot(side->normal, point) - side->distance;
}

/* The facets that see it go, and it is joined to the rim that they leave. */
static void add_corner(hull *made, skirl_vec3 point, float least_height) {
    bool is_bared[MOST_CORNERS][MOST_CORNERS] = {{false}};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < made->facet_count; i++) {
        facet side = made->facets[i];
        bool sees = height_over(&side, point) > least_height;
        for (uint32_t edge = 0; sees && edge < 3; edge++) {
            is_bared[side.corners[edge]][side.corners[(edge + 1) % 3]] = true;
        }
        made->facets[kept] = side;
        made->outermost[kept] = made->outermost[i];
        kept += !sees;
    }
    made->facet_count = kept;
    uint32_t added = made->corner_count++;
    made->corners[added] = point;
    for (uint32_t from = 0; from < added; from++) {
        for (uint32_t to = 0; to < added; to++) {
            if (is_bared[from][to] && !is_bared[to][from]) {
                add_facet(made, from, to, added);
            }
        }
    }
}

/* A triangle with two sides. It returns the mesh's radius. */
static float begin_hull(hull *made) {
    skirl_vec3 *at = made->corners;
    at[0] = farthest(made, SKL_ZERO, SKL_ZERO);
    at[1] = farthest(made, at[0], SKL_ZERO);
    skirl_vec3 along = skl_normalize(skl_sub(at[1], at[0]), SKL_UP);
    at[2] = farthest(made, at[0], along);
    skirl_vec3 across = skl_normalize(skl_sub(at[2], at[0]), SKL_UP);
    skirl_vec3 normal = skl_normalize(skl_cross(along, across), SKL_UP);
    float radius = skl_length(at[0]);
    float thickness =
        skl_dot(normal, skl_sub(support(made, normal), support(made, skl_scale(normal, -1))));
    made->swelling = skl_scale(normal, skl_max(LEAST_HALF_THICKNESS * radius - thickness / 2, 0));
    for (made->corner_count = 0; made->corner_count < 3; made->corner_count++) {
        at[made->corner_count] = skl_add(at[made->corner_count], made->swelling);
    }
    add_facet(made, 0, 1, 2);
    add_facet(made, 0, 2, 1);
    return radius;
}

skirl_vec3 skl_outline_mesh(skl_polytope *solid, const skl_mesh *mesh) {
    skl_box bounds = {mesh->points[0], mesh->points[0]};
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        bounds = skl_box_union(bounds, (skl_box){mesh->points[i], mesh->points[i]});
    }
    hull made = {mesh, skl_mix3(bounds.min, bounds.max, 0.5F)};
    float radius = begin_hull(&made);
    while (made.corner_count < MOST_CORNERS) {
        float most = TOLERANCE * radius;
        uint32_t worst = MOST_FACETS;
        for (uint32_t i = 0; i < made.facet_count; i++) {
            float height = height_over(&made.facets[i], made.outermost[i]);
            worst = height > most ? i : worst;
            most = skl_max(most, height);
        }
        if (worst == MOST_FACETS) {
            break;
        }
        add_corner(&made, made.outermost[worst], TOLERANCE * TOLERANCE * radius);
    }
    float half = (1 + 2 * LEAST_HALF_THICKNESS) * radius;
    skl_polytope_box(solid, (skl_box){{-half, -half, -half}, {half, half, half}});
    for (uint32_t i = 0; i < made.facet_count; i++) {
        /* Halfway out to what was left outside, so that it is as much too large as too small. */
        const facet *side = &made.facets[i];
        skl_polytope_cut(solid, side->normal,
                         side->distance + height_over(side, made.outermost[i]) / 2, false);
    }
    return made.middle;
}

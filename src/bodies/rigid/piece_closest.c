/* The closest points of two cores, by Gilbert, Johnson and Keerthi's walk (1988). Rounding keeps
 * the cores of touching pieces apart, so they seldom overlap. */
#include "bodies/rigid/piece_core.h"

#define ADVANCES 2U

/* A point of the first core less one of the second, which is kept too. */
typedef struct vertex {
    skirl_vec3 at, on_other;
} vertex;

typedef struct simplex {
    vertex corners[3];
    uint32_t count;
    vertex nearest; /* To the origin. */
    float square;   /* Of its distance. */
} simplex;

static vertex blend(vertex from, vertex to, float share) {
    return (vertex){skl_mix3(from.at, to.at, share), skl_mix3(from.on_other, to.on_other, share)};
}

static void try_edge(simplex *best, vertex a, vertex b) {
    skirl_vec3 edge = skl_sub(b.at, a.at);
    float along = -skl_dot(a.at, edge);
    if (along > 0 && along < skl_dot(edge, edge)) {
        vertex nearest = blend(a, b, along / skl_dot(edge, edge));
        float square = skl_dot(nearest.at, nearest.at);
        *best = square < best->square ? (simplex){{a, b}, 2, nearest, square} : *best;
    }
}

static void try_triangle(simplex *best, vertex a, vertex b, vertex c) {
    skirl_vec3 to_b = skl_sub(b.at, a.at);
    skirl_vec3 to_c = skl_sub(c.at, a.at);
    skirl_vec3 normal = skl_cross(to_b, to_c);
    float area = skl_dot(normal, normal);
    float of_b = skl_dot(normal, skl_cross(to_c, a.at));
    float of_c = skl_dot(normal, skl_cross(a.at, to_b));
    if (of_b > 0 && of_c > 0 && of_b + of_c < area &&
        area > 1.0e-8F * skl_dot(to_b, to_b) * skl_dot(to_c, to_c)) {
        /* Along the normal, which is far more precise than a sum of the corners. */
        vertex nearest = blend(a, blend(b, c, of_c / (of_b + of_c)), (of_b + of_c) / area);
        nearest.at = skl_scale(normal, skl_dot(normal, a.at) / area);
        float square = skl_dot(nearest.at, nearest.at);
        *best = square < best->square ? (simplex){{a, b, c}, 3, nearest, square} : *best;
    }
}

/* Only what has the new vertex can be nearer. */
static simplex grow(const simplex *old, vertex added) {
    simplex best = {{added}, 1, added, skl_dot(added.at, added.at)};
    for (uint32_t i = 0; i < old->count; i++) {
        try_edge(&best, added, old->corners[i]);
        if (old->count == 3 || i == 1) {
            try_triangle(&best, added, old->corners[i], old->corners[(i + 1) % old->count]);
        }
    }
    return best;
}

/* The first core is moved by `shift`, and drawn out along `sweep`. If they overlap, the separation
 * is the greatest that the walk came upon, and below 0. */
static skl_closest walk(const skl_core *core, const skl_core *other, skirl_vec3 shift,
                        skirl_vec3 sweep, skirl_vec3 normal, float enough) {
    skl_closest found = {normal, -INFINITY};
    simplex held = {.square = INFINITY};
    for (uint32_t step = 0; step < SKL_CLOSEST_STEPS; step++) {
        skirl_vec3 point = skl_add(skl_core_support(core, skl_scale(normal, -1)), shift);
        point = skl_dot(sweep, normal) < 0 ? skl_add(point, sweep) : point;
        skirl_vec3 on_other = skl_core_support(other, normal);
        vertex added = {skl_sub(point, on_other), on_other};
        float separation = skl_dot(normal, added.at);
        if (separation >= found.separation) {
            found.normal = normal;
            found.separation = separation;
        }
        if (separation > enough || separation > (1 - SKL_CLOSEST_ERROR) * sqrtf(held.square)) {
            break;
        }
        simplex grown = grow(&held, added);
        if (grown.square >= held.square) {
            break;
        }
        held = grown;
        normal = skl_normalize(held.nearest.at, normal);
    }
    found.other_point = held.nearest.on_other;
    found.point = skl_sub(skl_add(held.nearest.on_other, held.nearest.at), shift);
    return found;
}

/* Of a box or a drum, the three axes. */
static skirl_vec3 face_normal(const skl_core *core, uint32_t face, skirl_vec3 toward) {
    if (core->kind == SKL_CORE_HULL) {
        return skl_rotate(core->rotation, skl_row_vector(core->rows[face]));
    }
    skirl_vec3 axis = skl_rotate(core->rotation, (skirl_vec3){face == 0, face == 1, face == 2});
    return skl_scale(axis, skl_dot(axis, toward) < 0 ? -1 : 1);
}

/* For cores that overlap: the face's normal that parts them soonest, if it beats the best yet. */
static void try_faces(const skl_core *core, const skl_core *other, skirl_vec3 guess,
                      skl_closest *best) {
    skirl_vec3 apart = skl_add_scaled(skl_sub(core->centre, other->centre), guess,
                                      SKL_LEAST_CORE * core->rounding);
    uint32_t own_faces = core->kind == SKL_CORE_HULL ? core->plane_count : 3;
    uint32_t faces = own_faces + (other->kind == SKL_CORE_HULL ? other->plane_count : 3);
    for (uint32_t i = 0; i < faces; i++) {
        skirl_vec3 normal = i < own_faces
                                ? skl_scale(face_normal(core, i, skl_scale(apart, -1)), -1)
                                : face_normal(other, i - own_faces, apart);
        float separation =
            skl_dot(normal, apart) < 0 ? -INFINITY : skl_separation(core, other, normal);
        if (separation > best->separation) {
            *best = (skl_closest){normal, separation};
        }
    }
}

skl_closest skl_find_closest(const skl_core *core, const skl_core *other, skirl_vec3 travel,
                             skirl_vec3 guess, float enough, skirl_vec3 *lead) {
    float rounding = core->rounding + other->rounding;
    bool is_fast = skl_length(travel) > 0.25F * rounding;
    *lead = SKL_ZERO;
    if (is_fast) {
        /* What only flies past is parted from the other by a plane that it never reaches. */
        skl_closest past = walk(core, other, SKL_ZERO, travel, guess, enough);
        if (past.separation > 0.9F * rounding) {
            past.separation -= skl_min(skl_dot(past.normal, travel), 0);
            past.point = skl_core_support(core, skl_scale(past.normal, -1));
            past.other_point = skl_add_scaled(past.point, past.normal, -past.separation);
            return past;
        }
    }
    skl_closest found = walk(core, other, SKL_ZERO, SKL_ZERO, guess, is_fast ? INFINITY : enough);
    float share = 0;
    for (uint32_t i = 0; is_fast && i < ADVANCES; i++) {
        float closing = -skl_dot(found.normal, travel);
        float gap = found.separation - rounding;
        if (gap < 0.1F * rounding || gap > closing * (1 - share)) {
            break;
        }
        share += gap / closing;
        *lead = skl_scale(travel, share);
        found = walk(core, other, *lead, SKL_ZERO, found.normal, INFINITY);
    }
    skirl_vec3 shift = *lead;
    if (share == 0 && found.separation < 0.1F * rounding) {
        try_faces(core, other, guess, &found);
        shift = skl_scale(found.normal, rounding - found.separation);
        found = walk(core, other, shift, SKL_ZERO, found.normal, INFINITY);
    }
    /* Beside a curve the walk's bound is slow to close, but its points are nearly right. */
    bool has_points = found.separation > 0 && found.separation <= enough;
    found.separation = has_points ? skl_dot(found.normal, skl_sub(found.point, found.other_point))
                                  : found.separation - skl_dot(found.normal, shift);
    return found;
}

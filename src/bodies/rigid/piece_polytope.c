/* Each face is its own polygon, and shares no corner with the next. So a cut has no topology to get
 * wrong, however thin a sliver it leaves. */
#include "bodies/rigid/piece_polytope.h"

#include "bodies/place.h"

#include <float.h>

#define LEAST_CUT 2.0e-6F /* As a share of the reach. */
#define JACOBI_SWEEPS 8U

static void clip(skl_polygon *face, skirl_vec3 normal, float distance) {
    skirl_vec3 kept[SKL_POLYGON_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < face->count && count + 2 <= SKL_POLYGON_CORNERS; i++) {
        skirl_vec3 from = face->corners[i];
        skirl_vec3 to = face->corners[(i + 1) % face->count];
        float from_gap = skl_dot(normal, from) - distance;
        float to_gap = skl_dot(normal, to) - distance;
        if (from_gap <= 0) {
            kept[count++] = from;
        }
        if ((from_gap < 0 && to_gap > 0) || (from_gap > 0 && to_gap < 0)) {
            kept[count++] = skl_mix3(from, to, from_gap / (from_gap - to_gap));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        face->corners[i] = kept[i];
    }
    face->count = count;
}

static void add_face(skl_polytope *solid, skirl_vec3 normal, float distance, bool is_inner) {
    skirl_vec3 aside = fabsf(normal.y) < 0.7F ? SKL_UP : (skirl_vec3){1, 0, 0};
    skirl_vec3 u = skl_scale(skl_normalize(skl_cross(aside, normal), aside), 2 * solid->reach);
    skirl_vec3 v = skl_cross(normal, u);
    skirl_vec3 foot = skl_scale(normal, distance);
    skl_polygon face = {normal,
                        distance,
                        is_inner,
                        4,
                        {skl_add(foot, u), skl_add(foot, v), skl_sub(foot, u), skl_sub(foot, v)}};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < solid->count; i++) {
        skl_polygon *old = &solid->faces[i];
        clip(&face, old->normal, old->distance);
        clip(old, normal, distance);
        if (old->count >= 3 && kept++ != i) {
            solid->faces[kept - 1] = *old;
        }
    }
    solid->faces[kept] = face;
    solid->count = kept + (face.count >= 3);
}

void skl_polytope_box(skl_polytope *solid, skl_box box) {
    static const skirl_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    solid->reach = skl_length(box.min) + skl_length(box.max);
    solid->count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        add_face(solid, axes[i], skl_dot(axes[i], box.max), false);
        add_face(solid, skl_scale(axes[i], -1), -skl_dot(axes[i], box.min), false);
    }
}

void skl_polytope_copy(skl_polytope *copy, const skl_polytope *solid) {
    copy->reach = solid->reach;
    copy->count = solid->count;
    for (uint32_t i = 0; i < solid->count; i++) {
        copy->faces[i] = solid->faces[i];
    }
}

static float extent_along(const skl_polytope *solid, skirl_vec3 direction) {
    float extent = -FLT_MAX;
    for (const skl_polygon *face = solid->faces; face < solid->faces + solid->count; face++) {
        for (uint32_t i = 0; i < face->count; i++) {
            extent = skl_max(extent, skl_dot(direction, face->corners[i]));
        }
    }
    return extent;
}

void skl_polytope_cut(skl_polytope *solid, skirl_vec3 normal, float distance, bool is_inner) {
    float length = skl_length(normal);
    if (length > 0 && solid->count < SKL_POLYTOPE_FACES) {
        normal = skl_scale(normal, 1 / length);
        if (extent_along(solid, normal) > distance / length + LEAST_CUT * solid->reach) {
            add_face(solid, normal, distance / length, is_inner);
        }
    }
}

void skl_polytope_reframe(skl_polytope *solid, const skl_bulk *bulk) {
    skirl_quat back = skl_quat_inverse(bulk->axes);
    for (skl_polygon *face = solid->faces; face < solid->faces + solid->count; face++) {
        face->distance -= skl_dot(face->normal, bulk->centre);
        face->normal = skl_rotate(back, face->normal);
        for (uint32_t i = 0; i < face->count; i++) {
            face->corners[i] = skl_rotate(back, skl_sub(face->corners[i], bulk->centre));
        }
    }
    solid->reach = skl_polytope_radius(solid, SKL_ZERO);
}

float skl_polytope_depth(const skl_polytope *solid, skirl_vec3 point) {
    float depth = solid->reach;
    for (const skl_polygon *face = solid->faces; face < solid->faces + solid->count; face++) {
        depth = skl_min(depth, face->distance - skl_dot(face->normal, point));
    }
    return depth;
}

float skl_polytope_radius(const skl_polytope *solid, skirl_vec3 point) {
    float radius = 0;
    for (const skl_polygon *face = solid->faces; face < solid->faces + solid->count; face++) {
        for (uint32_t i = 0; i < face->count; i++) {
            radius = skl_max(radius, skl_length(skl_sub(face->corners[i], point)));
        }
    }
    return radius;
}

skl_box skl_polytope_bounds(const skl_polytope *solid) {
    skl_box bounds = {solid->faces[0].corners[0], solid->faces[0].corners[0]};
    for (const skl_polygon *face = solid->faces; face < solid->faces + solid->count; face++) {
        for (uint32_t i = 0; i < face->count; i++) {
            bounds = skl_box_union(bounds, (skl_box){face->corners[i], face->corners[i]});
        }
    }
    return bounds;
}

/* Integrals over a solid: of 1, of each coordinate, and of each product of two. */
typedef struct integrals {
    double volume, first[3], second[3][3];
} integrals;

/* The fourth corner is the origin. */
static void add_tetrahedron(integrals *sums, skirl_vec3 a, skirl_vec3 b, skirl_vec3 c) {
    double volume = skl_dot(a, skl_cross(skl_sub(b, a), skl_sub(c, a))) / 6.0;
    skirl_vec3 sum = skl_add(a, skl_add(b, c));
    const double terms[4][3] = {
        {a.x, a.y, a.z}, {b.x, b.y, b.z}, {c.x, c.y, c.z}, {sum.x, sum.y, sum.z}};
    sums->volume += volume;
    for (uint32_t i = 0; i < 3; i++) {
        sums->first[i] += volume * terms[3][i] / 4;
        for (uint32_t term = 0; term < 4; term++) {
            for (uint32_t j = 0; j < 3; j++) {
                sums->second[i][j] += volume * terms[term][i] * terms[term][j] / 20;
            }
        }
    }
}

/* Jacobi's method: turns about each axis in turn, until the matrix is diagonal. */
static skirl_quat diagonalise(double matrix[3][3]) {
    skirl_quat axes = SKL_NO_ROTATION;
    for (uint32_t step = 0; step < 3 * JACOBI_SWEEPS; step++) {
        uint32_t about = step % 3;
        uint32_t p = (about + 1) % 3;
        uint32_t q = (about + 2) % 3;
        double across = matrix[p][q];
        if (fabs(across) <= 1.0e-6 * (matrix[p][p] + matrix[q][q])) {
            continue;
        }
        double ratio = (matrix[p][p] - matrix[q][q]) / (2 * across);
        double tangent = (ratio < 0 ? -1 : 1) / (fabs(ratio) + sqrt(ratio * ratio + 1));
        double cosine = 1 / sqrt(tangent * tangent + 1);
        double sine = tangent * cosine;
        double with_p = matrix[about][p];
        double with_q = matrix[about][q];
        matrix[p][p] += tangent * across;
        matrix[q][q] -= tangent * across;
        matrix[p][q] = matrix[q][p] = 0;
        matrix[about][p] = matrix[p][about] = cosine * with_p + sine * with_q;
        matrix[about][q] = matrix[q][about] = cosine * with_q - sine * with_p;
        float half[3] = {0, 0, 0};
        half[about] = (float)(sine / (1 + cosine));
        axes = skl_quat_normalize(skl_quat_mul(axes, (skirl_quat){half[0], half[1], half[2], 1}));
    }
    return axes;
}

skl_bulk skl_polytope_bulk(const skl_polytope *solid) {
    skirl_vec3 origin = solid->faces[0].corners[0];
    integrals sums = {0};
    for (const skl_polygon *face = solid->faces; face < solid->faces + solid->count; face++) {
        for (uint32_t i = 2; i < face->count; i++) {
            add_tetrahedron(&sums, skl_sub(face->corners[0], origin),
                            skl_sub(face->corners[i - 1], origin),
                            skl_sub(face->corners[i], origin));
        }
    }
    double mean[3];
    for (uint32_t i = 0; i < 3; i++) {
        mean[i] = sums.first[i] / sums.volume;
    }
    for (uint32_t i = 0; i < 9; i++) {
        double *moment = &sums.second[i / 3][i % 3];
        *moment = *moment / sums.volume - mean[i / 3] * mean[i % 3];
    }
    skirl_quat axes = diagonalise(sums.second);
    return (skl_bulk){
        (float)sums.volume,
        skl_add(origin, skl_point_to_vec3((skl_point){mean[0], mean[1], mean[2]})), axes,
        skl_point_to_vec3((skl_point){sums.second[0][0], sums.second[1][1], sums.second[2][2]})};
}

/* Every form is symmetric about x and z, and all but the cone about y. Each is cut by its box,
 * which gives cylinders and cones their flat ends, and keeps sharp forms from reaching far past
 * their corners when a radius is added. */
#include "fields/surface.h"

#include "base/alloc.h"

/* Metres. A solid that a scale has flattened keeps this much, so that it can be divided by. */
#define LEAST_HALF_SIZE 1.0e-5F

skl_form skl_form_of(skirl_primitive shape, skirl_vec3 size) {
    skirl_vec3 half = {skl_max(fabsf(size.x) / 2, LEAST_HALF_SIZE),
                       skl_max(fabsf(size.y) / 2, LEAST_HALF_SIZE),
                       skl_max(fabsf(size.z) / 2, LEAST_HALF_SIZE)};
    const skl_form forms[] = {
        [SKIRL_PRIMITIVE_BOX] = {SKL_FORM_BOX, half, 0},
        [SKIRL_PRIMITIVE_SPHERE] = {SKL_FORM_ROUND, half, 0},
        [SKIRL_PRIMITIVE_CYLINDER] = {SKL_FORM_ROUND, half, half.y},
        [SKIRL_PRIMITIVE_CONE] = {SKL_FORM_CONE, half, 0},
        [SKIRL_PRIMITIVE_CAPSULE] = {SKL_FORM_ROUND, half,
                                     skl_max(half.y - skl_min(half.x, half.z), 0)},
        [SKIRL_PRIMITIVE_TORUS] = {SKL_FORM_TORUS, {half.x, half.y * SKL_TORUS_TUBE, half.z}, 0},
        [SKIRL_PRIMITIVE_PLANE] = {SKL_FORM_BOX, {half.x, 0, half.z}, 0},
        [SKIRL_PRIMITIVE_OCTAHEDRON] = {SKL_FORM_OCTAHEDRON, half, 0},
        [SKIRL_PRIMITIVE_ICOSAHEDRON] = {SKL_FORM_ICOSAHEDRON, half, 0},
    };
    return forms[shape];
}

static skirl_vec3 divide(skirl_vec3 a, skirl_vec3 b) {
    return (skirl_vec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

/* A point exactly on a plane counts as above it. */
static skirl_vec3 sides_of(skirl_vec3 p) {
    return (skirl_vec3){p.x < 0 ? -1.0F : 1.0F, p.y < 0 ? -1.0F : 1.0F, p.z < 0 ? -1.0F : 1.0F};
}

static skl_surface grown(skl_surface surface, float radius) {
    surface.gap -= radius;
    return surface;
}

skl_surface skl_box_surface(skirl_vec3 half_size, skirl_vec3 p) {
    skirl_vec3 sides = sides_of(p);
    skirl_vec3 past = skl_sub(skl_mul(p, sides), half_size);
    skirl_vec3 outside = {skl_max(past.x, 0), skl_max(past.y, 0), skl_max(past.z, 0)};
    float distance = skl_length(outside);
    if (distance > SKL_SWEEP_TINY) {
        return (skl_surface){skl_scale(skl_mul(outside, sides), 1 / distance), distance, 0};
    }
    skl_surface face = {{0, sides.y, 0}, past.y, 0};
    face = skl_further(face, (skl_surface){{sides.x, 0, 0}, past.x, 0});
    return skl_further(face, (skl_surface){{0, 0, sides.z}, past.z, 0});
}

static skl_surface round_surface(const skl_form *form, skirl_vec3 p, float radius) {
    skirl_vec3 half_size = form->half_size;
    float cap = half_size.y - form->straight;
    skirl_vec3 radii = {half_size.x + radius, cap + radius, half_size.z + radius};
    p.y -= skl_clamp(p.y, -form->straight, form->straight);
    if (cap <= 0) {
        p.y = 0;
        radii.y = 1;
    }
    skirl_vec3 unit = divide(p, radii);
    skirl_vec3 outward = skl_normalize(unit, (skirl_vec3){1, 0, 0});
    return skl_tangent_plane(skl_length(unit) - 1, divide(outward, radii));
}

static skl_surface cone_surface(skirl_vec3 half_size, skirl_vec3 p) {
    skirl_vec3 unit = divide(p, half_size);
    skirl_vec3 across = {unit.x, 0, unit.z};
    skirl_vec3 outward = skl_normalize(across, (skirl_vec3){0, 0, 0});
    outward.y = 0.5F;
    return skl_tangent_plane(skl_length(across) + (unit.y - 1) * 0.5F, divide(outward, half_size));
}

/* The function is the squared distance to the ring, less the tube's squared radius. Its one concave
 * term, -2 ring |p.xz|, is bounded by the parabola that touches it here. */
static skl_surface torus_surface(skirl_vec3 half_size, skirl_vec3 p, float radius,
                                 skirl_vec3 path) {
    const float nearest_axis = 1.0e-6F;
    float tube = SKL_TORUS_TUBE + radius / skl_max(half_size.x, half_size.z);
    skirl_vec3 scale = {half_size.x, (half_size.y + radius) / tube, half_size.z};
    skirl_vec3 unit = divide(p, scale);
    float from_axis = skl_max(sqrtf(unit.x * unit.x + unit.z * unit.z), nearest_axis);
    float inward = 1 - SKL_TORUS_RING / from_axis;
    skirl_vec3 curvature = {inward, 1, inward};
    float from_ring = from_axis - SKL_TORUS_RING;
    float value = from_ring * from_ring + unit.y * unit.y - tube * tube;

    skirl_vec3 gradient = skl_scale(divide(skl_mul(unit, curvature), scale), 2);
    skirl_vec3 unit_path = divide(path, scale);
    float bend = skl_max(-skl_dot(skl_mul(unit_path, curvature), unit_path), 0);
    skl_surface surface = skl_tangent_plane(value, gradient);
    surface.bend = bend / skl_max(skl_length(gradient), SKL_SWEEP_TINY);
    return surface;
}

/* `normal` and `distance` are those of a face of the unit form, in its positive octant. */
static skl_surface face_surface(skirl_vec3 half_size, skirl_vec3 p, skirl_vec3 normal,
                                float distance) {
    skirl_vec3 gradient = divide(skl_mul(normal, sides_of(p)), half_size);
    return skl_tangent_plane(skl_dot(gradient, p) - distance, gradient);
}

static skl_surface icosahedron_surface(skirl_vec3 half_size, skirl_vec3 p) {
    static const skirl_vec3 normals[] = {
        {SKL_ICOSAHEDRON_DIAGONAL, SKL_ICOSAHEDRON_DIAGONAL, SKL_ICOSAHEDRON_DIAGONAL},
        {0, SKL_ICOSAHEDRON_LONG, SKL_ICOSAHEDRON_SHORT},
        {SKL_ICOSAHEDRON_SHORT, 0, SKL_ICOSAHEDRON_LONG},
        {SKL_ICOSAHEDRON_LONG, SKL_ICOSAHEDRON_SHORT, 0},
    };
    skl_surface surface = face_surface(half_size, p, normals[0], SKL_ICOSAHEDRON_INRADIUS);
    for (size_t i = 1; i < SKL_COUNT(normals); i++) {
        skl_surface face = face_surface(half_size, p, normals[i], SKL_ICOSAHEDRON_INRADIUS);
        surface = skl_further(surface, face);
    }
    return surface;
}

skl_surface skl_surface_near(const skl_form *form, skirl_vec3 centre, float radius,
                             skirl_vec3 path) {
    skirl_vec3 half_size = form->half_size;
    skl_surface box = grown(skl_box_surface(half_size, centre), radius);
    switch (form->kind) {
    case SKL_FORM_ROUND:
        return skl_further(box, round_surface(form, centre, radius));
    case SKL_FORM_CONE:
        return skl_further(box, grown(cone_surface(half_size, centre), radius));
    case SKL_FORM_TORUS:
        return skl_further(box, torus_surface(half_size, centre, radius, path));
    case SKL_FORM_OCTAHEDRON:
        return skl_further(
            box, grown(face_surface(half_size, centre, (skirl_vec3){1, 1, 1}, 1), radius));
    case SKL_FORM_ICOSAHEDRON:
        return skl_further(box, grown(icosahedron_surface(half_size, centre), radius));
    default:
        return box;
    }
}

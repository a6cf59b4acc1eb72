/* Even meshes over primitives: a cube's six grids, moved out onto the surface. */
#include "base/maths.h"
#include "bodies/flexible/web.h"
#include "bodies/place.h"

#define HALVINGS 24
#define TORUS_ROUNDS 4U /* Its ring has so many times the resolution. */

/* Where the line from the centre along `way` leaves a convex form. */
static skirl_vec3 surface_toward(const skl_form *form, skirl_vec3 way) {
    float inside = 0;
    float outside = 1;
    for (int i = 0; i < HALVINGS && form->kind != SKL_FORM_BOX; i++) {
        float middle = (inside + outside) / 2;
        bool is_in = skl_surface_near(form, skl_scale(way, middle), 0, SKL_ZERO).gap < 0;
        *(is_in ? &inside : &outside) = middle;
    }
    return skl_scale(way, outside);
}

/* A cylinder or a cone takes the cube's squares about y as circles, so that its rims are edges of
 * the mesh. The cube's top is the first third of a cone. */
static skirl_vec3 turned_point(bool is_cone, skirl_vec3 on_cube) {
    float ring = skl_max(fabsf(on_cube.x), fabsf(on_cube.z));
    float radius = is_cone ? ring * (2 - on_cube.y) / 3 : ring;
    skirl_vec3 point =
        skl_scale(skl_normalize((skirl_vec3){on_cube.x, 0, on_cube.z}, SKL_ZERO), radius);
    point.y = is_cone && on_cube.y > -1 ? 1 - 2 * radius : on_cube.y;
    return point;
}

static bool is_turned(skirl_primitive shape) {
    return shape == SKIRL_PRIMITIVE_CYLINDER || shape == SKIRL_PRIMITIVE_CONE;
}

/* From a step along a side to -1..1. Round forms get more vertices where a cube's face is nearest.
 */
static float across_side(skirl_primitive shape, uint32_t step, uint32_t steps) {
    float even = (2 * (float)step - (float)steps) / (float)steps;
    return shape == SKIRL_PRIMITIVE_BOX || is_turned(shape) ? even
                                                            : even * (0.75F + 0.25F * even * even);
}

static void join_sheet(skl_triangle *triangles, uint32_t first, uint32_t columns, uint32_t rows) {
    for (uint32_t row = 0; row + 1 < rows; row++) {
        for (uint32_t column = 0; column + 1 < columns; column++) {
            uint32_t own = first + row * columns + column;
            uint32_t above = own + columns;
            bool leans = (2 * row + 1 < rows) == (2 * column + 1 < columns);
            *triangles++ = (skl_triangle){{own, own + 1, leans ? above + 1 : above}};
            *triangles++ = (skl_triangle){{leans ? own : own + 1, above + 1, above}};
        }
    }
}

static void lay_side(skirl_primitive shape, const skl_form *form, uint32_t side, uint32_t across,
                     skl_mesh *mesh) {
    uint32_t first = side * across * across;
    bool is_far = side >= 3;
    for (uint32_t i = 0; across > 1 && i < across * across; i++) {
        uint32_t column = i % across;
        uint32_t row = i / across;
        float parts[3];
        parts[side % 3] = is_far ? -1 : 1;
        parts[(side + 1 + is_far) % 3] = across_side(shape, column, across - 1);
        parts[(side + 2 - is_far) % 3] = across_side(shape, row, across - 1);
        skirl_vec3 way = {parts[0], parts[1], parts[2]};
        way = skl_mul(is_turned(shape) ? turned_point(form->kind == SKL_FORM_CONE, way) : way,
                      form->half_size);
        mesh->vertices[first + i] = (skl_mesh_vertex){
            is_turned(shape) ? way : surface_toward(form, way),
            {(float)column / (float)(across - 1), (float)row / (float)(across - 1)}};
    }
    join_sheet(mesh->triangles + 2 * side * (across - 1) * (across - 1), first, across, across);
}

static void lay_torus(skirl_vec3 half, uint32_t round, uint32_t tube, skl_mesh *mesh) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t column = i % (round + 1);
        uint32_t row = i / (round + 1);
        skl_vec2 ring = skl_circle((float)(column % round) / (float)round);
        skl_vec2 section = skl_circle((float)(row % tube) / (float)tube);
        float reach = SKL_TORUS_RING + SKL_TORUS_TUBE * section.x;
        mesh->vertices[i] = (skl_mesh_vertex){
            skl_mul((skirl_vec3){reach * ring.x, section.y, reach * ring.y}, half),
            {(float)column / (float)round, (float)row / (float)tube}};
    }
    join_sheet(mesh->triangles, 0, round + 1, tube + 1);
}

skirl_result skl_make_shell(skirl_primitive shape, skirl_vec3 size, uint32_t resolution,
                            skl_mesh *mesh, skirl_error *error) {
    skl_form form = skl_form_of(shape, size);
    bool is_torus = shape == SKIRL_PRIMITIVE_TORUS;
    uint32_t sheets = is_torus ? 1 : 6;
    uint32_t columns = is_torus ? TORUS_ROUNDS * resolution + 1 : resolution;
    uint32_t rows = resolution + is_torus;
    if (!skl_mesh_reserve(mesh, sheets * columns * rows, 2 * sheets * (columns - 1) * (rows - 1))) {
        return SKL_OUT_OF_MEMORY(error, "a soft body");
    }
    if (is_torus) {
        lay_torus(form.half_size, columns - 1, resolution, mesh);
    }
    for (uint32_t side = 0; !is_torus && side < sheets; side++) {
        lay_side(shape, &form, side, resolution, mesh);
    }
    return skl_mesh_weld(mesh, "scale", error);
}

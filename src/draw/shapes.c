#include "draw/shapes.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/mesh.h"
#include "draw/strips.h"

#define GOLDEN_RATIO 1.618034F
#define BINDING_VERTICES 16 /* A binding starts at a multiple of 256 bytes. */
#define OUTLINE_ERROR_PIXELS 0.3F
#define BEVEL_SHARE 0.12F /* Of a box's shortest side. */
#define WIDEST_BEVEL_METRES 0.03F

static const uint32_t primitive_sides[SKL_SHAPE_DETAILS] = {8, 12, 16, 24, 40, SKL_MOST_SIDES};
static const uint32_t model_sides[SKL_SHAPE_DETAILS] = {3, 4, 6, 8, 12, 20};

static void add_vertex(skl_strip_builder *mesh, skl_shape_vertex vertex) {
    if (mesh->vertices) {
        vertex.position = skl_add(skl_rotate(mesh->rotation, vertex.position), mesh->offset);
        vertex.normal = skl_rotate(mesh->rotation, vertex.normal);
        vertex.face = mesh->face;
        vertex.part = mesh->part;
        mesh->vertices[mesh->count] = vertex;
    }
    mesh->count++;
}

/* Repeated ends join it to its neighbours with empty triangles. */
void skl_add_strip(skl_strip_builder *mesh, const skl_shape_vertex *strip, uint32_t count) {
    add_vertex(mesh, strip[0]);
    for (uint32_t i = 0; i < count; i++) {
        add_vertex(mesh, strip[i]);
    }
    add_vertex(mesh, strip[count - 1]);
}

static skl_shape_vertex turned(skl_outline_point point, uint32_t side, uint32_t sides) {
    float angle = 2 * (float)SKL_PI * (float)(side % sides) / (float)sides;
    float x = cosf(angle);
    float z = sinf(angle);
    return (skl_shape_vertex){
        .position = {point.radius * x, point.y, point.radius * z},
        .cap = point.cap,
        .normal = {point.normal_out * x, point.normal_y, point.normal_out * z},
        .uv = {(float)side / (float)sides, 0.5F - point.y}};
}

void skl_add_band(skl_strip_builder *mesh, skl_outline_point upper, skl_outline_point lower,
                  uint32_t sides) {
    skl_shape_vertex strip[2 * (SKL_MOST_SIDES + 1)];
    if (!mesh->vertices) {
        mesh->count += 2 * (sides + 1) + 2;
        return;
    }
    uint32_t count = 0;
    for (uint32_t side = 0; side <= sides; side++) {
        strip[count++] = turned(upper, side, sides);
        strip[count++] = turned(lower, side, sides);
    }
    skl_add_strip(mesh, strip, count);
}

/* Part of a circle in the outline, between two places counted in `sides`ths from its top. */
typedef struct arc {
    uint32_t first, last;
    float radius, offset, cap;
} arc;

static skl_outline_point on_arc(arc curve, uint32_t step, uint32_t sides) {
    float angle = 2 * (float)SKL_PI * (float)(step % sides) / (float)sides;
    return (skl_outline_point){curve.offset + curve.radius * sinf(angle),
                               curve.radius * cosf(angle), sinf(angle), cosf(angle), curve.cap};
}

static void add_arc(skl_strip_builder *mesh, arc curve, uint32_t sides) {
    for (uint32_t step = curve.first; step < curve.last; step++) {
        skl_add_band(mesh, on_arc(curve, step, sides), on_arc(curve, step + 1, sides), sides);
    }
}

static void add_sphere(skl_strip_builder *mesh, uint32_t sides) {
    add_arc(mesh, (arc){0, sides / 2, 0.5F, 0, 0}, sides);
}

static void add_capsule(skl_strip_builder *mesh, uint32_t sides) {
    arc top = {0, sides / 4, 0.5F, 0, 1};
    arc bottom = {sides / 4, sides / 2, 0.5F, 0, -1};
    add_arc(mesh, top, sides);
    skl_add_band(mesh, on_arc(top, top.last, sides), on_arc(bottom, bottom.first, sides), sides);
    add_arc(mesh, bottom, sides);
}

static void add_torus(skl_strip_builder *mesh, uint32_t sides) {
    add_arc(mesh, (arc){0, sides, 0.125F, 0.375F, 0}, sides);
}

static void add_base(skl_strip_builder *mesh, uint32_t sides) {
    mesh->face++;
    skl_add_band(mesh, (skl_outline_point){0.5F, -0.5F, 0, -1},
                 (skl_outline_point){0, -0.5F, 0, -1}, sides);
}

static void add_cylinder(skl_strip_builder *mesh, uint32_t sides) {
    skl_add_band(mesh, (skl_outline_point){0, 0.5F, 0, 1}, (skl_outline_point){0.5F, 0.5F, 0, 1},
                 sides);
    mesh->face++;
    skl_add_band(mesh, (skl_outline_point){0.5F, 0.5F, 1, 0},
                 (skl_outline_point){0.5F, -0.5F, 1, 0}, sides);
    add_base(mesh, sides);
}

/* In several bands, as one band's normals would crease toward the tip. */
static void add_cone(skl_strip_builder *mesh, uint32_t sides) {
    static const float depths[] = {0, 0.1F, 0.4F, 1};
    for (size_t i = 1; i < SKL_COUNT(depths); i++) {
        skl_add_band(mesh, (skl_outline_point){0.5F * depths[i - 1], 0.5F - depths[i - 1], 2, 1},
                     (skl_outline_point){0.5F * depths[i], 0.5F - depths[i], 2, 1}, sides);
    }
    add_base(mesh, sides);
}

static void add_square(skl_strip_builder *mesh, skirl_vec3 normal, float offset) {
    skirl_vec3 across = {normal.y, normal.z, normal.x};
    skirl_vec3 along = skl_cross(across, normal);
    skl_shape_vertex strip[4];
    for (uint32_t i = 0; i < 4; i++) {
        skirl_vec3 corner = skl_add_scaled(skl_scale(normal, offset), across, i & 1 ? 0.5F : -0.5F);
        strip[i] =
            (skl_shape_vertex){.position = skl_add_scaled(corner, along, i & 2 ? 0.5F : -0.5F),
                               .normal = normal,
                               .uv = {i & 1 ? 1 : 0, i & 2 ? 1 : 0}};
    }
    mesh->face++;
    skl_add_strip(mesh, strip, 4);
}

static const skirl_vec3 axes[] = {{0, 1, 0},  {0, -1, 0}, {1, 0, 0},
                                  {-1, 0, 0}, {0, 0, 1},  {0, 0, -1}};

static void add_box(skl_strip_builder *mesh, uint32_t sides) {
    (void)sides;
    for (size_t i = 0; i < SKL_COUNT(axes); i++) {
        add_square(mesh, axes[i], 0.5F);
    }
}

static void add_plane(skl_strip_builder *mesh, uint32_t sides) {
    (void)sides;
    add_square(mesh, axes[0], 0);
    add_square(mesh, axes[1], 0);
}

/* Three corners of a regular solid make a face if each is a neighbour of the others. */
static void add_if_face(skl_strip_builder *mesh, skirl_vec3 a, skirl_vec3 b, skirl_vec3 c) {
    if (skl_min(skl_dot(a, b), skl_min(skl_dot(b, c), skl_dot(c, a))) < -0.1F) {
        return;
    }
    skirl_vec3 normal = skl_normalize(skl_add(a, skl_add(b, c)), a);
    bool is_clockwise = skl_dot(skl_cross(a, b), c) < 0;
    skirl_vec3 corners[4] = {is_clockwise ? a : b, is_clockwise ? b : a, c, c};
    skl_shape_vertex strip[4];
    for (uint32_t i = 0; i < 4; i++) {
        strip[i] = (skl_shape_vertex){.position = skl_scale(corners[i], 0.5F), .normal = normal};
    }
    mesh->face++;
    skl_add_strip(mesh, strip, 4);
}

static void add_solid(skl_strip_builder *mesh, const skirl_vec3 *corners, size_t count) {
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < a; b++) {
            for (size_t c = 0; c < b; c++) {
                add_if_face(mesh, corners[a], corners[b], corners[c]);
            }
        }
    }
}

static void add_octahedron(skl_strip_builder *mesh, uint32_t sides) {
    (void)sides;
    add_solid(mesh, axes, SKL_COUNT(axes));
}

static void add_icosahedron(skl_strip_builder *mesh, uint32_t sides) {
    (void)sides;
    skirl_vec3 corners[12];
    for (uint32_t i = 0; i < 12; i++) {
        float parts[3] = {0, i & 1 ? 1.0F : -1.0F, i & 2 ? GOLDEN_RATIO : -GOLDEN_RATIO};
        uint32_t shift = i / 4;
        skirl_vec3 corner = {parts[shift], parts[(shift + 1) % 3], parts[(shift + 2) % 3]};
        corners[i] = skl_normalize(corner, corner);
    }
    add_solid(mesh, corners, SKL_COUNT(corners));
}

static const struct {
    void (*add)(skl_strip_builder *mesh, uint32_t sides);
    uint32_t details;
} recipes[SKL_SHAPES] = {
    [SKIRL_PRIMITIVE_BOX] = {add_box, 1},
    [SKIRL_PRIMITIVE_SPHERE] = {add_sphere, SKL_SHAPE_DETAILS},
    [SKIRL_PRIMITIVE_CYLINDER] = {add_cylinder, SKL_SHAPE_DETAILS},
    [SKIRL_PRIMITIVE_CONE] = {add_cone, SKL_SHAPE_DETAILS},
    [SKIRL_PRIMITIVE_CAPSULE] = {add_capsule, SKL_SHAPE_DETAILS},
    [SKIRL_PRIMITIVE_TORUS] = {add_torus, SKL_SHAPE_DETAILS},
    [SKIRL_PRIMITIVE_PLANE] = {add_plane, 1},
    [SKIRL_PRIMITIVE_OCTAHEDRON] = {add_octahedron, 1},
    [SKIRL_PRIMITIVE_ICOSAHEDRON] = {add_icosahedron, 1},
    [SKL_SHAPE_TUBE] = {skl_add_tube, SKL_SHAPE_DETAILS},
    [SKL_SHAPE_LINK] = {skl_add_link, SKL_SHAPE_DETAILS},
    [SKL_SHAPE_GRAIN] = {skl_add_grain, SKL_SHAPE_DETAILS},
    [SKL_SHAPE_WALKER] = {skl_add_walker, SKL_SHAPE_DETAILS},
    [SKL_SHAPE_BIRD] = {skl_add_bird, SKL_SHAPE_DETAILS},
};

/* An image goes once round a round shape, with its top at the top, and lies flat on a flat face. */
static skl_vec2 primitive_uv(uint32_t shape, const skl_shape_vertex *vertex) {
    skirl_vec3 at = vertex->position;
    skirl_vec3 normal = vertex->normal;
    skl_vec2 round = {1 - vertex->uv.x, vertex->uv.y};
    float latitude = acosf(skl_clamp(normal.y, -1, 1)) / (float)SKL_PI;
    switch (shape) {
    case SKIRL_PRIMITIVE_SPHERE:
    case SKIRL_PRIMITIVE_TORUS:
        return (skl_vec2){round.x, latitude};
    case SKIRL_PRIMITIVE_CAPSULE:
        return (skl_vec2){round.x, latitude / 2 + (vertex->cap < 0 ? 0.5F : 0)};
    case SKIRL_PRIMITIVE_CYLINDER:
    case SKIRL_PRIMITIVE_CONE:
        return normal.x == 0 && normal.z == 0 ? skl_box_uv(at, normal) : round;
    default:
        return skl_box_uv(at, normal);
    }
}

void skl_add_shape(skl_strip_builder *mesh, uint32_t shape, uint32_t sides) {
    uint32_t first = mesh->count;
    recipes[shape].add(mesh, sides);
    for (uint32_t i = first; mesh->vertices && shape < SKL_PRIMITIVES && i < mesh->count; i++) {
        mesh->vertices[i].uv = primitive_uv(shape, &mesh->vertices[i]);
    }
}

static uint32_t add_all(skl_shape_vertex *vertices, skl_shapes *shapes) {
    skl_strip_builder mesh = {vertices, 0};
    for (uint32_t shape = 0; shape < SKL_SHAPES; shape++) {
        for (uint32_t detail = 0; detail < recipes[shape].details; detail++) {
            uint32_t first = skl_divide_up(mesh.count, BINDING_VERTICES) * BINDING_VERTICES;
            mesh = (skl_strip_builder){vertices, first, .rotation = SKL_NO_ROTATION};
            skl_add_shape(&mesh, shape,
                          (shape < SKL_PRIMITIVES ? primitive_sides : model_sides)[detail]);
            shapes->strips[shape][detail] = (skl_strip){first, mesh.count - first};
        }
    }
    return mesh.count;
}

skirl_result skl_shapes_create(skl_gpu *gpu, const skirl_allocator *allocator, skirl_error *error,
                               skl_shapes *shapes) {
    uint32_t count = add_all(NULL, shapes);
    size_t bytes = count * sizeof(skl_shape_vertex);
    skl_shape_vertex *vertices = skl_alloc(allocator, count, sizeof *vertices);
    if (!vertices) {
        return SKL_OUT_OF_MEMORY(error, "the stock shapes");
    }
    add_all(vertices, shapes);
    skirl_result result =
        skl_gpu_buffer(gpu, "stock shapes", bytes,
                       WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst, &shapes->vertices);
    if (result == SKIRL_OK) {
        skl_gpu_fill_buffer(gpu, shapes->vertices, 0, vertices, bytes);
    }
    skl_free(allocator, vertices);
    return result;
}

uint32_t skl_shape_detail(skirl_primitive shape, float radius_pixels) {
    /* A side of a polygon of n falls short of its circle by radius * (pi / n)^2 / 2. */
    float sides = (float)SKL_PI * sqrtf(radius_pixels / (2 * OUTLINE_ERROR_PIXELS));
    uint32_t detail = 0;
    while (detail + 1 < recipes[shape].details && (float)primitive_sides[detail] < sides) {
        detail++;
    }
    return detail;
}

skl_shape_fit skl_fit_shape(skirl_primitive shape, skirl_vec3 size) {
    skl_shape_fit fit = {size};
    if (shape == SKIRL_PRIMITIVE_BOX) {
        fit.bevel = skl_min(BEVEL_SHARE * skl_least(size), WIDEST_BEVEL_METRES);
    } else if (shape == SKIRL_PRIMITIVE_CAPSULE) {
        fit.scale.y = skl_least(size);
        fit.cap_offset = (size.y - fit.scale.y) / 2;
    }
    return fit;
}

/* The primitives as triangles, at the sizes that skirl/base.h gives them. */
#include "mesh.h"

#define SIDES 32U
#define ICOSAHEDRON_CORNERS 12U
#define ICOSAHEDRON_VOLUME 2.5362F /* With its corners at a distance of 1. */

/* Part of the outline that is turned about Y: an arc, or with no bend a straight line. It runs
 * from the top down, and its angles are those of its normal, in half turns from straight up. */
typedef struct outline_part {
    float out, up;     /* The arc's centre, or the line's start. */
    float size;        /* The arc's radius, or the line's length. */
    float angle, bend; /* At its start, and what is added by its end. */
} outline_part;

static skirl_vec3 place(mesh_pose pose, skirl_vec3 point) {
    point = (skirl_vec3){point.x * pose.scale.x, point.y * pose.scale.y, point.z * pose.scale.z};
    return moved(pose.position, rotated(point, pose.rotation), 1);
}

static void add_row(triangle_mesh *mesh, mesh_pose pose, float out, float up, float angle) {
    skirl_vec3 scale = pose.scale;
    for (uint32_t side = 0; side <= SIDES; side++) {
        float turn = 2 * PI * (float)(side % SIDES) / SIDES;
        skirl_vec3 normal = {sinf(angle) * cosf(turn) * scale.y * scale.z,
                             cosf(angle) * scale.x * scale.z,
                             sinf(angle) * sinf(turn) * scale.x * scale.y};
        skirl_vec3 point = {out * cosf(turn), up, out * sinf(turn)};
        mesh_add_vertex(mesh,
                        (mesh_vertex){place(pose, point), unit(rotated(normal, pose.rotation)),
                                      1 - (float)side / SIDES, 0.5F - up});
    }
}

static void add_turned(triangle_mesh *mesh, mesh_pose pose, outline_part part) {
    const float axis_radius = 1.0e-5F;
    uint32_t steps = part.bend > 0 ? (uint32_t)(part.bend * SIDES / 2) : 1;
    for (uint32_t step = 0; step <= steps; step++) {
        float share = (float)step / (float)steps;
        float angle = PI * (part.angle + part.bend * share);
        float out = part.out + part.size * (part.bend > 0 ? sinf(angle) : share * cosf(angle));
        float up = part.up + part.size * (part.bend > 0 ? cosf(angle) : -share * sinf(angle));
        uint32_t row = mesh->vertex_count;
        add_row(mesh, pose, out > axis_radius ? out : 0, up, angle);
        if (step > 0) {
            mesh_join_rows(mesh, row - (SIDES + 1), row, SIDES);
        }
    }
}

/* Its caps stay round, so its height goes into its side and not into its scale. */
static void add_capsule(triangle_mesh *mesh, mesh_pose pose) {
    float diameter = fminf(pose.scale.y, fminf(pose.scale.x, pose.scale.z));
    float half = diameter > 0 ? (pose.scale.y / diameter - 1) / 2 : 0;
    pose.scale.y = diameter;
    add_turned(mesh, pose, (outline_part){0, half, 0.5F, 0, 0.5F});
    add_turned(mesh, pose, (outline_part){0.5F, half, 2 * half, 0.5F});
    add_turned(mesh, pose, (outline_part){0, -half, 0.5F, 0.5F, 0.5F});
}

/* A flat triangle or parallelogram. `uvs` has two for each corner. */
static void add_face(triangle_mesh *mesh, mesh_pose pose, const skirl_vec3 *corners,
                     const float *uvs, uint32_t count) {
    skirl_vec3 start = place(pose, corners[0]);
    skirl_vec3 normal = unit(
        cross(between(start, place(pose, corners[1])), between(start, place(pose, corners[2]))));
    uint32_t first = mesh->vertex_count;
    for (size_t i = 0; i < count; i++) {
        mesh_add_vertex(mesh,
                        (mesh_vertex){place(pose, corners[i]), normal, uvs[2 * i], uvs[2 * i + 1]});
    }
    for (uint32_t i = 2; i < count; i++) {
        mesh_add_triangle(mesh, (mesh_triangle){{first, first + i - 1, first + i}});
    }
}

static const float square_uvs[] = {0, 0, 0, 1, 1, 1, 1, 0};

static const skirl_vec3 axes[] = {{0, 1, 0},  {0, -1, 0}, {1, 0, 0},
                                  {-1, 0, 0}, {0, 0, 1},  {0, 0, -1}};

static void add_square(triangle_mesh *mesh, mesh_pose pose, skirl_vec3 normal, float height) {
    skirl_vec3 down = normal.y != 0 ? (skirl_vec3){0, 0, normal.y} : (skirl_vec3){0, -1, 0};
    skirl_vec3 right = cross(normal, down);
    skirl_vec3 corners[4];
    for (size_t i = 0; i < 4; i++) {
        corners[i] = moved(moved(times(normal, height), right, square_uvs[2 * i] - 0.5F), down,
                           square_uvs[2 * i + 1] - 0.5F);
    }
    add_face(mesh, pose, corners, square_uvs, 4);
}

static void list_icosahedron(skirl_vec3 *corners) {
    const float golden_ratio = 1.618034F;
    for (uint32_t i = 0; i < ICOSAHEDRON_CORNERS; i++) {
        float side = i & 1 ? 1 : -1;
        float end = i & 2 ? golden_ratio : -golden_ratio;
        const skirl_vec3 rectangles[] = {{0, side, end}, {side, end, 0}, {end, 0, side}};
        corners[i] = unit(rectangles[i / 4]);
    }
}

/* Finds the faces of an octahedron or an icosahedron, whose neighbouring corners are those at no
 * more than a right angle. Gives their number. */
static uint32_t list_faces(const skirl_vec3 *corners, uint32_t count, mesh_triangle *faces) {
    uint32_t found = 0;
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t pair = 0; pair < a * a; pair++) {
            uint32_t b = pair / a;
            uint32_t c = pair % a;
            if (dot(corners[a], corners[b]) >= 0 && dot(corners[b], corners[c]) >= 0 &&
                dot(corners[c], corners[a]) >= 0 &&
                dot(corners[a], cross(corners[b], corners[c])) > 0.5F) {
                faces[found++] = (mesh_triangle){{a, b, c}};
            }
        }
    }
    return found;
}

static void add_solid(triangle_mesh *mesh, mesh_pose pose, const skirl_vec3 *corners,
                      uint32_t count) {
    mesh_triangle faces[2 * ICOSAHEDRON_CORNERS];
    pose.scale = times(pose.scale, 0.5F);
    for (uint32_t i = list_faces(corners, count, faces); i-- > 0;) {
        const uint32_t *own = faces[i].corners;
        add_face(mesh, pose, (skirl_vec3[]){corners[own[0]], corners[own[1]], corners[own[2]]},
                 square_uvs, 3);
    }
}

void mesh_add_drop(triangle_mesh *mesh, skirl_vec3 centre, float volume) {
    static skirl_vec3 corners[ICOSAHEDRON_CORNERS];
    static mesh_triangle faces[2 * ICOSAHEDRON_CORNERS];
    static uint32_t face_count;
    if (face_count == 0) {
        list_icosahedron(corners);
        face_count = list_faces(corners, ICOSAHEDRON_CORNERS, faces);
    }
    uint32_t first = mesh->vertex_count;
    float radius = cbrtf(volume / ICOSAHEDRON_VOLUME);
    for (uint32_t i = 0; i < ICOSAHEDRON_CORNERS; i++) {
        mesh_add_vertex(mesh, (mesh_vertex){moved(centre, corners[i], radius), corners[i]});
    }
    for (uint32_t i = 0; i < face_count; i++) {
        const uint32_t *own = faces[i].corners;
        mesh_add_triangle(mesh, (mesh_triangle){{first + own[0], first + own[1], first + own[2]}});
    }
}

void mesh_add_primitive(triangle_mesh *mesh, skirl_primitive shape, mesh_pose pose) {
    static const outline_part outlines[][3] = {
        [SKIRL_PRIMITIVE_SPHERE] = {{0, 0, 0.5F, 0, 1}},
        [SKIRL_PRIMITIVE_CYLINDER] = {{0, 0.5F, 0.5F},
                                      {0.5F, 0.5F, 1, 0.5F},
                                      {0.5F, -0.5F, 0.5F, 1}},
        [SKIRL_PRIMITIVE_CONE] = {{0, 0.5F, 1.118034F, 0.352416F}, {0.5F, -0.5F, 0.5F, 1}},
        [SKIRL_PRIMITIVE_TORUS] = {{0.375F, 0, 0.125F, 0, 2}},
    };
    skirl_vec3 corners[ICOSAHEDRON_CORNERS];
    pose.scale = (skirl_vec3){fabsf(pose.scale.x), fabsf(pose.scale.y), fabsf(pose.scale.z)};
    switch (shape) {
    case SKIRL_PRIMITIVE_BOX:
        for (size_t i = 0; i < 6; i++) {
            add_square(mesh, pose, axes[i], 0.5F);
        }
        break;
    case SKIRL_PRIMITIVE_PLANE:
        add_square(mesh, pose, axes[0], 0);
        break;
    case SKIRL_PRIMITIVE_CAPSULE:
        add_capsule(mesh, pose);
        break;
    case SKIRL_PRIMITIVE_OCTAHEDRON:
        add_solid(mesh, pose, axes, 6);
        break;
    case SKIRL_PRIMITIVE_ICOSAHEDRON:
        list_icosahedron(corners);
        add_solid(mesh, pose, corners, ICOSAHEDRON_CORNERS);
        break;
    default:
        for (size_t i = 0; i < 3 && outlines[shape][i].size > 0; i++) {
            add_turned(mesh, pose, outlines[shape][i]);
        }
    }
}

void mesh_add_model(triangle_mesh *mesh, const skirl_mesh *model, mesh_pose pose) {
    for (size_t triangle = 0; triangle < model->triangle_count; triangle++) {
        skirl_vec3 corners[3];
        float uvs[6];
        for (size_t i = 0; i < 3; i++) {
            size_t index = model->indices[3 * triangle + i];
            corners[i] = model->positions[index];
            uvs[2 * i] = model->uvs ? model->uvs[2 * index] : corners[i].x + 0.5F;
            uvs[2 * i + 1] = model->uvs ? model->uvs[2 * index + 1] : corners[i].z + 0.5F;
        }
        add_face(mesh, pose, corners, uvs, 3);
    }
}

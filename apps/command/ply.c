#include "ply.h"

#include "messages.h"
#include "output.h"
#include "srgb.h"

#include <inttypes.h>

/* As the header lists it. */
typedef struct ply_vertex {
    float position[3];
    skirl_vec3 velocity;
    float size, age;
    uint8_t color[4];
    uint32_t id;
    float density, pressure;
} ply_vertex;

/* Every processor that Skirl runs on is little-endian. */
#define HEADER                                                                                     \
    "ply\n"                                                                                        \
    "format binary_little_endian 1.0\n"                                                            \
    "element vertex %" PRIu64 "\n"                                                                 \
    "property float x\nproperty float y\nproperty float z\n"                                       \
    "property float vx\nproperty float vy\nproperty float vz\n"                                    \
    "property float size\nproperty float age\n"                                                    \
    "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n"        \
    "property uint id\n"                                                                           \
    "property float density\nproperty float pressure\n"                                            \
    "end_header\n"

static void write_vertex(const skirl_particle *particle, void *file) {
    const double *at = particle->position;
    skirl_color color = particle->color;
    ply_vertex vertex = {
        .position = {(float)at[0], (float)at[1], (float)at[2]},
        .velocity = particle->velocity,
        .size = particle->size,
        .age = particle->age,
        .color = {srgb_byte(color.r), srgb_byte(color.g), srgb_byte(color.b), unit_byte(color.a)},
        .id = particle->id,
        .density = particle->density,
        .pressure = particle->pressure,
    };
    fwrite(&vertex, sizeof vertex, 1, file);
}

bool ply_write(const char *path, skirl_world *world) {
    const skirl_selection everything = {0};
    skirl_summary summary = {.size = sizeof summary};
    if (!world_ok(world, skirl_capture_summary(world, everything, &summary))) {
        return false;
    }
    FILE *file = output_open(path);
    if (!file) {
        return false;
    }
    fprintf(file, HEADER, summary.count);
    skirl_result result = skirl_capture_visit(world, everything, write_vertex, file);
    return output_close(file, world_ok(world, result));
}

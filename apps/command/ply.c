#include "ply.h"

#include "messages.h"
#include "output.h"
#include "srgb.h"

#include <inttypes.h>
#include <limits.h>

/* As the header lists it. */
typedef struct ply_vertex {
    float position[3];
    skirl_vec3 velocity;
    float size, age;
    uint8_t color[4];
    uint32_t id;
    float density, pressure;
    float mass, wetness;
    int32_t object;
} ply_vertex;

typedef struct ply_writer {
    FILE *file;
    const skirl_scene *scene;
    /* The last fluid or body that was met, and the index of its entry. */
    skirl_fluid fluid;
    skirl_body body;
    uint32_t entry;
} ply_writer;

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
    "property float mass\nproperty float wetness\nproperty int object\n"                           \
    "end_header\n"

static bool is_in_entry(const skirl_particle *particle, const skirl_scene_entry *entry) {
    bool is_found = particle->fluid.id && particle->fluid.id == entry->selection.fluid.id;
    for (uint32_t i = 0; i < entry->body_count && !is_found; i++) {
        is_found = entry->bodies[i].id == particle->body.id;
    }
    return is_found;
}

/* Owners come nearly in the order of their entries, so the search goes on from the last. */
static int32_t object_of(ply_writer *writer, const skirl_particle *particle) {
    if (!particle->fluid.id && !particle->body.id) {
        return -1;
    }
    bool is_found = particle->fluid.id == writer->fluid.id && particle->body.id == writer->body.id;
    skirl_scene_entry entry = {.size = sizeof entry};
    for (int laps = 0; !is_found && laps < 2;) {
        bool exists = skirl_scene_get_entry(writer->scene, writer->entry, &entry);
        is_found = exists && is_in_entry(particle, &entry);
        writer->entry = exists ? writer->entry + !is_found : 0;
        laps += !exists;
    }
    writer->fluid = particle->fluid;
    writer->body = particle->body;
    return (int32_t)writer->entry;
}

static void write_vertex(const skirl_particle *particle, void *user) {
    ply_writer *writer = user;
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
        .mass = particle->mass,
        .wetness = particle->wetness,
        .object = object_of(writer, particle),
    };
    fwrite(&vertex, sizeof vertex, 1, writer->file);
}

bool ply_write(const char *folder, uint32_t frame, const scene_session *session) {
    skirl_world *world = session->world;
    const skirl_selection everything = {0};
    skirl_summary summary = {.size = sizeof summary};
    if (!world_ok(world, skirl_capture_summary(world, everything, &summary))) {
        return false;
    }
    char path[PATH_MAX];
    bool has_place =
        output_name(path, "%s/" FRAME_NAME ".ply", folder, frame) && output_make_folders(path);
    FILE *file = has_place ? output_open(path) : NULL;
    if (!file) {
        return false;
    }
    fprintf(file, HEADER, summary.count);
    ply_writer writer = {file, session->scene};
    skirl_result result = skirl_capture_visit(world, everything, write_vertex, &writer);
    return output_close(file, world_ok(world, result));
}

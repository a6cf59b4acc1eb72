/* Skirl: the types that every other header uses.
 *
 * Units are metres, seconds and radians; axes are right-handed with Y up; colours are linear.
 * A world can take positions in a host's own axes and units instead (see skirl_world_desc). */
#ifndef SKIRL_BASE_H
#define SKIRL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SKIRL_VERSION "0.1.0"

/* The API is functions alone, so on Windows it is declared alike for both kinds of library. */
#if defined(__GNUC__) && !defined(_WIN32)
#define SKIRL_VISIBLE __attribute__((visibility("default")))
#else
#define SKIRL_VISIBLE
#endif

#ifdef __cplusplus
#define SKIRL_API extern "C" SKIRL_VISIBLE
#else
#define SKIRL_API SKIRL_VISIBLE
#endif

/* Declares `NAME_desc NAME_defaults(void)`, where every desc starts. It is inline so that the
 * desc's `size` is the one that the caller was compiled with: descs grow at their end, and fields
 * that an older caller lacks keep their defaults. Bindings call NAME_init directly. */
#define SKIRL_DEFAULTS(name)                                                                       \
    SKIRL_API void name##_init(name##_desc *desc, size_t size);                                    \
    static inline name##_desc name##_defaults(void) {                                              \
        name##_desc desc;                                                                          \
        name##_init(&desc, sizeof desc);                                                           \
        return desc;                                                                               \
    }

typedef enum skirl_result {
    SKIRL_OK,
    SKIRL_PENDING,             /* Not ready yet: ask again after a later frame. */
    SKIRL_ERROR_INVALID,       /* An argument or field is missing or outside its range. */
    SKIRL_ERROR_STALE_HANDLE,  /* The object is gone, or never was. */
    SKIRL_ERROR_NOT_FOUND,     /* Nothing has that name. */
    SKIRL_ERROR_LIMIT,         /* Past a limit of Skirl or of the device. */
    SKIRL_ERROR_OUT_OF_MEMORY, /* The allocator returned NULL. */
    SKIRL_ERROR_SYNTAX,        /* Scene text could not be read. */
    SKIRL_ERROR_ORDER,         /* A call came at the wrong point of the frame. */
    SKIRL_ERROR_NO_DEVICE,     /* The call needs WebGPU and there is none. */
    SKIRL_ERROR_DEVICE,        /* WebGPU reported an error. */
    SKIRL_ERROR_DEVICE_LOST,   /* See skirl_world_recover. */
    SKIRL_ERROR_FILE,          /* A file could not be read or written. */
    SKIRL_ERROR_DAMAGED,       /* A snapshot is truncated or altered, or is not one. */
    SKIRL_ERROR_VERSION        /* A snapshot is from a newer release. */
} skirl_result;

/* A few words for a result, such as "stale handle". */
SKIRL_API const char *skirl_result_name(skirl_result result);

/* Why a call failed. The message names the field and the limit. */
typedef struct skirl_error {
    skirl_result result;
    char message[508];
} skirl_error;

typedef struct skirl_vec3 {
    float x, y, z;
} skirl_vec3;

/* A rotation; {0, 0, 0, 1} is none. Skirl normalises it. */
typedef struct skirl_quat {
    float x, y, z, w;
} skirl_quat;

/* Linear light, not premultiplied. Red, green and blue may exceed 1. */
typedef struct skirl_color {
    float r, g, b, a;
} skirl_color;

/* Each particle draws its own value, uniformly. */
typedef struct skirl_range {
    float min, max;
} skirl_range;

/* Each primitive is centred and one unit across, so a scale is its full size. Round shapes stand
 * along Y, and a cone points up. A plane lies in XZ. A capsule's caps stay round: their diameter
 * is the lesser of scale x and z. A torus lies in XZ and its tube is a quarter of its width.
 * In a world with Z up, exchange Y and Z in all this. */
typedef enum skirl_primitive {
    SKIRL_PRIMITIVE_BOX,
    SKIRL_PRIMITIVE_SPHERE,
    SKIRL_PRIMITIVE_CYLINDER,
    SKIRL_PRIMITIVE_CONE,
    SKIRL_PRIMITIVE_CAPSULE,
    SKIRL_PRIMITIVE_TORUS,
    SKIRL_PRIMITIVE_PLANE,
    SKIRL_PRIMITIVE_OCTAHEDRON,
    SKIRL_PRIMITIVE_ICOSAHEDRON
} skirl_primitive;

/* Triangles, all wound the same way, whichever that is. A call copies what it needs. Vertices
 * at the same place are joined, triangles with no area are left out, and it need not be closed. */
typedef struct skirl_mesh {
    const skirl_vec3 *positions;
    const float *uvs; /* Two for each vertex, or NULL. */
    uint32_t vertex_count;
    const uint32_t *indices; /* Three for each triangle. */
    uint32_t triangle_count;
    const uint16_t
        *parts; /* For each vertex, which of a body's looks it has on the stage; or NULL. */
} skirl_mesh;

/* How a surface meets another. A pair has the geometric mean of their frictions, and the greater
 * of their restitutions. */
typedef struct skirl_material {
    float friction;        /* While sliding. 0 to 10 */
    float static_friction; /* At rest. It is never less than `friction`. 0 to 10 */
    float restitution;     /* 0 to 1 */
    uint32_t id;           /* The host's own number for it, which events give back. Below 2²⁴. */
} skirl_material;

/* Both functions, or neither for the C library's. `allocate` returns memory aligned as malloc's
 * is, or NULL. They are called only from the thread that calls Skirl. */
typedef struct skirl_allocator {
    void *(*allocate)(size_t bytes, void *user);
    void (*release)(void *memory, void *user);
    void *user;
} skirl_allocator;

typedef struct skirl_world skirl_world;
typedef struct skirl_device skirl_device;

/* Handles. A zero id is no object; the handle of a destroyed object is refused. */
typedef struct skirl_effect {
    uint64_t id;
} skirl_effect;

typedef struct skirl_instance {
    uint64_t id;
} skirl_instance;

typedef struct skirl_collider {
    uint64_t id;
} skirl_collider;

typedef struct skirl_surface {
    uint64_t id;
} skirl_surface;

typedef struct skirl_fluid {
    uint64_t id;
} skirl_fluid;

typedef struct skirl_body {
    uint64_t id;
} skirl_body;

typedef struct skirl_tap {
    uint64_t id;
} skirl_tap;

typedef struct skirl_wind {
    uint64_t id;
} skirl_wind;

#endif

/* Skirl: HoloScript scenes. Read one from text, start it in a world, and step it. */
#ifndef SKIRL_SCENE_H
#define SKIRL_SCENE_H

#include "skirl/base.h"
#include "skirl/inspect.h"
#include "skirl/models.h"

#define SKIRL_MAX_SCENE_BYTES 67108864U
#define SKIRL_MAX_SCENE_NESTING 128

typedef struct skirl_scene skirl_scene;

/* The text of a built-in scene, or NULL. */
SKIRL_API const char *skirl_builtin_scene_text(const char *name);

/* The name of each built-in scene, then NULL. */
SKIRL_API const char *skirl_builtin_scene_name(uint32_t index);

typedef struct skirl_diagnostic {
    bool is_error;   /* Else it is a note. */
    const char *id;  /* Names the kind, such as "unclosed-bracket". */
    uint32_t line;   /* From 1; 0 if it is about an override or the whole file. */
    uint32_t column; /* From 1, in characters; 0 if it is about the whole file. */
    const char *message;
    const char *source_line; /* That line of the file or the override, cut at 1023 bytes. */
} skirl_diagnostic;

typedef struct skirl_scene_desc {
    size_t size;
    const char *text;             /* UTF-8. Copied. */
    size_t length;                /* In bytes. SIZE_MAX, the default: up to its zero. */
    const char *const *overrides; /* Each is "Object.key=value". */
    uint32_t override_count;
    /* Hears each note and error, in the order of the file. Its strings last for the call. */
    void (*report)(const skirl_diagnostic *diagnostic, void *user);
    void *user;
    skirl_allocator allocator;
    const char *path;         /* In place of `text`: a file to read. UTF-8. */
    skirl_asset_hooks assets; /* For the models and images that it names. */
} skirl_scene_desc;
SKIRL_DEFAULTS(skirl_scene)

/* Reads and validates. It needs no world. `error` may be NULL; it gets the first error, after its
 * line and column. */
SKIRL_API skirl_result skirl_scene_read(const skirl_scene_desc *desc, skirl_scene **scene,
                                        skirl_error *error);

/* Destroy a scene before or after its world: it leaves the world alone. */
SKIRL_API void skirl_scene_destroy(skirl_scene *scene);

/* Defines the scene's named effects in a world, for skirl_effect_find, and plays nothing. */
SKIRL_API skirl_result skirl_scene_define(const skirl_scene *scene, skirl_world *world);

/* The name of each of those, then NULL. */
SKIRL_API const char *skirl_scene_effect_name(const skirl_scene *scene, uint32_t index);

/* Defines its effects, adds its colliders, wind, bodies and fluids, and plays what plays by itself.
 * Its positions are taken as the host's. Starting again, in any world, rewinds it. */
SKIRL_API skirl_result skirl_scene_start(skirl_scene *scene, skirl_world *world);

/* Steps the world up to a time since the start, tick by tick, with the scene's paths and cues.
 * No time is given up, so the state is the same however the calls are spaced. Time cannot go back.
 */
SKIRL_API skirl_result skirl_scene_advance(skirl_scene *scene, skirl_world *world, double time);

/* The time that it was last advanced or restored to. */
SKIRL_API double skirl_scene_time(const skirl_scene *scene);

/* An `object` or `orb`, where it is at the scene's current time. Strings last as the scene does. */
typedef struct skirl_scene_object {
    size_t size; /* Set this to sizeof before the call. */
    const char *name;
    const char *const *traits; /* Without the @. */
    uint32_t trait_count;
    /* false for a fluid, a rope, grains, a crowd, one with no shape, one that says so, and one
     * that only logic would make. */
    bool visible;
    /* An object within a template is made once for each use. All but the first are copies, so the
     * others are the file's own objects, once each. A shape such as `cube "A" { }` is a copy too,
     * and so are the parts of a fluid's tank. */
    bool is_copy;
    skirl_primitive shape;
    skirl_vec3 position;
    skirl_quat rotation;
    skirl_vec3 scale;
    skirl_color color;    /* Alpha is the opacity. */
    skirl_color emissive; /* With its intensity multiplied in. */
    float roughness;
    float metallic;
    /* Its body, once the scene has started. The world then draws it, and the pose here is the one
     * that it started with. */
    skirl_body body;
    const skirl_mesh *mesh; /* In place of the shape, before its scale; or NULL. */
} skirl_scene_object;

/* Each of these returns false past the last index. */
SKIRL_API bool skirl_scene_get_object(const skirl_scene *scene, uint32_t index,
                                      skirl_scene_object *object);

/* A simulated object or a `particles` block, once the scene has started. */
typedef struct skirl_scene_entry {
    size_t size; /* Set this to sizeof before the call. */
    const char *name;
    const char *kind; /* "effect", "fluid", or what skirl_body_kind_name gives. */
    skirl_selection selection;
    /* An object with `instances` has several bodies, and `selection` has only the first. */
    const skirl_body *bodies;
    uint32_t body_count;
} skirl_scene_entry;

SKIRL_API bool skirl_scene_get_entry(const skirl_scene *scene, uint32_t index,
                                     skirl_scene_entry *entry);

typedef struct skirl_camera {
    size_t size; /* Set this to sizeof before the call. */
    skirl_vec3 position;
    skirl_vec3 look_at;
    float fov; /* Vertical. */
} skirl_camera;

/* The first camera at the scene's current time, or else one that frames the scene. */
SKIRL_API void skirl_scene_get_camera(const skirl_scene *scene, skirl_camera *camera);

#endif

/* What the stage shows, at one moment. Positions are in the world. */
#ifndef SKL_STAGE_SET_H
#define SKL_STAGE_SET_H

#include "draw/shapes.h"
#include "skirl/stage_environment.h"
#include "stage/geometry/geometry_shared.h"
#include "stage/lights/lamps.h"
#include "stage/materials/materials_shared.h"
#include "stage/stage_shared.h"

#define SKL_SUN_IRRADIANCE 2.6F   /* Of intensity 1: it shows a white wall as nearly white. */
#define SKL_AMBIENT_RADIANCE 0.6F /* Of `ambient_light: 1`. */
#define SKL_LUX_OF_INTENSITY_1 (SKL_SUN_IRRADIANCE / SKIRL_VALUE_PER_NIT)

#define SKL_MODEL SKL_PRIMITIVES /* The shape of a prop that has a mesh of its own. */
#define SKL_NO_OBJECT UINT32_MAX

/* An object that the world draws, since it has a body. */
typedef struct skl_actor {
    skirl_body body;
    skl_stage_dressing dressing;
    uint32_t object;
} skl_actor;

typedef struct skl_prop {
    skl_stage_instance instance;
    uint32_t shape;   /* A skirl_primitive, or SKL_MODEL. */
    uint32_t mesh;    /* Its slot among the stage's. */
    uint32_t object;  /* Its index in the scene, or SKL_NO_OBJECT if it is the host's. */
    uint32_t pattern; /* SKL_STAGE_PLAIN and so on. */
    skirl_vec3 size;  /* Of the box round it, before it is turned. */
    bool casts_light;
    bool casts_shadows;

    /* Only geometry/ reads these. */
    uint32_t slot; /* Of its handle, if it is the host's. */
    uint32_t id;
    float flicker;
    skirl_vec3 steady_glow;
    uint32_t moved_before; /* The picture for which `earlier` holds. */
    skl_earlier_pose earlier;
} skl_prop;

typedef struct skl_lamp {
    bool is_sun;
    skirl_vec3 position;
    skirl_vec3 direction; /* The way that it shines. */
    skirl_vec3 intensity; /* Irradiance: at 1 m, or everywhere for a sun. */
    float radius;
    float angle; /* Half its cone; 0 if it shines every way. */
    bool casts_shadows;
    skl_light light; /* Unless it is a sun. */
} skl_lamp;

typedef struct skl_set {
    skl_prop *props; /* The still ones, then those that may move, flicker or hide. */
    uint32_t prop_count, prop_capacity;
    uint32_t still_count;
    uint64_t still_version;           /* It changes whenever a still prop does. */
    skirl_vec3 still_low, still_high; /* The box round those. With none, both are 0. */
    uint64_t moving_version;          /* It changes whenever one of the others may have. */
    skl_actor *actors;
    uint32_t actor_count;
    /* The suns, and the lamps that may get shadow maps: the host's, the scene's, and a frame's. */
    skirl_light_desc key_lights[SKIRL_MAX_KEY_LIGHTS];
    skl_lamp scene_lamps[SKL_STAGE_MAX_LIGHTS];
    skl_lamp lamps[SKIRL_MAX_KEY_LIGHTS + SKL_STAGE_MAX_LIGHTS];
    uint32_t key_light_count, scene_lamp_count, lamp_count;
    skl_lamp_roll roll;
    skl_stage_sky sky;
    skl_stage_film film;
    skirl_camera camera;
    double time;
    bool has_no_scene;
} skl_set;

/* On failure the set is as it was. */
skirl_result skl_set_from_scene(skirl_stage *stage, const skirl_scene *scene);
void skl_set_release(skl_set *set, const skirl_allocator *allocator);

/* lights/lamps.c */

/* Refuses a scene with too many, and makes room for taking them. */
skirl_result skl_set_reserve_lights(skl_set *set, const skirl_scene *scene, skirl_world *world);
void skl_set_release_lights(skl_set *set, const skirl_allocator *allocator);
void skl_set_take_lights(skl_set *set, const skirl_scene *scene, const skl_lamp *default_sun);

/* Half of a spot's cone, as far as a shadow map can be fitted to it. */
float skl_mapped_angle(float angle);

/* From 1 - depth to 1, as a function of the time alone. */
float skl_flicker(float depth, uint32_t id, double time);

/* environment.c */

/* Fills the sky and the film, once the camera is set. Gives a sun for a scene with no light. */
void skl_set_environment(skl_set *set, const skirl_scene *scene, skl_lamp *sun);

static inline skirl_vec3 skl_rgb(skirl_color color) {
    return (skirl_vec3){color.r, color.g, color.b};
}

/* What a scene says, or `otherwise` if it does not. */
static inline float skl_said(float value, float otherwise) {
    return value >= 0 ? value : otherwise;
}

static inline skirl_vec3 skl_said_color(skirl_color color, skirl_vec3 otherwise) {
    return color.a > 0 ? skl_rgb(color) : otherwise;
}

static inline float skl_median(skirl_vec3 value) {
    return skl_clamp(value.z, skl_min(value.x, value.y), skl_max(value.x, value.y));
}

/* How far a vector runs along each axis of a turned box, either way. */
static inline skirl_vec3 skl_along_axes(skirl_quat rotation, skirl_vec3 vector) {
    skirl_vec3 local = skl_rotate(skl_quat_inverse(rotation), vector);
    return (skirl_vec3){fabsf(local.x), fabsf(local.y), fabsf(local.z)};
}

/* The area that a box shows, from a direction given by skl_along_axes. */
static inline float skl_silhouette(skirl_vec3 size, skirl_vec3 facing) {
    return skl_dot(facing, (skirl_vec3){size.y * size.z, size.x * size.z, size.x * size.y});
}

static inline float skl_prop_half_height(const skl_prop *prop) {
    return skl_dot(prop->size, skl_along_axes(prop->instance.rotation, (skirl_vec3){0, 0.5F, 0}));
}

#endif

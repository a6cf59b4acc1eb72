/* What a renderer takes from a scene beyond the public API: finishes, lights and environment.
 * Where a default depends on the renderer, a negative number or a colour whose alpha is 0 means
 * that the scene does not say. */
#ifndef SKL_SCENE_SETTING_H
#define SKL_SCENE_SETTING_H

#include "skirl/scene.h"

typedef enum skl_pattern {
    SKL_PATTERN_NONE,
    SKL_PATTERN_TILES,
    SKL_PATTERN_WINDOWS,
    SKL_PATTERN_MOTTLED,
    SKL_PATTERN_STRIPES,
    SKL_PATTERN_BRICKS,
    SKL_PATTERN_PLANKS,
    SKL_PATTERN_CRATE,
    SKL_PATTERN_BRICKWORK,
    SKL_PATTERN_STONEWORK,
    SKL_PATTERN_SLATES,
    SKL_PATTERN_PAVING,
    SKL_PATTERN_COBBLES,
    SKL_PATTERN_STUCCO,
    SKL_PATTERN_TARMAC,
    SKL_PATTERN_MARKING,
    SKL_PATTERN_FOLIAGE,
    SKL_PATTERN_WATER,
    SKL_PATTERN_ROOM,
    SKL_PATTERN_SHOP
} skl_pattern;

typedef struct skl_finish {
    float wetness;
    skl_pattern pattern;
    float pattern_size;
    skirl_color pattern_color; /* May be unsaid. */
    float flicker;
    bool cast_light;
    bool cast_shadows;
} skl_finish;

/* False unless a scene can spell a pattern so. */
bool skl_pattern_named(const char *name, skl_pattern *pattern);

/* The rest of the look of skirl_scene_get_object's object at that index. */
const skl_finish *skl_scene_finish(const skirl_scene *scene, uint32_t index);

typedef enum skl_light_type {
    SKL_LIGHT_DIRECTIONAL,
    SKL_LIGHT_POINT,
    SKL_LIGHT_SPOT,
    SKL_LIGHT_TUBE,
    SKL_LIGHT_AMBIENT
} skl_light_type;

typedef struct skl_scene_light {
    skl_light_type type;
    skirl_vec3 position;
    skirl_vec3 direction; /* The way that its light travels, or that a tube lies; 1 long. */
    skirl_color color;
    float intensity; /* 1 gives a well-exposed picture. */
    float lux;       /* These three may be unsaid. The last that is said replaces the intensity. */
    float lumens;
    float candela;
    float kelvin; /* 0 is white. */
    float range;  /* 0 is no limit. */
    float angle;  /* A spot's full cone. */
    float penumbra;
    float radius;
    float length;
    float flicker;
    float beam;
    bool moves;        /* Or may hide. */
    bool cast_shadows; /* Unless the scene says, true for a directional light only. */
} skl_scene_light;

/* A light where it is at the scene's current time. False past the last index. */
bool skl_scene_get_light(const skirl_scene *scene, uint32_t index, skl_scene_light *light);

/* The `environment` and `post_processing` blocks, merged in the order of the file. */
typedef struct skl_environment {
    skirl_vec3 gravity;
    float prewarm;            /* Seconds of the scene that have passed at time 0. */
    const char *skybox;       /* Any name, or NULL. */
    skirl_vec3 sun_direction; /* The way that its light travels; zero if unsaid. */
    bool shadows;
    bool has_fog;
    float fog_far; /* Already worked into fog_density. */
    float beams;
    float moon;
    skirl_color city_glow;
    float exposure;
    bool has_bloom;
    float bloom;
    float vignette;

    /* These may be unsaid. */
    skirl_color background;
    skirl_color horizon_color;
    float ambient_light;
    float ambient_from_below;
    skirl_color ambient_color;
    float fog_density; /* 0 unless has_fog. */
    skirl_color fog_color;
    float clouds;
    float stars;
} skl_environment;

const skl_environment *skl_scene_environment(const skirl_scene *scene);

/* False if the view is the automatic framing. */
bool skl_scene_has_camera(const skirl_scene *scene);

/* Seconds since the start. */
double skl_scene_time(const skirl_scene *scene);

#endif

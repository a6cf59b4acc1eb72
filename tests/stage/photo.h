/* Renders small scenes, and measures the pictures. */
#ifndef TESTS_STAGE_PHOTO_H
#define TESTS_STAGE_PHOTO_H

#include "base/error.h"
#include "base/vector.h"
#include "skirl/stage.h"
#include "support/support.h"

#define WIDTH 160
#define HEIGHT 90

/* Pieces of scene text. In DARK, nothing is lit and nothing blooms; its braces are still open. */
#define DARK                                                                                       \
    "light Off { intensity: 0 } environment { background: [0, 0, 0] ambient_light: 0 bloom: 0 "
#define MATT "color: [0.5, 0.5, 0.5] roughness: 1 metallic: 0 "
#define UNLIT "color: [0, 0, 0] roughness: 1 metallic: 1 cast_light: false "
#define MATT_FLOOR "object Floor { geometry: plane scale: [40, 1, 40] " MATT "}"
#define FROM_ABOVE "camera Top { position: [0, 20, 0.01] look_at: [0, 0, 0] fov: 20 }"
#define FROM_FRONT "camera Front { position: [0, 0, 50] look_at: [0, 0, 0] fov: 2 }"

typedef struct photo {
    uint8_t pixels[HEIGHT][WIDTH][4];
    skirl_camera camera;
} photo;

typedef struct studio {
    skirl_world *world;
    skirl_scene *scene;
    skirl_stage *stage;
} studio;

skirl_world *drawing_world(skirl_tier tier);
skirl_scene *read_scene(const char *text);
skirl_scene *read_scene_with(const char *text, skirl_asset_hooks assets);

studio open_studio(const char *text, skirl_stage_quality quality, skirl_tier tier);
void take_photo(const studio *room, double time, photo *picture);
void close_studio(studio *room);

/* A scene at time 0.1, from text made as printf would. */
SKL_PRINTF(3) void shoot(photo *picture, skirl_stage_quality quality, const char *format, ...);

/* The same, with some features off. */
SKL_PRINTF(4)
void shoot_without(photo *picture, skirl_stage_quality quality, uint32_t features,
                   const char *format, ...);

/* In pixels from the top left corner. */
skl_vec2 project(const photo *picture, skirl_vec3 point);

/* Linear light, which is the scene's own up to 0.55. */
skirl_vec3 pixel_light(const photo *picture, int x, int y);

/* The mean of the 3 × 3 pixels round a point of the scene, and its green. */
skirl_vec3 light_at(const photo *picture, skirl_vec3 point);
float green_at(const photo *picture, skirl_vec3 point);

/* The green light in some rows: its sum, its centre, and its standard deviation. */
typedef struct blob {
    float sum;
    skl_vec2 centre, spread;
} blob;

blob measure_rows(const photo *picture, int first, int end);

/* Each file's tests. They return how many failed. */
int test_arena(void);
int test_bodies(void);
int test_bounce(void);
int test_calls(void);
int test_culling(void);
int test_clusters(void);
int test_effects(void);
int test_environment(void);
int test_film(void);
int test_grass(void);
int test_ghosts(void);
int test_history(void);
int test_lamp_shadows(void);
int test_lighting(void);
int test_maps(void);
int test_mirror(void);
int test_motion(void);
int test_occlusion(void);
int test_outputs(void);
int test_props(void);
int test_reflections(void);
int test_shadows(void);
int test_street(void);
int test_surfaces(void);
int test_terrain(void);

#endif

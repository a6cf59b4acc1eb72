#include "land.h"

#include <math.h>

#define SKY_ROWS 30
#define EYE ((skirl_vec3){0, 130, -720})
#define TO_SUN ((skirl_vec3){-0.89F, 0.42F, -0.17F})
#define SUN ((skirl_vec3){1.15F, 0.78F, 0.5F})
#define SHADE ((skirl_vec3){0.13F, 0.19F, 0.34F})
#define HORIZON ((skirl_vec3){0.85F, 0.47F, 0.3F})

static skirl_vec3 mix(skirl_vec3 a, skirl_vec3 b, float t) {
    t = fminf(fmaxf(t, 0), 1);
    return (skirl_vec3){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z + t * (b.z - a.z)};
}

float land_height(float x, float z) {
    /* x, z, height and width */
    static const float peaks[][4] = {{0, 60, 290, 125},       {-110, 30, 110, 80},
                                     {130, 90, 120, 90},      {400, -20, 62, 230},
                                     {-360, -100, 42, 130},   {-420, 240, 42, 130},
                                     {-1300, 1700, 330, 420}, {1200, 1500, 380, 450},
                                     {-500, 2600, 300, 500},  {620, 380, 130, 190}};
    float height = 0;
    for (size_t i = 0; i < sizeof peaks / sizeof peaks[0]; i++) {
        float away = hypotf(x - peaks[i][0], z - peaks[i][1]) / peaks[i][3];
        height += peaks[i][2] * expf(-away * sqrtf(away));
    }
    float ridges =
        fabsf(sinf(x / 41 + 2 * sinf(z / 67))) + fabsf(sinf(z / 29 + 2 * sinf(x / 47))) / 2;
    return height * (1.05F - 0.17F * ridges) - 30;
}

/* The grid fans out from the camera, so that its cells are about the same size on the screen. */
static land_vertex grid_point(int column, int row) {
    int ground_row = row < LAND_ROWS - SKY_ROWS ? row : LAND_ROWS - SKY_ROWS;
    float away = 270 * powf(1.0155F, (float)ground_row);
    float jitter = 0.35F * sinf((float)(column * column * 7 + row * row * 13 + column * row));
    float across = (2 * ((float)column + jitter) / LAND_COLUMNS - 1) * 0.72F;
    skirl_vec3 at = {across * away, 0, EYE.z + away};
    float up = (float)(row - ground_row) / SKY_ROWS;
    at.y = row > ground_row ? 0.5F * up * away : fmaxf(land_height(at.x, at.z), 0);
    skirl_vec3 glow =
        mix(HORIZON, (skirl_vec3){0.2F, 0.24F, 0.42F}, 1 - expf(-up * (5 + 3 * across)));
    return (land_vertex){at, mix(glow, (skirl_vec3){0.02F, 0.06F, 0.2F}, 1.3F * up)};
}

static bool is_in_shadow(skirl_vec3 at) {
    for (int metres = 30; metres < 600; metres += 30) {
        float t = (float)metres;
        if (land_height(at.x + t * TO_SUN.x, at.z + t * TO_SUN.z) > at.y + t * TO_SUN.y) {
            return true;
        }
    }
    return false;
}

static void light_ground(land_vertex corners[3]) {
    skirl_vec3 a = corners[0].position;
    skirl_vec3 b = corners[1].position;
    skirl_vec3 c = corners[2].position;
    skirl_vec3 u = {b.x - a.x, b.y - a.y, b.z - a.z};
    skirl_vec3 v = {c.x - a.x, c.y - a.y, c.z - a.z};
    skirl_vec3 n = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    float length = sqrtf(n.x * n.x + n.y * n.y + n.z * n.z);
    float sun = fmaxf(n.x * TO_SUN.x + n.y * TO_SUN.y + n.z * TO_SUN.z, 0) / length;
    sun *= is_in_shadow(a) ? 0.1F : 1;
    float height = (a.y + b.y + c.y) / 3;
    skirl_vec3 paint =
        mix((skirl_vec3){0.7F, 0.58F, 0.36F}, (skirl_vec3){0.1F, 0.22F, 0.06F}, height / 3 - 0.5F);
    paint = mix(paint, (skirl_vec3){0.33F, 0.25F, 0.21F}, (height - 40) / 60);
    paint = height > 260 - 140 * n.y / length ? (skirl_vec3){0.85F, 0.87F, 0.92F} : paint;
    for (size_t i = 0; i < 3; i++) {
        skirl_vec3 at = corners[i].position;
        skirl_vec3 lit = {paint.x * (SHADE.x + sun * SUN.x), paint.y * (SHADE.y + sun * SUN.y),
                          paint.z * (SHADE.z + sun * SUN.z)};
        skirl_vec3 sea = mix((skirl_vec3){0.04F, 0.25F, 0.27F}, (skirl_vec3){0.006F, 0.03F, 0.085F},
                             sqrtf(fmaxf(-land_height(at.x, at.z), 0) / 28));
        float haze = (at.z - EYE.z - 300) / 5000;
        corners[i].color = mix(height > 0 ? lit : sea, grid_point(LAND_COLUMNS / 2, 0).color,
                               haze * sqrtf(fabsf(haze)));
    }
}

void land_build(land_vertex vertices[LAND_VERTICES]) {
    static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    for (int i = 0; i < LAND_VERTICES; i++) {
        int row = i / 6 / LAND_COLUMNS;
        vertices[i] = grid_point(i / 6 % LAND_COLUMNS + steps[i % 6][0], row + steps[i % 6][1]);
        if (i % 3 == 2 && row < LAND_ROWS - SKY_ROWS) {
            light_ground(&vertices[i - 2]);
        }
    }
}

/* What XMMatrixTranslation and XMMatrixPerspectiveFovLH give, for a field of 40 degrees. */
skirl_lists_frame_desc land_camera(void) {
    const float nearest = 10;
    const float farthest = 8000;
    skirl_lists_frame_desc frame = skirl_lists_frame_defaults();
    frame.view[13] = -EYE.y;
    frame.view[14] = -EYE.z;
    frame.projection[5] = 2.747F;
    frame.projection[0] = frame.projection[5] * SCREEN_HEIGHT / SCREEN_WIDTH;
    frame.projection[10] = farthest / (farthest - nearest);
    frame.projection[11] = 1;
    frame.projection[14] = -nearest * frame.projection[10];
    frame.projection[15] = 0;
    frame.width = SCREEN_WIDTH;
    frame.height = SCREEN_HEIGHT;
    frame.to_sun = TO_SUN;
    frame.sun_color = (skirl_color){SUN.x, SUN.y, SUN.z, 1};
    frame.ambient_color = (skirl_color){SHADE.x, SHADE.y, SHADE.z, 1};
    return frame;
}

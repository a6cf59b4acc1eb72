#include "resolution.h"

#include "skirl/stage.h"

#define HARDWARE_BUDGET_SECONDS 0.025
#define SOFTWARE_BUDGET_SECONDS 0.04
#define STILL_BUDGET_SECONDS 2.0
#define HARDWARE_FIRST_PIXELS (2560.0 * 1440)
#define SOFTWARE_FIRST_PIXELS (320.0 * 180)
#define FEWEST_PIXELS (160.0 * 90)
#define FRAMES_BEFORE_RISING 8
#define WORTHWHILE_SHARE 0.8 /* Half the pixels must take less than this of the time. */

static double pixels_at(const window_display *display, int level) {
    return ldexp((double)display->width * display->height, -level);
}

static int level_within(const window_display *display, double pixels) {
    int level = 0;
    while (pixels_at(display, level) > pixels) {
        level++;
    }
    return level;
}

picture_resolution resolution_suited(const window_display *display) {
    bool is_software = display->info.kind == SKIRL_ADAPTER_SOFTWARE;
    return (picture_resolution){
        .level = level_within(display, is_software ? SOFTWARE_FIRST_PIXELS : HARDWARE_FIRST_PIXELS),
        .budget_seconds = is_software ? SOFTWARE_BUDGET_SECONDS : HARDWARE_BUDGET_SECONDS,
    };
}

void resolution_size(const window_display *display, int level, uint32_t *width, uint32_t *height) {
    int finest = level_within(display, SKIRL_MAX_STAGE_PIXELS);
    double scale = sqrt(ldexp(1, -SDL_max(level, finest)));
    *width = (uint32_t)fmax(display->width * scale, 1);
    *height = (uint32_t)fmax(display->height * scale, 1);
}

static void change_level(picture_resolution *resolution, int change) {
    resolution->level += change;
    resolution->frames = 0;
}

void resolution_adapt(picture_resolution *resolution, const window_display *display,
                      double seconds) {
    double usual = fmin(seconds, resolution->last_seconds); /* One may have compiled shaders. */
    double worst = fmax(seconds, resolution->last_seconds);
    resolution->last_seconds = seconds;
    if (++resolution->frames < 2) {
        return;
    }
    double before = resolution->trial_seconds;
    resolution->trial_seconds = 0;
    if (before > 0 && usual > WORTHWHILE_SHARE * before) {
        /* The time goes on triangles or particles, and blur would buy nothing. */
        resolution->borne_seconds = usual / WORTHWHILE_SHARE / WORTHWHILE_SHARE;
        change_level(resolution, -1);
    } else if (usual > fmax(resolution->budget_seconds, resolution->borne_seconds) &&
               pixels_at(display, resolution->level + 1) >= FEWEST_PIXELS) {
        resolution->trial_seconds = usual;
        change_level(resolution, 1);
    } else if (resolution->frames >= FRAMES_BEFORE_RISING && resolution->level > 0 &&
               2 * worst < resolution->budget_seconds) {
        resolution->borne_seconds = 0;
        change_level(resolution, -1);
    }
}

int resolution_for_still(int level, double seconds) {
    while (level > 0 && 2 * seconds < STILL_BUDGET_SECONDS) {
        level--;
        seconds *= 2;
    }
    return level;
}

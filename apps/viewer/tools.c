/* The mouse in the world: stirring, pulling and firing, as gestures on the timeline. */
#include "viewer.h"

/* Shares of the window's height. */
#define STIR_RADIUS 0.09F
#define PULL_RADIUS 0.05F
#define AIM_SLACK 0.025F /* A rope may be thinner than a pixel. */
#define STAND_OFF 0.02F  /* Keeps an effect out of the surface that it is fired at. */

#define FLATTEST_LOOK 0.2F /* The sine below which a level plane is too slanted to drag in. */
#define GRAZING_COSINE 0.05F

const char *const tool_names[TOOL_COUNT] = {"orbit", "stir", "pull", "fire"};

static bool meet_plane(const skirl_stage_hit *sight, skirl_vec3 point, skirl_vec3 normal,
                       skirl_vec3 *met) {
    float slope = dot(sight->direction, normal);
    float distance = dot(between(sight->origin, point), normal) / slope;
    if (fabsf(slope) < GRAZING_COSINE || distance <= 0) {
        return false;
    }
    *met = moved(sight->origin, sight->direction, distance);
    return true;
}

bool tools_pick(scene_viewer *viewer, skirl_stage_hit *hit) {
    const window_display *display = &viewer->display;
    float density = SDL_GetWindowPixelDensity(display->window);
    float x = viewer->mouse.at.x * density / (float)display->width;
    float y = viewer->mouse.at.y * density / (float)display->height;
    *hit = (skirl_stage_hit){.size = sizeof *hit};
    return skirl_stage_pick(viewer->playback.stage, SDL_clamp(x, 0, 1), SDL_clamp(y, 0, 1), hit) ==
               SKIRL_OK &&
           (hit->is_hit || meet_plane(hit, viewer->rig.camera.look_at, camera_ahead(&viewer->rig),
                                      &hit->position));
}

typedef struct particle_search {
    const camera_rig *rig;
    const skirl_stage_hit *sight;
    bool wants_fluid;
    float nearest; /* Along the line of sight. */
    bool has_found;
    skirl_vec3 found;
} particle_search;

static void consider(const skirl_particle *particle, void *user) {
    particle_search *search = user;
    skirl_vec3 position = narrowed(particle->position);
    skirl_vec3 offset = between(search->sight->origin, position);
    float along = dot(offset, search->sight->direction);
    bool is_wanted = search->wants_fluid ? particle->fluid.id : particle->body.id;
    if (!is_wanted || along <= 0 || along >= search->nearest) {
        return;
    }
    float aside = length_of(moved(offset, search->sight->direction, -along));
    if (aside < particle->size / 2 + AIM_SLACK * camera_span_at(search->rig, position)) {
        search->nearest = along;
        search->has_found = true;
        search->found = position;
    }
}

/* The picture's depth has no smoke or gauze in it, and cannot tell cloth from a wall. */
static bool find_particle(scene_viewer *viewer, const skirl_stage_hit *sight, skirl_vec3 *found) {
    skirl_world *world = viewer->playback.world;
    float slack = AIM_SLACK * camera_span_at(&viewer->rig, sight->position);
    particle_search search = {
        .rig = &viewer->rig,
        .sight = sight,
        .wants_fluid = viewer->tool == TOOL_STIR,
        .nearest =
            sight->is_hit ? length_of(between(sight->origin, sight->position)) + slack : INFINITY,
    };
    if (skirl_capture_request(world) == SKIRL_OK && skirl_world_wait(world) == SKIRL_OK) {
        (void)skirl_capture_visit(world, (skirl_selection){0}, consider, &search);
    }
    *found = search.has_found ? search.found : *found;
    return search.has_found;
}

static void hold(scene_viewer *viewer, skirl_vec3 point, skirl_vec3 normal, float radius) {
    mouse_state *mouse = &viewer->mouse;
    mouse->is_holding = true;
    mouse->point = point;
    mouse->normal = normal;
    mouse->radius = radius * camera_span_at(&viewer->rig, point);
}

/* A stir may begin beside the fluid, and takes hold when it gets there. */
static void begin_stir(scene_viewer *viewer, const skirl_stage_hit *sight) {
    skirl_vec3 point = sight->position;
    if (sight->is_fluid || find_particle(viewer, sight, &point)) {
        bool is_level = sight->is_fluid && fabsf(sight->direction.y) > FLATTEST_LOOK;
        float depth = length_of(between(sight->origin, point)) +
                      STIR_RADIUS / 2 * camera_span_at(&viewer->rig, point);
        hold(viewer, moved(sight->origin, sight->direction, depth),
             is_level ? (skirl_vec3){0, 1, 0} : camera_ahead(&viewer->rig), STIR_RADIUS);
    }
}

/* With no particle near, the mouse may still be on a coarse cloth or a box. */
static void begin_pull(scene_viewer *viewer, const skirl_stage_hit *sight) {
    skirl_vec3 point = sight->position;
    if (find_particle(viewer, sight, &point) || sight->is_hit) {
        float depth = dot(between(sight->origin, point), sight->direction);
        hold(viewer, moved(sight->origin, sight->direction, depth), camera_ahead(&viewer->rig),
             PULL_RADIUS);
        playback_add_gesture(&viewer->playback, (gesture){.kind = GESTURE_GRAB,
                                                          .position = viewer->mouse.point,
                                                          .radius = viewer->mouse.radius});
    }
}

static void begin_fire(scene_viewer *viewer, const skirl_stage_hit *sight) {
    float stand_off = STAND_OFF * camera_span_at(&viewer->rig, sight->position);
    gesture fired = {.kind = GESTURE_FIRE,
                     .position = moved(sight->position, sight->direction, -stand_off)};
    SDL_strlcpy(fired.effect, viewer->effect, sizeof fired.effect);
    hold(viewer, fired.position, camera_ahead(&viewer->rig), 0);
    playback_add_gesture(&viewer->playback, fired);
}

static void go_on(scene_viewer *viewer, const skirl_stage_hit *sight) {
    mouse_state *mouse = &viewer->mouse;
    skirl_vec3 point;
    if (meet_plane(sight, mouse->point, mouse->normal, &point)) {
        gesture next = {.kind = viewer->tool == TOOL_STIR ? GESTURE_STIR : GESTURE_MOVE,
                        .position = point,
                        .stroke = between(mouse->point, point),
                        .radius = mouse->radius};
        mouse->point = point;
        playback_add_gesture(&viewer->playback, next);
    }
}

static void tell(scene_viewer *viewer, const char *event) {
    skirl_vec3 at = viewer->mouse.point;
    news_add(viewer, event, json_pack("{s[fff]}", "position", at.x, at.y, at.z));
}

void tools_drag(scene_viewer *viewer) {
    static void (*const beginnings[TOOL_COUNT])(scene_viewer *, const skirl_stage_hit *) = {
        [TOOL_STIR] = begin_stir, [TOOL_PULL] = begin_pull, [TOOL_FIRE] = begin_fire};
    mouse_state *mouse = &viewer->mouse;
    skirl_stage_hit sight;
    if (!mouse->has_moved || !beginnings[viewer->tool] || !tools_pick(viewer, &sight)) {
        return;
    }
    mouse->has_moved = false;
    if (mouse->is_holding) {
        go_on(viewer, &sight);
        return;
    }
    beginnings[viewer->tool](viewer, &sight);
    if (mouse->is_holding) {
        tell(viewer, tool_names[viewer->tool]);
    }
    if (mouse->is_holding && viewer->is_paused) {
        news_toast(viewer, "Paused: this happens in the next tick");
    }
}

void tools_release(scene_viewer *viewer) {
    if (viewer->mouse.is_holding) {
        playback_add_gesture(&viewer->playback, (gesture){.kind = GESTURE_RELEASE});
        tell(viewer, "release");
    }
    viewer->mouse.is_holding = false;
}

/* The scene's own, and then those that are built in and that it does not hide. */
static const char *effect_name(const skirl_scene *scene, uint32_t own_count, uint32_t index) {
    if (index < own_count) {
        return skirl_scene_effect_name(scene, index);
    }
    const char *name = skirl_builtin_effect_name(index - own_count);
    for (uint32_t i = 0; name && i < own_count; i++) {
        if (SDL_strcmp(name, skirl_scene_effect_name(scene, i)) == 0) {
            return "";
        }
    }
    return name;
}

void tools_choose_effect(scene_viewer *viewer, int step) {
    const skirl_scene *scene = viewer->playback.scene;
    uint32_t own_count = 0;
    while (skirl_scene_effect_name(scene, own_count)) {
        own_count++;
    }
    uint32_t count = 0;
    uint32_t at = 0;
    for (const char *name; (name = effect_name(scene, own_count, count)); count++) {
        at = SDL_strcmp(name, viewer->effect) == 0 ? count : at;
    }
    for (uint32_t tries = 0; tries < count; tries++) {
        at = (at + (step > 0 ? 1 : count - 1)) % count;
        const char *name = effect_name(scene, own_count, at);
        if (*name && SDL_strlen(name) < sizeof viewer->effect &&
            SDL_strcmp(name, viewer->effect) != 0) {
            SDL_strlcpy(viewer->effect, name, sizeof viewer->effect);
            return;
        }
    }
}

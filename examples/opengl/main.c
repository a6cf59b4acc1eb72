/* Draws the effects of the scene `arena` with OpenGL 3.3, from a world that has no WebGPU.
 *
 *     example_opengl                  plays it in a window
 *     example_opengl OUT.png [TIME]   saves the frame at so many seconds, and ends
 */
#include "renderer.h"

#include <SDL3/SDL_main.h>
#include <skirl/skirl.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define NEAR_METRES 0.1F
#define FAR_METRES 200.0F
#define BLOW_SECONDS 6.42
#define BOUT_SECONDS 10.0

typedef struct game_state {
    SDL_Window *window;
    renderer renderer;
    skirl_scene *scene;
    skirl_world *world;
    skirl_lists *lists;
} game_state;

static bool succeeds(const game_state *game, skirl_result result) {
    return result == SKIRL_OK || SDL_SetError("%s", skirl_world_error(game->world)->message);
}

/* The lists and the atlas outlast a world, so each bout can have a new one. */
static bool start_bout(game_state *game) {
    skirl_world_destroy(game->world);
    game->world = NULL;
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_CPU;
    desc.tier = SKIRL_TIER_HIGH;
    skirl_error error;
    if (skirl_world_create(&desc, &game->world, &error) != SKIRL_OK) {
        return SDL_SetError("%s", error.message);
    }
    return succeeds(game, skirl_scene_start(game->scene, game->world));
}

static bool load(game_state *game) {
    skirl_scene_desc scene = skirl_scene_defaults();
    scene.text = skirl_builtin_scene_text("arena");
    scene.length = strlen(scene.text);
    skirl_error error;
    if (skirl_scene_read(&scene, &game->scene, &error) != SKIRL_OK) {
        return SDL_SetError("%s", error.message);
    }
    skirl_lists_desc room = skirl_lists_defaults();
    skirl_atlas *atlas = NULL;
    bool is_ok = start_bout(game) &&
                 succeeds(game, skirl_lists_create(game->world, &room, &game->lists)) &&
                 succeeds(game, skirl_atlas_create(game->world, 1024, &atlas)) &&
                 renderer_start(&game->renderer, atlas);
    skirl_atlas_destroy(atlas);
    return is_ok;
}

/* The matrices of gluLookAt and gluPerspective. */
static skirl_lists_frame_desc frame_from(skirl_camera camera, int width, int height) {
    skirl_vec3 eye = camera.position;
    skirl_vec3 back = {eye.x - camera.look_at.x, eye.y - camera.look_at.y,
                       eye.z - camera.look_at.z};
    float level = hypotf(back.x, back.z);
    float length = hypotf(level, back.y);
    float rise = back.y / length;
    const skirl_vec3 axes[] = {{back.z / level, 0, -back.x / level},
                               {-rise * back.x / level, level / length, -rise * back.z / level},
                               {back.x / length, rise, back.z / length}};
    skirl_lists_frame_desc frame = skirl_lists_frame_defaults();
    for (int row = 0; row < 3; row++) {
        frame.view[row] = axes[row].x;
        frame.view[4 + row] = axes[row].y;
        frame.view[8 + row] = axes[row].z;
        frame.view[12 + row] = -(axes[row].x * eye.x + axes[row].y * eye.y + axes[row].z * eye.z);
    }
    frame.projection[5] = 1 / tanf(camera.fov / 2);
    frame.projection[0] = frame.projection[5] * (float)height / (float)width;
    frame.projection[10] = (NEAR_METRES + FAR_METRES) / (NEAR_METRES - FAR_METRES);
    frame.projection[11] = -1;
    frame.projection[14] = 2 * NEAR_METRES * FAR_METRES / (NEAR_METRES - FAR_METRES);
    frame.projection[15] = 0;
    frame.clip_depth = SKIRL_CLIP_MINUS_ONE_TO_ONE;
    frame.width = (uint32_t)width;
    frame.height = (uint32_t)height;
    return frame;
}

static bool draw_moment(game_state *game, double seconds) {
    if (!succeeds(game, skirl_scene_advance(game->scene, game->world, seconds))) {
        return false;
    }
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(game->window, &width, &height);
    skirl_camera camera = {.size = sizeof camera};
    skirl_scene_get_camera(game->scene, &camera);
    skirl_lists_frame_desc frame = frame_from(camera, width, height);
    if (!succeeds(game, skirl_lists_fill(game->world, &frame, game->lists))) {
        return false;
    }
    renderer_draw(&game->renderer, &frame, game->lists);
    renderer_show(&game->renderer);
    return true;
}

static bool save_picture(const game_state *game, const char *path) {
    SDL_Surface *picture = SDL_CreateSurface((int)game->renderer.width, (int)game->renderer.height,
                                             SDL_PIXELFORMAT_RGBX32);
    if (picture) {
        gl.ReadPixels(0, 0, picture->w, picture->h, GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);
    }
    bool is_ok =
        picture && SDL_FlipSurface(picture, SDL_FLIP_VERTICAL) && SDL_SavePNG(picture, path);
    SDL_DestroySurface(picture);
    const skirl_lists *lists = game->lists;
    printf("%u sprites and %u triangles in %u draws; %u dropped\n", lists->sprite_count,
           lists->index_count / 3, lists->draw_count, lists->dropped);
    return is_ok;
}

static bool play(game_state *game) {
    bool is_ok = true;
    for (Uint64 began = SDL_GetTicksNS(); is_ok;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) {
                return true;
            }
        }
        double seconds = (double)(SDL_GetTicksNS() - began) / SDL_NS_PER_SECOND;
        if (seconds > BOUT_SECONDS) {
            is_ok = start_bout(game);
            began = SDL_GetTicksNS();
        } else {
            is_ok = draw_moment(game, seconds) && SDL_GL_SwapWindow(game->window);
        }
    }
    return false;
}

int main(int argc, char **argv) {
    game_state game = {
        .renderer = {.sky = {0.002F, 0.002F, 0.008F}, .lines = {0.05F, 0.16F, 0.4F}}};
    game.window =
        gl_open_window("Skirl with OpenGL", 1280, 720, argc > 1 ? 0 : SDL_WINDOW_RESIZABLE);
    bool is_ok = game.window && load(&game);
    if (is_ok && argc > 1) {
        double seconds = argc > 2 ? SDL_atof(argv[2]) : BLOW_SECONDS;
        is_ok = draw_moment(&game, seconds) && save_picture(&game, argv[1]);
    } else if (is_ok) {
        is_ok = play(&game);
    }
    if (!is_ok) {
        fprintf(stderr, "error: %s\n", SDL_GetError());
    }
    skirl_lists_destroy(game.lists);
    skirl_world_destroy(game.world);
    skirl_scene_destroy(game.scene);
    SDL_Quit();
    return !is_ok;
}

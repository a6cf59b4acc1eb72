/* Missile trails in a Direct3D 11 game, from Skirl's CPU-only core.
 *
 *     example_d3d11                     plays until the window is closed
 *     example_d3d11 FRAMES PICTURE.bmp  draws so many frames, half a second apart, and saves the
 * last
 *
 * particles.c and the HLSL draw Skirl's lists; missiles.c tells Skirl what happens. */
#include "land.h"
#include "missiles.h"
#include "particles.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIXED_FRAME_SECONDS 0.5
#define LONGEST_FRAME_SECONDS 0.25 /* Dragging the window stops the loop, and so the game. */

typedef struct application {
    game_renderer renderer;
    shader_program land_program;
    ID3D11Buffer *land;
    missile_game game;
    skirl_lists *lists;
    particle_renderer particles;
} application;

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM word, LPARAM wide) {
    if (message == WM_CLOSE || (message == WM_KEYDOWN && word == VK_ESCAPE)) {
        PostQuitMessage(0);
        return 0;
    }
    return DefWindowProcW(window, message, word, wide);
}

static HWND open_window(void) {
    const WNDCLASSW kind = {.lpfnWndProc = on_message,
                            .hCursor = LoadCursorW(NULL, IDC_ARROW),
                            .lpszClassName = L"missiles"};
    const DWORD style = WS_CAPTION | WS_SYSMENU | WS_MINIMIZEBOX;
    RECT frame = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
    RegisterClassW(&kind);
    AdjustWindowRect(&frame, style, FALSE);
    HWND window = CreateWindowW(kind.lpszClassName, L"Skirl with Direct3D 11", style | WS_VISIBLE,
                                CW_USEDEFAULT, CW_USEDEFAULT, frame.right - frame.left,
                                frame.bottom - frame.top, NULL, NULL, NULL, NULL);
    require(window ? S_OK : E_FAIL, "Opening a window");
    return window;
}

static bool is_open(void) {
    MSG message;
    while (PeekMessageW(&message, NULL, 0, 0, PM_REMOVE)) {
        if (message.message == WM_QUIT) {
            return false;
        }
        DispatchMessageW(&message);
    }
    return true;
}

static void load_land(application *app) {
    static land_vertex vertices[LAND_VERTICES];
    static const D3D11_INPUT_ELEMENT_DESC inputs[] = {
        {"POSITION", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(land_vertex, position)},
        {"COLOR", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(land_vertex, color)}};
    land_build(vertices);
    app->land = buffer_create(&app->renderer, D3D11_BIND_VERTEX_BUFFER, sizeof vertices, vertices);
    app->land_program = program_create(&app->renderer, L"opaque.hlsl", inputs, ARRAYSIZE(inputs));
}

static void load_particles(application *app) {
    skirl_world *world = app->game.world;
    skirl_lists_desc desc = skirl_lists_defaults();
    skirl_atlas *atlas = NULL;
    check(world, skirl_lists_create(world, &desc, &app->lists));
    check(world, skirl_atlas_create(world, 1024, &atlas));
    app->particles = particles_create(&app->renderer, atlas, app->lists);
    skirl_atlas_destroy(atlas);
}

static void draw_land(const application *app, const skirl_lists_frame_desc *camera) {
    const game_renderer *r = &app->renderer;
    const UINT stride = sizeof(land_vertex);
    const UINT offset = 0;
    float matrices[2][16];
    memcpy(matrices[0], camera->view, sizeof camera->view);
    memcpy(matrices[1], camera->projection, sizeof camera->projection);
    buffer_write(r, r->camera, sizeof matrices, matrices);
    ID3D11DeviceContext_ClearDepthStencilView(r->context, r->depth, D3D11_CLEAR_DEPTH, 1, 0);
    ID3D11DeviceContext_OMSetRenderTargets(r->context, 1, &r->color, r->depth);
    ID3D11DeviceContext_IASetVertexBuffers(r->context, 0, 1, &app->land, &stride, &offset);
    program_use(r, &app->land_program, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_Draw(r->context, LAND_VERTICES, 0);
}

static void run_frame(application *app, double seconds) {
    skirl_lists_frame_desc camera = land_camera();
    missiles_advance(&app->game, seconds);
    check(app->game.world, skirl_lists_fill(app->game.world, &camera, app->lists));
    draw_land(app, &camera);
    particles_draw(&app->renderer, &app->particles, app->lists);
}

static double clock_seconds(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

int wmain(int count, wchar_t **arguments);

int wmain(int count, wchar_t **arguments) {
    long frames = count == 3 ? wcstol(arguments[1], NULL, 10) : 0;
    if (count != 1 && frames < 1) {
        fputs("usage: example_d3d11 [FRAMES PICTURE.bmp]\n", stderr);
        return 2;
    }
    application app = {.renderer = renderer_create(open_window(), SCREEN_WIDTH, SCREEN_HEIGHT),
                       .game = missiles_start()};
    load_land(&app);
    load_particles(&app);

    double seconds = 0;
    for (long frame = 1; is_open(); frame++) {
        double start = clock_seconds();
        run_frame(&app, seconds);
        if (frame == frames) {
            renderer_save(&app.renderer, arguments[2]);
            break;
        }
        require(IDXGISwapChain_Present(app.renderer.chain, 1, 0), "Present");
        seconds +=
            frames ? FIXED_FRAME_SECONDS : fmin(clock_seconds() - start, LONGEST_FRAME_SECONDS);
    }

    particles_destroy(&app.particles);
    skirl_lists_destroy(app.lists);
    skirl_world_destroy(app.game.world);
    program_destroy(&app.land_program);
    RELEASE(app.land);
    renderer_destroy(&app.renderer);
    return 0;
}

/* SDL's events: the window's, the mouse's, and the keys that fly. */
#include "viewer.h"

#define FLIGHT_SPEED 0.6F /* Distances to what the camera looks at, in a second. */
#define HURRY 4.0F
#define NOT_OUR_MODIFIERS (SDL_KMOD_CTRL | SDL_KMOD_ALT | SDL_KMOD_GUI)

/* By their place on the keyboard, whatever its layout. */
static const struct {
    SDL_Scancode key;
    skirl_vec3 way;
} flights[] = {
    {SDL_SCANCODE_W, {0, 0, 1}},  {SDL_SCANCODE_S, {0, 0, -1}}, {SDL_SCANCODE_D, {1, 0, 0}},
    {SDL_SCANCODE_A, {-1, 0, 0}}, {SDL_SCANCODE_E, {0, 1, 0}},  {SDL_SCANCODE_Q, {0, -1, 0}},
};

void input_fly(scene_viewer *viewer, double seconds) {
    uint32_t keys = viewer->held_flights | viewer->begun_flights; /* A tap within a frame counts. */
    viewer->begun_flights = 0;
    float share = FLIGHT_SPEED * (float)seconds * (SDL_GetModState() & SDL_KMOD_SHIFT ? HURRY : 1);
    for (size_t i = 0; i < COUNT(flights); i++) {
        if (keys & (1U << i)) {
            camera_fly(&viewer->rig, times(flights[i].way, share));
            viewer->must_render = true;
        }
    }
}

static uint32_t flight_of(SDL_Scancode key) {
    for (size_t i = 0; i < COUNT(flights); i++) {
        if (flights[i].key == key) {
            return 1U << i;
        }
    }
    return 0;
}

static void handle_key(scene_viewer *viewer, const SDL_KeyboardEvent *key) {
    uint32_t flight = flight_of(key->scancode);
    if (!key->down) {
        if (viewer->held_flights & flight) {
            viewer->held_flights &= ~flight;
            viewer->must_present = true;
            news_add(viewer, "camera", NULL);
        }
    } else if (key->mod & NOT_OUR_MODIFIERS) {
        return; /* Such as a Ctrl-S that was meant for the editor. */
    } else if (flight) {
        viewer->held_flights |= flight;
        viewer->begun_flights |= flight;
    } else {
        keys_press(viewer, key->key, key->repeat);
    }
}

static void scrub(scene_viewer *viewer) {
    double share = (double)(mouse_on_canvas(viewer).x - viewer->timeline.x) / viewer->timeline.w;
    viewer->is_paused = true;
    viewer_seek(viewer, SDL_clamp(share, 0, 1) * viewer->timeline_seconds);
}

static const bar_button *button_under_mouse(const scene_viewer *viewer) {
    SDL_Point at = mouse_on_canvas(viewer);
    for (size_t i = 0; i < viewer->button_count; i++) {
        if (SDL_PointInRect(&at, &viewer->buttons[i].box)) {
            return &viewer->buttons[i];
        }
    }
    return NULL;
}

static drag_kind drag_of(const scene_viewer *viewer, Uint8 button) {
    SDL_Point at = mouse_on_canvas(viewer);
    SDL_Keymod modifiers = SDL_GetModState();
    if (button != SDL_BUTTON_LEFT) {
        return button == SDL_BUTTON_RIGHT ? DRAG_LOOK : DRAG_PAN;
    }
    if (SDL_PointInRect(&at, &viewer->timeline)) {
        return DRAG_SCRUB;
    }
    if (modifiers & SDL_KMOD_SHIFT) {
        return DRAG_PAN;
    }
    bool orbits = viewer->tool == TOOL_ORBIT || (modifiers & NOT_OUR_MODIFIERS);
    return orbits ? DRAG_ORBIT : DRAG_TOOL;
}

static void press(scene_viewer *viewer, Uint8 button) {
    const bar_button *pressed = button == SDL_BUTTON_LEFT ? button_under_mouse(viewer) : NULL;
    if (pressed) {
        keys_press(viewer, pressed->key, false);
        return;
    }
    viewer->mouse.drag = drag_of(viewer, button);
    viewer->mouse.button = button;
    viewer->mouse.has_moved = true;
    if (viewer->mouse.drag == DRAG_SCRUB) {
        scrub(viewer);
    } else if (viewer->mouse.drag == DRAG_TOOL) {
        tools_drag(viewer);
    }
}

static void release(scene_viewer *viewer) {
    if (viewer->mouse.drag == DRAG_TOOL) {
        tools_drag(viewer);
        tools_release(viewer);
    } else if (viewer->mouse.drag != DRAG_SCRUB) {
        news_add(viewer, "camera", NULL);
    }
    viewer->mouse.drag = DRAG_NONE;
}

static void handle_button(scene_viewer *viewer, const SDL_MouseButtonEvent *button) {
    mouse_state *mouse = &viewer->mouse;
    mouse->at = (SDL_FPoint){button->x, button->y};
    if (button->down && mouse->drag == DRAG_NONE) {
        press(viewer, button->button);
    } else if (!button->down && mouse->drag != DRAG_NONE && button->button == mouse->button) {
        release(viewer);
    }
    viewer->must_present = true;
}

static void handle_motion(scene_viewer *viewer, const SDL_MouseMotionEvent *motion) {
    static void (*const moves[DRAG_TOOL + 1])(camera_rig *, float, float) = {
        [DRAG_ORBIT] = camera_orbit, [DRAG_LOOK] = camera_look, [DRAG_PAN] = camera_pan};
    mouse_state *mouse = &viewer->mouse;
    const bar_button *hovered = button_under_mouse(viewer);
    float height =
        (float)viewer->display.height / SDL_GetWindowPixelDensity(viewer->display.window);
    float right = (motion->x - mouse->at.x) / height;
    float down = (motion->y - mouse->at.y) / height;
    mouse->at = (SDL_FPoint){motion->x, motion->y};
    mouse->has_moved = true;
    if (moves[mouse->drag]) {
        moves[mouse->drag](&viewer->rig, right, down);
        viewer->must_render = true;
    } else if (mouse->drag == DRAG_SCRUB) {
        scrub(viewer);
    }
    viewer->must_present |= mouse->drag == DRAG_TOOL || hovered != button_under_mouse(viewer);
}

static void resize(scene_viewer *viewer) {
    window_display *display = &viewer->display;
    uint32_t width = display->width;
    uint32_t height = display->height;
    surface_measure(display);
    if (display->width != width || display->height != height) {
        viewer->resolution = resolution_suited(display);
        viewer->must_render = true;
        news_add(viewer, "resize", NULL);
    }
}

static void handle_window(scene_viewer *viewer, Uint32 type) {
    if (type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) {
        viewer->must_quit = true;
    } else if (type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED) {
        resize(viewer);
    }
    if (viewer->is_hidden != surface_is_hidden(&viewer->display)) {
        viewer->is_hidden = !viewer->is_hidden;
        news_add(viewer, viewer->is_hidden ? "hide" : "show", NULL);
    }
    viewer->must_present = true;
}

void input_handle(scene_viewer *viewer, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_QUIT: /* Closing the window has its own event, so this is mostly a signal. */
        print_note("interrupted");
        viewer->must_quit = true;
        break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        handle_key(viewer, &event->key);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        handle_button(viewer, &event->button);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        handle_motion(viewer, &event->motion);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        camera_zoom(&viewer->rig, event->wheel.y);
        viewer->must_render = true;
        news_add(viewer, "camera", NULL);
        break;
    default:
        if (event->type >= SDL_EVENT_WINDOW_FIRST && event->type <= SDL_EVENT_WINDOW_LAST) {
            handle_window(viewer, event->type);
        }
    }
}

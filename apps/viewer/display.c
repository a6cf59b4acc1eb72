#include "display.h"

#include <wgpu.h>

#define DEFAULT_WIDTH 1280
#define DEFAULT_HEIGHT 720

static void note_fault(window_display *display, const char *what, WGPUStringView message) {
    if (!display->fault[0]) {
        int length = message.data ? (int)SDL_min(message.length, sizeof display->fault) : 0;
        SDL_snprintf(display->fault, sizeof display->fault, "%s: %.*s", what, length,
                     message.data ? message.data : "");
    }
}

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *user, void *unused) {
    (void)unused;
    window_display *display = user;
    if (status == WGPURequestAdapterStatus_Success) {
        display->adapter = adapter;
    } else {
        note_fault(display, "no adapter can draw in this window", message);
    }
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *user, void *unused) {
    (void)unused;
    window_display *display = user;
    if (status == WGPURequestDeviceStatus_Success) {
        display->device = device;
    } else {
        note_fault(display, "the adapter gave no device", message);
    }
}

static void on_lost(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                    void *user, void *unused) {
    (void)device;
    (void)reason;
    (void)unused;
    window_display *display = user;
    note_fault(display, "the GPU was lost", message);
    skirl_device_report_lost(display->lent);
}

static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *user, void *unused) {
    (void)device;
    (void)type;
    (void)unused;
    note_fault(user, "the GPU refused to draw the window", message);
}

bool display_is_sound(const window_display *display) {
    return !display->fault[0] || fail("%s", display->fault);
}

/* wgpu-native aborts if it is asked for a surface and has no driver, so this comes first. */
static bool create_instance(window_display *display) {
    WGPUInstanceExtras extras = {
        .chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
        .backends = WGPUInstanceBackend_Primary,
    };
    display->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    return (display->instance &&
            wgpuInstanceEnumerateAdapters(display->instance, NULL, NULL) > 0) ||
           fail("WebGPU found no adapter; install a Vulkan driver, such as Mesa's");
}

static bool request_adapter(window_display *display) {
    WGPURequestAdapterOptions options = {
        .featureLevel = WGPUFeatureLevel_Core,
        .powerPreference = WGPUPowerPreference_HighPerformance,
        .compatibleSurface = display->surface,
    };
    WGPURequestAdapterCallbackInfo callback = {
        .mode = WGPUCallbackMode_AllowProcessEvents, .callback = on_adapter, .userdata1 = display};
    wgpuInstanceRequestAdapter(display->instance, &options, callback);
    while (!display->adapter && !display->fault[0]) {
        wgpuInstanceProcessEvents(display->instance);
    }
    return display_is_sound(display);
}

/* A later edit may ask for any number of particles, so it takes all that the adapter has. */
static bool request_device(window_display *display) {
    WGPULimits limits = {0};
    wgpuAdapterGetLimits(display->adapter, &limits);
    WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
    WGPUDeviceDescriptor descriptor = {
        .requiredFeatureCount = wgpuAdapterHasFeature(display->adapter, timestamps) ? 1 : 0,
        .requiredFeatures = &timestamps,
        .requiredLimits = &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = on_lost,
                                   .userdata1 = display},
        .uncapturedErrorCallbackInfo = {.callback = on_error, .userdata1 = display},
    };
    WGPURequestDeviceCallbackInfo callback = {
        .mode = WGPUCallbackMode_AllowProcessEvents, .callback = on_device, .userdata1 = display};
    wgpuAdapterRequestDevice(display->adapter, &descriptor, callback);
    while (!display->device && !display->fault[0]) {
        wgpuInstanceProcessEvents(display->instance);
    }
    return display_is_sound(display);
}

static bool lend_device(window_display *display) {
    skirl_lend_desc desc = skirl_lend_defaults();
    desc.instance = display->instance;
    desc.adapter = display->adapter;
    desc.device = display->device;
    desc.may_submit = true;
    desc.timestamps = true;
    skirl_error error;
    if (skirl_device_lend(&desc, &display->lent, &error) != SKIRL_OK) {
        return fail("%s", error.message);
    }
    display->queue = wgpuDeviceGetQueue(display->device);
    display->info.size = sizeof display->info;
    skirl_device_get_info(display->lent, &display->info);
    return true;
}

/* The picture and the overlay are in sRGB already, so the format must not convert them. */
static bool choose_format(window_display *display) {
    WGPUSurfaceCapabilities offered = {0};
    wgpuSurfaceGetCapabilities(display->surface, display->adapter, &offered);
    for (size_t i = 0; i < offered.formatCount && !display->format; i++) {
        WGPUTextureFormat format = offered.formats[i];
        if (format == WGPUTextureFormat_BGRA8Unorm || format == WGPUTextureFormat_RGBA8Unorm) {
            display->format = format;
        }
    }
    wgpuSurfaceCapabilitiesFreeMembers(offered);
    return display->format || fail("the display does not offer eight bits for each colour");
}

static bool create_window(window_display *display, const char *title, const uint32_t size[2]) {
    /* The user comes from an editor, and the first click should count. */
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* The drivers that surface.c knows. */
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "windows,cocoa,x11,wayland", SDL_HINT_DEFAULT);
    if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) {
        return fail("there is no display to open a window on (%s); `skirl render` needs none",
                    SDL_GetError());
    }
    float scale = fmaxf(SDL_GetDisplayContentScale(SDL_GetPrimaryDisplay()), 1);
    int width = size[0] ? (int)size[0] : (int)(DEFAULT_WIDTH * scale);
    int height = size[1] ? (int)size[1] : (int)(DEFAULT_HEIGHT * scale);
    display->window = SDL_CreateWindow(title, width, height,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    return display->window || fail("cannot open a window: %s", SDL_GetError());
}

bool display_open(window_display *display, const char *title, const uint32_t size[2]) {
    if (!create_window(display, title, size) || !create_instance(display) ||
        !surface_create(display) || !request_adapter(display) || !request_device(display) ||
        !lend_device(display) || !choose_format(display)) {
        return false;
    }
    surface_measure(display);
    return true;
}

void display_close(window_display *display) {
    skirl_device_release(display->lent);
    display->lent = NULL;
    if (display->surface) {
        wgpuSurfaceRelease(display->surface);
    }
    if (display->queue) {
        wgpuQueueRelease(display->queue);
    }
    if (display->device) {
        wgpuDeviceRelease(display->device);
    }
    if (display->adapter) {
        wgpuAdapterRelease(display->adapter);
    }
    if (display->instance) {
        wgpuInstanceRelease(display->instance);
    }
    if (display->metal_view) {
        SDL_Metal_DestroyView(display->metal_view);
    }
    if (display->window) {
        SDL_DestroyWindow(display->window);
    }
}

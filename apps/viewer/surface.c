/* WebGPU's surface on the window, for each system's kind of window. */
#include "display.h"

#define PATIENCE_SECONDS 3.0 /* With a surface that gives no texture. */

static WGPUSurface create_from(const window_display *display, const WGPUChainedStruct *source) {
    return wgpuInstanceCreateSurface(display->instance,
                                     &(WGPUSurfaceDescriptor){.nextInChain = source});
}

static WGPUSurface create_x11(window_display *display, SDL_PropertiesID window) {
    WGPUSurfaceSourceXlibWindow source = {
        .chain.sType = WGPUSType_SurfaceSourceXlibWindow,
        .display = SDL_GetPointerProperty(window, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL),
        .window = (uint64_t)SDL_GetNumberProperty(window, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0),
    };
    return create_from(display, &source.chain);
}

static WGPUSurface create_wayland(window_display *display, SDL_PropertiesID window) {
    WGPUSurfaceSourceWaylandSurface source = {
        .chain.sType = WGPUSType_SurfaceSourceWaylandSurface,
        .display = SDL_GetPointerProperty(window, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, NULL),
        .surface = SDL_GetPointerProperty(window, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, NULL),
    };
    return create_from(display, &source.chain);
}

static WGPUSurface create_win32(window_display *display, SDL_PropertiesID window) {
    WGPUSurfaceSourceWindowsHWND source = {
        .chain.sType = WGPUSType_SurfaceSourceWindowsHWND,
        .hinstance = SDL_GetPointerProperty(window, SDL_PROP_WINDOW_WIN32_INSTANCE_POINTER, NULL),
        .hwnd = SDL_GetPointerProperty(window, SDL_PROP_WINDOW_WIN32_HWND_POINTER, NULL),
    };
    return create_from(display, &source.chain);
}

static WGPUSurface create_metal(window_display *display, SDL_PropertiesID window) {
    (void)window;
    display->metal_view = SDL_Metal_CreateView(display->window);
    WGPUSurfaceSourceMetalLayer source = {
        .chain.sType = WGPUSType_SurfaceSourceMetalLayer,
        .layer = display->metal_view ? SDL_Metal_GetLayer(display->metal_view) : NULL,
    };
    return source.layer ? create_from(display, &source.chain) : NULL;
}

static const struct {
    const char *driver;
    WGPUSurface (*create)(window_display *display, SDL_PropertiesID window);
} makers[] = {
    {"x11", create_x11},
    {"wayland", create_wayland},
    {"windows", create_win32},
    {"cocoa", create_metal},
};

bool surface_create(window_display *display) {
    const char *driver = SDL_GetCurrentVideoDriver();
    for (size_t i = 0; i < COUNT(makers); i++) {
        if (SDL_strcmp(driver, makers[i].driver) == 0) {
            display->surface = makers[i].create(display, SDL_GetWindowProperties(display->window));
        }
    }
    return display->surface || fail("WebGPU cannot draw on SDL's display '%s'", driver);
}

void surface_measure(window_display *display) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(display->window, &width, &height);
    int longest = (int)display->info.max_texture_size;
    display->width = (uint32_t)SDL_clamp(width, 1, longest);
    display->height = (uint32_t)SDL_clamp(height, 1, longest);
    display->is_configured = false;
}

bool surface_is_hidden(const window_display *display) {
    SDL_WindowFlags hidden = SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED;
    return (SDL_GetWindowFlags(display->window) & hidden) != 0;
}

/* wgpu-native aborts if it cannot configure a surface. One that has gone offers no formats. */
static bool configure(const window_display *display) {
    WGPUSurfaceCapabilities offered = {0};
    wgpuSurfaceGetCapabilities(display->surface, display->adapter, &offered);
    bool is_there = offered.formatCount > 0;
    wgpuSurfaceCapabilitiesFreeMembers(offered);
    if (is_there) {
        WGPUSurfaceConfiguration configuration = {
            .device = display->device,
            .format = display->format,
            .usage = WGPUTextureUsage_RenderAttachment,
            .width = display->width,
            .height = display->height,
            .alphaMode = WGPUCompositeAlphaMode_Auto,
            .presentMode = WGPUPresentMode_Fifo,
        };
        wgpuSurfaceConfigure(display->surface, &configuration);
    }
    return is_there;
}

WGPUTexture surface_acquire(window_display *display) {
    WGPUSurfaceTexture next = {0};
    if (display->is_configured || configure(display)) {
        wgpuSurfaceGetCurrentTexture(display->surface, &next);
    }
    display->is_configured =
        next.texture || next.status == WGPUSurfaceGetCurrentTextureStatus_Timeout;
    if (display->is_configured) {
        display->refused_since = 0;
    } else if (display->refused_since == 0) {
        display->refused_since = now_seconds();
    } else if (now_seconds() - display->refused_since > PATIENCE_SECONDS) {
        SDL_strlcpy(display->fault, "the window's surface was lost", sizeof display->fault);
    }
    return next.texture;
}

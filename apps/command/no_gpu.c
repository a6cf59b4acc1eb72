/* The commands that need WebGPU, in a build without it. */
#include "messages.h"
#include "options.h"

#include <stdlib.h>

static int refuse(const char *command) {
    fail("%s needs WebGPU, and this build of Skirl has none", command);
    return EXIT_FAILURE;
}

int run_render(const command_options *options) {
    (void)options;
    return refuse("render");
}

int run_flipbook(const command_options *options) {
    (void)options;
    return refuse("flipbook");
}

int run_bench(const command_options *options) {
    (void)options;
    return refuse("bench");
}

/* The options ask the stage for these. */
const char *skirl_stage_feature_name(uint32_t number) {
    (void)number;
    return NULL;
}

const char *skirl_debug_view_name(skirl_debug_view view) {
    (void)view;
    return NULL;
}

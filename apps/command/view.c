/* skirl view. The viewer is a program of its own, so that this one needs no window system. */
#include "messages.h"
#include "options.h"
#include "output.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#define VIEWER_NAME "skirl-view"

static bool find_own_path(char *path) {
    char link[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
#endif
    return realpath(link, path) || fail("cannot find this program's folder: %s", strerror(errno));
}

int run_view(const command_options *options) {
    char own[PATH_MAX];
    char viewer[PATH_MAX];
    if (!find_own_path(own) ||
        !output_name(viewer, "%.*s/" VIEWER_NAME, (int)(strrchr(own, '/') - own), own)) {
        return EXIT_FAILURE;
    }
    char **arguments = options->arguments - 1; /* Where the command's name was. */
    arguments[0] = viewer;
    execv(viewer, arguments);
    if (errno == ENOENT) {
        fail("view needs the program %s, which is not there. It is built with WebGPU and SDL3: "
             "run `make viewer` in Skirl's source, or install a package that has it",
             viewer);
    } else {
        fail("cannot run %s: %s", viewer, strerror(errno));
    }
    return EXIT_FAILURE;
}

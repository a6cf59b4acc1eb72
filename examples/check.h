/* How the examples handle errors: they print Skirl's message and stop. A game can log it and go on,
 * since a call that fails changes nothing. */
#ifndef EXAMPLES_CHECK_H
#define EXAMPLES_CHECK_H

#include <skirl/skirl.h>

#include <stdio.h>
#include <stdlib.h>

/* Where the shaders and scene files are. */
#ifndef EXAMPLES_FOLDER
#define EXAMPLES_FOLDER "."
#endif

static inline void require(bool is_ok, const char *message) {
    if (!is_ok) {
        fprintf(stderr, "error: %s\n", message);
        exit(1);
    }
}

static inline void check(const skirl_world *world, skirl_result result) {
    require(result == SKIRL_OK, skirl_world_error(world)->message);
}

static inline skirl_world *create_world(const skirl_world_desc *desc) {
    skirl_world *world = NULL;
    skirl_error error;
    require(skirl_world_create(desc, &world, &error) == SKIRL_OK, error.message);
    return world;
}

#endif

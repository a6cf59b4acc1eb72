#include "rival.h"

#include "bullet.h"
#include "command/clock.h"
#include "command/messages.h"
#include "command/options.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>

#define TICK_SECONDS (1.0F / 60)
#define MAX_SUBSTEPS 256
#define MAX_TRIALS 6

/* A stretch that is this much more still counts as equal. */
#define LENIENCE 1.05

/* Each count of iterations gets the fewest substeps that will do. With one iteration Bullet's sheet
 * blows up, and stretch falls faster with substeps than with iterations, so more only cost time. */
static const uint32_t iteration_counts[] = {2, 4, 8, 16};

typedef struct contest {
    const bullet_calls *bullet;
    uint32_t side, ticks;
    double mean_stretch;
    float *vertices;
} contest;

/* It stays loaded. */
static const bullet_calls *load_bullet(void) {
    void *module = dlopen(BULLET_MODULE, RTLD_NOW);
    return module ? dlsym(module, BULLET_SYMBOL) : NULL;
}

bool rival_is_there(void) {
    return load_bullet() != NULL;
}

static rival_swing swing(const contest *rules, uint32_t substeps, uint32_t iterations) {
    rival_swing done = {substeps, iterations};
    bullet_sheet *sheet = rules->bullet->create(rules->side, iterations);
    for (uint32_t tick = 0; tick < rules->ticks; tick++) {
        double start = clock_seconds();
        rules->bullet->tick(sheet, TICK_SECONDS, substeps);
        done.milliseconds += 1000 * (clock_seconds() - start) / rules->ticks;
        rules->bullet->read(sheet, rules->vertices);
        sheet_note_stretch(rules->vertices, rules->side, 1, &done.stretch);
    }
    rules->bullet->destroy(sheet);
    return done;
}

/* Stretch falls about as the square of the substeps, which guides a search from `guess`. It gives
 * no substeps if none would do. */
static rival_swing fewest_substeps(const contest *rules, uint32_t iterations, double guess) {
    rival_swing found = {0};
    uint32_t low = 1;
    uint32_t high = MAX_SUBSTEPS;
    for (int trial = 0; trial < MAX_TRIALS && low <= high; trial++) {
        uint32_t substeps = (uint32_t)fmin(fmax(ceil(guess), low), high);
        rival_swing tried = swing(rules, substeps, iterations);
        if (tried.stretch.mean <= rules->mean_stretch) {
            found = tried;
            high = substeps - 1;
        } else {
            low = substeps + 1;
        }
        guess = substeps * sqrt(tried.stretch.mean / rules->mean_stretch);
    }
    return found;
}

bool rival_match(uint32_t side, uint32_t ticks, double mean_stretch, rival_swing *best) {
    contest rules = {load_bullet(), side, ticks, LENIENCE * mean_stretch,
                     malloc(sizeof(float[3]) * side * side)};
    if (!rules.bullet || !rules.vertices) {
        free(rules.vertices);
        return fail("cannot make Bullet's sheet");
    }
    *best = (rival_swing){.milliseconds = INFINITY};
    double guess = side / 8.0;
    for (size_t i = COUNT(iteration_counts); i-- > 0;) {
        rival_swing found = fewest_substeps(&rules, iteration_counts[i], guess);
        if (found.substeps > 0 && found.milliseconds < best->milliseconds) {
            *best = found;
        }
        guess = sqrt(2) * fmax(found.substeps, guess);
    }
    free(rules.vertices);
    return best->substeps > 0 ||
           fail("Bullet does not get down to a stretch of %.3g%% in %d substeps",
                100 * mean_stretch, MAX_SUBSTEPS);
}

/* The rows of effect definitions, and the drafts that a scene's blocks are read into. */
#ifndef SKL_EFFECTS_DEFINITION_ROWS_H
#define SKL_EFFECTS_DEFINITION_ROWS_H

#include "schema/rows.h"
#include "skirl/effects.h"
#include "skirl/particles.h"
#include "text/tree.h"

/* With these, nothing that a particle does in its longest life overflows a float, squared. */
#define SKL_MAX_LENGTH 1.0e6       /* m */
#define SKL_MAX_SIZE 1.0e4         /* m */
#define SKL_MAX_SPEED 1.0e5        /* m/s */
#define SKL_MAX_ACCELERATION 1.0e4 /* m/s² */
#define SKL_MIN_SECONDS 1.0e-3

/* A desc, and what a scene can say besides. NaN is a number that it has not said. */
typedef struct skl_particles_draft {
    skirl_particles_desc desc;
    skirl_particles_desc base; /* What the scene's keys are read over. */
    bool is_trait;             /* An object's trait, which has defaults of its own. */
    uint32_t sub_emitter_count;
    uint32_t count;
    int space;
    int emit_from;
    int easing;
    const char *material;
    bool loops;
    bool plays_once;
    bool spins_both_ways;
    float opacity;
    float opacity_end;
    float size_end;
    float turbulence;
    skirl_vec3 launch;
    skirl_vec3 gravity;
    skirl_vec3 wind;
    skirl_color color_start;
    skirl_color color_end;
    /* What last said each of these, or NULL. */
    struct {
        const skl_node *loop, *interval, *launch, *direction, *speed, *spread, *shape, *blend,
            *intensity, *color_times, *size_times;
    } said;
} skl_particles_draft;

typedef struct skl_effect_draft {
    skirl_effect_desc desc;
    uint32_t part_count;
} skl_effect_draft;

/* Modules whose rows lie in those drafts. Rows that are not SKL_SCENE_ONLY lie in the descs. */
extern const skl_row skl_particles_module;
extern const skl_row skl_effect_module;

#endif

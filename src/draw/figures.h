/* A world's bodies as things to draw, for views and for the stage. A figure is one body in one
 * form, and all that share a form and a shape are drawn at once. */
#ifndef SKL_DRAW_FIGURES_H
#define SKL_DRAW_FIGURES_H

#include "draw/figure_shared.h"
#include "draw/shapes.h"

/* With an opacity under 1, cloth is sheer and any other body is clear. */
typedef enum skl_clarity { SKL_SOLID, SKL_CLEAR, SKL_SHEER, SKL_CLARITIES } skl_clarity;

/* What figure.wgsl binds, after the view. */
typedef enum skl_figure_slot {
    SKL_FIGURE_BATCH = 1,
    SKL_FIGURE_LIST,
    SKL_FIGURE_WORDS,
    SKL_FIGURE_SHOWN,
    SKL_FIGURE_FACES,
    SKL_FIGURE_POSES,
    SKL_FIGURE_SLOTS
} skl_figure_slot;

/* A bit for each form that follows rigid pieces. The rest follow particles. */
#define SKL_RIGID_FORMS (1U << SKL_FIGURE_PIECES | 1U << SKL_FIGURE_PRIMITIVE)

/* One for each form, and then one for each primitive. */
#define SKL_FIGURE_GROUPS (SKL_FIGURE_FORMS + SKL_PRIMITIVES)

typedef struct skl_figure_group {
    uint32_t first, count;
    uint32_t items;
} skl_figure_group;

/* What is worked out once for a body. */
typedef struct skl_measure {
    uint32_t vertex_word, triangle_word;
    skirl_vec3 size, axis; /* As in skl_figure. */
} skl_measure;

typedef struct skl_figures {
    skl_shapes shapes; /* Made with the first body. */
    WGPUBuffer skins;
    uint64_t skin_words, word_capacity;
    skl_measure *measures; /* By slot. */
    uint32_t measure_capacity;
    uint64_t known; /* Bodies with a lower serial have been taken in. */
    uint32_t forms; /* A bit for each that a body has had. */

    skl_figure *list;
    uint32_t count, capacity;
    skl_figure_group groups[SKL_CLARITIES][SKL_FIGURE_GROUPS];
    bool is_listed;
    uint64_t listed_version;
    uint64_t listings; /* So far. */

    /* The list, and on the CPU back end the state. They last for a frame, or until a tick. */
    skl_binding uploads[SKL_FIGURE_SLOTS];
    uint64_t upload_stamp, upload_ticks;
} skl_figures;

/* drawing.c. The world has had a view. */

skl_figures *skl_world_figures(const skirl_world *world);

/* skins.c */

/* Takes in the bodies that are new, and notes that looks may have changed. */
skirl_result skl_figures_follow(skirl_world *world);
void skl_figures_release(skirl_world *world);

/* figures.c */

/* A bit for each form that a body has. */
uint32_t skl_forms_of(const skirl_world *world, uint32_t slot);

/* Brings the list and its groups up to date, as the next call does too. */
void skl_figures_list(const skirl_world *world);
bool skl_figures_any(const skirl_world *world, skl_clarity clarity);

/* figure_draws.c. All but the last need the world's gpu open. */

/* Outside any pass: sends the GPU the bodies that were made since the last step. */
void skl_figures_flush(const skirl_world *world);

/* Fills the slots of the list, the skins and the state. */
void skl_figures_bind(const skirl_world *world, skl_binding bindings[SKL_FIGURE_SLOTS]);

typedef struct skl_figure_pass {
    skl_point eye;
    skl_clarity clarity;
    uint32_t most_vertices; /* Of a draw. It takes the finest detail that keeps within them. */
    bool is_mirrored;       /* The camera turns windings round. */
    bool shows_back;        /* It draws the sides that look away. */
} skl_figure_pass;

typedef struct skl_figure_draw {
    uint32_t next_group; /* Start it at 0. */
    uint32_t form;
    uint32_t vertices;
    skl_binding bindings[SKL_MAX_SLOTS];
} skl_figure_draw;

/* Gives each of a pass's draws in turn, then false. It records nothing. */
bool skl_figures_next_draw(const skirl_world *world, const skl_figure_pass *pass,
                           skl_figure_draw *draw);

/* Sets a program's slots, its first constant, its topology and its culling. */
void skl_figures_describe(uint32_t form, skl_clarity clarity, skl_program_desc *desc);

#endif

/* What holds the particles and runs a tick's tables: the CPU or the GPU. */
#ifndef SKL_EFFECTS_SOLVER_H
#define SKL_EFFECTS_SOLVER_H

#include "archive/archive.h"
#include "effects/effects.h"
#include "effects/tick.h"

/* The size of each half of the particle memory, and of the marks. */
typedef struct skl_extent {
    uint32_t words, chunks;
} skl_extent;

typedef struct skl_solver skl_solver;
typedef struct skl_capture skl_capture;

/* Only the GPU has the last two. */
typedef enum skl_solver_array {
    SKL_SOLVER_PARTICLES,
    SKL_SOLVER_DROPS,
    SKL_SOLVER_ACCOUNTS
} skl_solver_array;

typedef struct skl_solver_calls {
    void (*destroy)(skl_solver *solver);
    /* Makes new memory. Once the systems have their places in it, `move` takes the particles there
     * from their settled places, now or before they are next used. */
    skirl_result (*resize)(skl_solver *solver, skl_extent extent);
    void (*move)(skl_solver *solver);
    void (*run)(skl_solver *solver, const skl_tick *tick);
    void (*report)(skl_solver *solver);
    bool (*poll)(skl_solver *solver);
    /* Fills the capture's memory and completes its counts, now or in a later poll. */
    skirl_result (*capture)(skl_solver *solver, skl_capture *capture);
    /* Saves or loads some words of an array, as skl_archive_bulk does. */
    const void *(*archive)(skl_solver *solver, skl_archive *archive, skl_solver_array array,
                           size_t word, size_t count);
    /* Ends a load: takes the systems' live counts, starts its tallies from zero, and drops the
     * reports that are on their way. NULL on the CPU. */
    void (*restart)(skl_solver *solver, skl_archive *archive);
} skl_solver_calls;

/* The first field of either solver. */
struct skl_solver {
    const skl_solver_calls *calls;
    skl_effects *effects;
    uint64_t most_bytes; /* In one half. */
    bool is_on_gpu;
};

/* Either one, with its memory. */
skirl_result skl_solver_create(skl_effects *effects, skl_engine engine, skl_extent room,
                               skl_solver **solver);
skirl_result skl_solver_cpu_create(skl_effects *effects, skl_engine engine, skl_solver **solver);
skirl_result skl_solver_gpu_create(skl_effects *effects, skl_engine engine, skl_solver **solver);

/* The half that the last tick wrote. */
const uint32_t *skl_solver_cpu_memory(const skl_solver *solver);

/* A pool's first particles are two runs of words: its blocks, and its looks. */
typedef struct skl_word_run {
    size_t from, to, count;
} skl_word_run;

typedef struct skl_pool_copy {
    skl_word_run runs[2];
} skl_pool_copy;

static inline skl_pool_copy skl_copy_of(skl_place from, skl_place to, uint32_t particles) {
    size_t blocks = skl_divide_up(particles, SKL_BLOCK_SIZE);
    return (skl_pool_copy){
        {{from.first_word, to.first_word, blocks * SKL_BLOCK_WORDS},
         {from.looks_word, to.looks_word, from.looks_word == SKL_NO_LOOKS ? 0 : particles}}};
}

void skl_copy_pool(const uint32_t *from, uint32_t *to, skl_pool_copy copy);

/* Copies particles. Neither run crosses the end of a block, and both have looks or neither. */
void skl_copy_run(const uint32_t *from, skl_place from_place, uint32_t from_index, uint32_t *to,
                  skl_place to_place, uint32_t to_index, uint32_t count);

/* Places a pool of so many particles at `*words`, and moves that past it. */
skl_place skl_place_pool(uint32_t *words, uint32_t particles, bool has_looks);

typedef struct skl_captured_pool {
    skl_appearance appearance;
    skirl_effect effect;
    uint32_t slot, serial, most;
    skl_place place;
    uint64_t spawned, dropped;
} skl_captured_pool;

typedef struct skl_captured_emitter {
    skirl_instance instance;
    skl_point anchor;
    skirl_color color;
    float scale;
    uint64_t spawned, dropped;
} skl_captured_emitter;

/* Its memory is laid out as a half is, with no room to spare. */
struct skl_capture {
    enum { SKL_CAPTURE_NONE, SKL_CAPTURE_PENDING, SKL_CAPTURE_READY } state;
    uint32_t *memory;
    uint32_t words;
    skl_captured_pool *pools;
    skl_captured_emitter *emitters;
    uint32_t pool_count, emitter_count;
};

#endif

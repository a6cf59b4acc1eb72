/* Each case, and what it is held against. */
#include "scenes.h"

const bench_case bench_cases[BENCH_CASE_COUNT] = {
    {"ambient", "Ultra rain and fog", 0, 0, fill_ambient, measure_drawing, UNIT_MILLISECONDS, 0.6,
     "three.js", 37.1},
    {"rain", "Rain", 1000000, 20000, fill_rain, measure_drawing, UNIT_MILLISECONDS, 0.9, "three.js",
     15.0},
    {"sprites", "Alpha-blended sprites, sorted", 1000000, 20000, fill_sprites, measure_drawing,
     UNIT_MILLISECONDS, 1.3, "hardware raster", 11.1},
    {"step", "Step with gravity, drag and ageing", 10000000, 100000, fill_fountain, measure_step,
     UNIT_MILLISECONDS, 0.4, "copying 32 bytes each", 0.22},
    {"instances", "CPU time a frame, instances of 100", 100000, 10000, fill_instances,
     measure_cpu_frame, UNIT_MILLISECONDS, 0.5},
    {"cpu", "CPU step with noise, one thread", 100000, 100000, fill_noisy_fountain, measure_kernel,
     UNIT_TIMES_AS_FAST, 4},
    {"memory", "Simulation memory for a plain particle", 1000000, 1000000, fill_fountain,
     measure_memory, UNIT_BYTES, 80},

    {"dam-1m", "Dam break, a substep with sorting", 1000000, 5000, fill_dam_break,
     measure_dam_break, UNIT_MILLISECONDS, 0.3, "WebGPU-Ocean", 3.57},
    {"dam-4m", "Dam break, a substep with sorting", 4000000, 10000, fill_dam_break,
     measure_dam_break, UNIT_MILLISECONDS, 1.2, "WebGPU-Ocean", 13.2},
    {"ocean-100k", "Ocean, a frame's step and surface", 100000, 3000, fill_ocean, measure_ocean,
     UNIT_MILLISECONDS, 1, .game_fps = 60},
    {"ocean-300k", "Ocean, a frame's step and surface", 300000, 9000, fill_ocean, measure_ocean,
     UNIT_MILLISECONDS, 2, .game_fps = 30},
    {"shared", "Filling the shared buffer", 300000, 9000, fill_dam_break, measure_shared_buffer,
     UNIT_MILLISECONDS, 0.05},
    {"fluid-cpu", "CPU fluid substep, one thread", 100000, 100000, fill_dam_break,
     measure_fluid_kernel, UNIT_TIMES_AS_FAST, 3},
    {"fluid-memory", "Memory for a fluid particle, with grid", 1000000, 1000000, fill_dam_break,
     measure_fluid_memory, UNIT_BYTES, 128},
};

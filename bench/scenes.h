/* What the cases simulate. Each fills a new world with so many particles, or prints why it fails.
 */
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "bench.h"

/* effect_scenes.c */
bool fill_ambient(bench_scene *scene, uint32_t count);
bool fill_rain(bench_scene *scene, uint32_t count);
bool fill_sprites(bench_scene *scene, uint32_t count);
bool fill_fountain(bench_scene *scene, uint32_t count);
bool fill_noisy_fountain(bench_scene *scene, uint32_t count);
bool fill_instances(bench_scene *scene, uint32_t count);

/* fluid_scenes.c */

/* WebGPU-Ocean's dam break is in grid units. A cell is taken as a metre, and so many of its units
 * of time as a second, which is one tick: enough that rounding to whole substeps hardly matters. */
#define DAM_BREAK_PACE 4.0F
#define DAM_BREAK_TICK_RATE 1.0F
#define DAM_BREAK_GRAVITY (0.3F * DAM_BREAK_PACE * DAM_BREAK_PACE)
#define DAM_BREAK_PEER_SUBSTEP 0.2
#define DAM_BREAK_DENSITY 4.0F /* Particles in a cell, each of unit mass. */

/* Tait's law with this modulus is the peer's pressure, 3((density / 4)^5 - 1). */
#define DAM_BREAK_MODULUS (15.0F * DAM_BREAK_PACE * DAM_BREAK_PACE)

/* Its world needs that gravity and tick rate. */
bool fill_dam_break(bench_scene *scene, uint32_t count);
bool fill_ocean(bench_scene *scene, uint32_t count);
bool fill_plain_ocean(bench_scene *scene, uint32_t count); /* With no whitewater. */
bool fill_drape(bench_scene *scene, uint32_t count);       /* The count is its fluid's. */

/* body_scenes.c */

#define CROWD_SIGHT_METRES 2.0F

bool fill_sheet(bench_scene *scene, uint32_t count);
bool fill_bare_sheet(bench_scene *scene, uint32_t count); /* With no bending, damping or air. */
bool fill_sheets(bench_scene *scene, uint32_t count);
bool fill_meeting_sheets(bench_scene *scene, uint32_t count);
bool fill_crowd(bench_scene *scene, uint32_t count);
bool fill_pile(bench_scene *scene, uint32_t count);
bool fill_waking_pile(bench_scene *scene, uint32_t count);

#endif

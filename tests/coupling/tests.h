/* The tests are one program, since a software adapter takes seconds to load their pipelines. */
#ifndef TESTS_COUPLING_TESTS_H
#define TESTS_COUPLING_TESTS_H

#include "coupling/fixture.h"

/* floating.c */
void a_hull_floats_at_the_draught_of_archimedes(void **state);
void crates_and_jellies_float_at_the_draught_of_archimedes(void **state);
void the_light_float_and_the_heavy_sink(void **state);
void a_sinking_weight_sends_a_solitary_wave(void **state);

/* cloth.c */
void sheets_and_ropes_float_or_sink_by_their_density(void **state);
void a_falling_sheet_gives_no_more_energy_than_it_has(void **state);
void a_bowl_holds_its_water(void **state);
void a_sheet_dries_once_its_pool_is_gone(void **state);

/* exchange.c */
void momentum_is_kept(void **state);
void runs_give_the_same_bits(void **state);
void bodies_go_on_after_a_lost_device_as_on_the_cpu(void **state);
void a_body_made_under_water_rises_gently(void **state);
void a_flood_wakes_what_sleeps(void **state);

#endif

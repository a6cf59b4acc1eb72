skirl_add_test(neighbour_grid SOURCES grid.c inside.c)
skirl_add_test(crowds SOURCES crowds.c fixture.c)
skirl_add_test(grains SOURCES grains.c fixture.c)
skirl_add_test(crowd_and_grain_calls SOURCES calls.c fixture.c)

skirl_add_test(fluid_kernels SOURCES kernels.c)

skirl_add_test(fluid_kernels SOURCES kernels.c)
foreach(name dam_break pools materials limits colliders taps repeats calls)
    skirl_add_test(fluid_${name} SOURCES ${name}.c fixture.c)
endforeach()

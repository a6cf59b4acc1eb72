foreach(name clock tiers calls)
    skirl_add_test(world_${name} SOURCES ${name}.c)
endforeach()
skirl_add_test(world_devices SOURCES devices.c GPU)

foreach(name ambient bursts trails)
    skirl_add_test(preset_${name} SOURCES ${name}.c fixture.c)
endforeach()

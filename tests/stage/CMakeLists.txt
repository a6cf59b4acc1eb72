# One program, so that its tests share the pipelines that the device has compiled.
if(TARGET skirl_stage)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    skirl_add_test(stage GPU LIBRARIES skirl_stage SOURCES ${sources})
endif()

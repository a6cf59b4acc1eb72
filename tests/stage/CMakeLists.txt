# One program, so that its tests share the pipelines that the device has compiled.
if(TARGET skirl_stage)
    skirl_add_test(stage GPU LIBRARIES skirl_stage
        SOURCES main.c photo.c arena.c bodies.c calls.c effects.c film.c lighting.c mirror.c
        outputs.c surfaces.c)
endif()

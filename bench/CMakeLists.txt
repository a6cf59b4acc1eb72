# `skirl bench`: a small WebGPU host, built into the command.
skirl_embed_shaders(skirl_bench_shaders ${PROJECT_BINARY_DIR}/bench/shaders)
add_dependencies(skirl_command skirl_bench_shaders)
target_sources(skirl_command PRIVATE
    cases.c command.c copy.c effect_scenes.c fluid_scenes.c host.c measure.c measure_fluid.c picture.c
    run.c table.c timing.c)
target_include_directories(skirl_command PRIVATE ${PROJECT_SOURCE_DIR}/apps ${SKIRL_GENERATED})
target_link_libraries(skirl_command PRIVATE skirl_cglm)

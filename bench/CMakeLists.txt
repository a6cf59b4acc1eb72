# `skirl bench`: a small WebGPU host, built into the command.
skirl_embed_shaders(skirl_bench_shaders ${PROJECT_BINARY_DIR}/bench/shaders)
add_dependencies(skirl_command skirl_bench_shaders)
target_sources(skirl_command PRIVATE
    body_scenes.c cases.c command.c copy.c effect_scenes.c fluid_scenes.c host.c measure.c
    measure_bodies.c measure_fluid.c measure_lists.c measure_props.c measure_scene.c measure_snapshot.c
    picture.c rival.c run.c sheet.c stage_run.c table.c timing.c)
target_include_directories(skirl_command PRIVATE ${PROJECT_SOURCE_DIR}/apps ${SKIRL_GENERATED})
target_link_libraries(skirl_command PRIVATE skirl_cglm ${CMAKE_DL_LIBS})

# Bullet is optional, and only this module links it. The command loads it from its own folder.
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
include(CheckLanguage)
if(bullet_FOUND)
    check_language(CXX)
endif()
if(bullet_FOUND AND CMAKE_CXX_COMPILER)
    enable_language(CXX)
    add_library(skirl_bench_bullet MODULE bullet.cpp)
    set_target_properties(skirl_bench_bullet PROPERTIES PREFIX "" SUFFIX .so
        LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:skirl_command>)
    target_compile_options(skirl_bench_bullet PRIVATE -Wall -Wextra $<$<BOOL:${SKIRL_WERROR}>:-Werror>)
    target_link_libraries(skirl_bench_bullet PRIVATE PkgConfig::bullet)
    set_property(TARGET skirl_command APPEND PROPERTY BUILD_RPATH $<TARGET_FILE_DIR:skirl_command>)
    add_dependencies(skirl_command skirl_bench_bullet)
endif()

if(NOT SKIRL_WEBGPU)
    return()
endif()

skirl_embed_shaders(test_draw_shaders ${CMAKE_CURRENT_BINARY_DIR}/shaders)
add_library(test_draw_host STATIC host.c lamps.c picture.c scenes.c)
skirl_compile_settings(test_draw_host)
add_dependencies(test_draw_host test_draw_shaders)
target_include_directories(test_draw_host PUBLIC ${SKIRL_GENERATED})
target_link_libraries(test_draw_host PUBLIC skirl_test_support test_gpu_requests skirl_cglm)

foreach(name sort sprites meshes trails paths hosts calls)
    skirl_add_test(draw_${name} GPU SOURCES ${name}.c LIBRARIES test_draw_host)
endforeach()

foreach(name bodies body_meshes lights)
    skirl_add_test(draw_${name} GPU SOURCES ${name}.c body_tests.c LIBRARIES test_draw_host)
endforeach()

# One program, so that the fluids' shaders are compiled once.
file(GLOB fluid_sources CONFIGURE_DEPENDS fluid_*.c)
skirl_add_test(draw_fluids GPU SOURCES ${fluid_sources} LIBRARIES test_draw_host)

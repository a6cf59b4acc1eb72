add_library(test_draw_lists_rig STATIC rig.c)
skirl_compile_settings(test_draw_lists_rig)
target_link_libraries(test_draw_lists_rig PUBLIC skirl_test_support)

foreach(name sprites trails calls)
    skirl_add_test(draw_lists_${name} SOURCES ${name}.c LIBRARIES test_draw_lists_rig)
endforeach()

if(SKIRL_EXAMPLES AND SKIRL_WEBGPU AND TARGET SDL3::SDL3)
    skirl_add_test(draw_lists_opengl GPU SOURCES opengl.c
        LIBRARIES example_opengl_renderer test_draw_host)
    foreach(shader game particles)
        file(GENERATE OUTPUT $<TARGET_FILE_DIR:test_draw_lists_opengl>/${shader}.glsl
            INPUT ${PROJECT_SOURCE_DIR}/examples/opengl/${shader}.glsl)
    endforeach()
endif()

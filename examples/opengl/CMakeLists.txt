include(${PROJECT_SOURCE_DIR}/cmake/sdl3.cmake)
if(NOT TARGET SDL3::SDL3)
    return()
endif()

# The image test draws with this very renderer.
add_library(example_opengl_renderer STATIC gl.c renderer.c)
skirl_compile_settings(example_opengl_renderer)
target_include_directories(example_opengl_renderer PUBLIC .)
target_link_libraries(example_opengl_renderer PUBLIC skirl::skirl SDL3::SDL3)

add_executable(example_opengl main.c)
skirl_compile_settings(example_opengl)
target_link_libraries(example_opengl PRIVATE example_opengl_renderer $<$<BOOL:${UNIX}>:m>)

# The program compiles its shaders when it starts, and looks for them beside itself.
file(GENERATE OUTPUT $<TARGET_FILE_DIR:example_opengl>/game.glsl INPUT game.glsl)
file(GENERATE OUTPUT $<TARGET_FILE_DIR:example_opengl>/particles.glsl INPUT particles.glsl)

if(SKIRL_TESTS)
    add_test(NAME example_opengl COMMAND example_opengl arena.png 1.95)
    set_tests_properties(example_opengl PROPERTIES LABELS gpu ENVIRONMENT SDL_VIDEO_DRIVER=offscreen
        PASS_REGULAR_EXPRESSION "[0-9][0-9][0-9]+ sprites and [1-9][0-9]+ triangles in 2 draws; 0 dropped"
        FAIL_REGULAR_EXPRESSION "error:")
endif()

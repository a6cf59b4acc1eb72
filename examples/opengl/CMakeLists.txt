# It builds with Skirl, or alone against an installed Skirl.
cmake_minimum_required(VERSION 3.21)
project(skirl_opengl LANGUAGES C)
if(PROJECT_IS_TOP_LEVEL)
    find_package(skirl REQUIRED)
    find_package(SDL3 3.4 CONFIG REQUIRED)
elseif(NOT COMMAND skirl_compile_settings)
    find_package(SDL3 3.4 CONFIG)
endif()
if(NOT TARGET SDL3::SDL3)
    return()
endif()

# The image test draws with this very renderer.
add_library(example_opengl_renderer STATIC gl.c renderer.c)
target_include_directories(example_opengl_renderer PUBLIC .)
target_link_libraries(example_opengl_renderer PUBLIC skirl::skirl SDL3::SDL3)

add_executable(example_opengl main.c)
target_link_libraries(example_opengl PRIVATE example_opengl_renderer $<$<BOOL:${UNIX}>:m>)
if(COMMAND skirl_compile_settings)
    skirl_compile_settings(example_opengl_renderer)
    skirl_compile_settings(example_opengl)
endif()

# The program compiles its shaders when it starts, and looks for them beside itself.
file(GENERATE OUTPUT $<TARGET_FILE_DIR:example_opengl>/game.glsl INPUT game.glsl)
file(GENERATE OUTPUT $<TARGET_FILE_DIR:example_opengl>/particles.glsl INPUT particles.glsl)

if(SKIRL_TESTS)
    add_test(NAME example_opengl COMMAND example_opengl arena.png 1.95)
    set_tests_properties(example_opengl PROPERTIES LABELS gpu ENVIRONMENT SDL_VIDEO_DRIVER=offscreen
        PASS_REGULAR_EXPRESSION "[0-9][0-9][0-9]+ sprites and [1-9][0-9]+ triangles in 2 draws; 0 dropped"
        FAIL_REGULAR_EXPRESSION "error:")
endif()

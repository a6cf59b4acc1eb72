# These need Xvfb and xdotool.
if(NOT TARGET skirl_viewer OR NOT TARGET skirl_command OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()

skirl_add_test(viewer GPU SOURCES desk.c viewer.c LIBRARIES PkgConfig::viewer_jansson SDL3::SDL3)
add_dependencies(test_viewer skirl_command skirl_viewer)
target_compile_definitions(test_viewer PRIVATE _DEFAULT_SOURCE _XOPEN_SOURCE=700
    COMMAND_PATH="$<TARGET_FILE:skirl_command>")

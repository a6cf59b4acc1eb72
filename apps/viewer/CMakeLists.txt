# skirl-view, which `skirl view` runs. It uses the public headers only, and needs no POSIX.
add_executable(skirl_viewer
    bar.c camera.c canvas.c display.c frame.c gestures.c input.c keyframes.c keys.c main.c meters.c
    news.c panels.c playback.c resolution.c scene.c screen.c screenshot.c surface.c tools.c watch.c
    ../command/help.c ../command/messages.c ../command/options.c ../command/scene_file.c)
skirl_compile_settings(skirl_viewer)
set_target_properties(skirl_viewer PROPERTIES OUTPUT_NAME skirl-view)
skirl_embed_shaders(skirl_viewer_shaders ${PROJECT_BINARY_DIR}/apps/viewer/shaders)
add_dependencies(skirl_viewer skirl_viewer_shaders)
target_include_directories(skirl_viewer PRIVATE .. ${SKIRL_GENERATED})
target_link_libraries(skirl_viewer PRIVATE skirl_stage skirl_assets SDL3::SDL3 $<$<BOOL:${UNIX}>:m>)

if(MSVC)
    find_package(jansson CONFIG REQUIRED)
    target_link_libraries(skirl_viewer PRIVATE jansson::jansson)
    target_compile_definitions(skirl_viewer PRIVATE _CRT_SECURE_NO_WARNINGS)
    target_sources(skirl_viewer PRIVATE utf8.manifest)
else()
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(viewer_jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
    target_link_libraries(skirl_viewer PRIVATE PkgConfig::viewer_jansson)
    target_compile_definitions(skirl_viewer PRIVATE _XOPEN_SOURCE=700)
endif()

if(WIN32)
    add_custom_command(TARGET skirl_viewer POST_BUILD COMMAND_EXPAND_LISTS
        COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_RUNTIME_DLLS:skirl_viewer>
            $<TARGET_FILE_DIR:skirl_viewer>)
endif()

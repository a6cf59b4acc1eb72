# The skirl command. It uses the public headers only.
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)

add_executable(skirl_command
    command/check.c command/help.c command/info.c command/main.c command/messages.c command/options.c
    command/output.c command/ply.c command/progress.c command/scene_file.c
    command/session.c command/sim.c command/view.c)
skirl_compile_settings(skirl_command)
set_target_properties(skirl_command PROPERTIES OUTPUT_NAME skirl)
target_compile_definitions(skirl_command PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(skirl_command PRIVATE skirl PkgConfig::jansson m)

if(SKIRL_WEBGPU)
    find_package(PNG REQUIRED)
    target_sources(skirl_command PRIVATE command/render.c command/still.c command/video.c)
    target_link_libraries(skirl_command PRIVATE skirl_stage PNG::PNG)
else()
    target_sources(skirl_command PRIVATE command/no_gpu.c)
endif()

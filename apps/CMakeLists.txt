# The skirl command. It uses the public headers only.
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)

add_executable(skirl_command
    command/check.c command/help.c command/info.c command/main.c command/messages.c command/options.c
    command/output.c command/ply.c command/progress.c command/scene_file.c
    command/session.c command/sim.c command/view.c
    command/export/bodies.c command/export/contour.c command/export/export.c command/export/facts.c
    command/export/fairing.c command/export/field.c command/export/liquid.c command/export/mesh.c command/export/obj.c
    command/export/parts.c command/export/shapes.c)
skirl_compile_settings(skirl_command)
set_target_properties(skirl_command PROPERTIES OUTPUT_NAME skirl)
target_compile_definitions(skirl_command PRIVATE _XOPEN_SOURCE=700)
target_include_directories(skirl_command PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(skirl_command PRIVATE skirl skirl_assets PkgConfig::jansson m)

# Each export gets a copy of this script.
include(${SKIRL_CMAKE}/byte_array.cmake)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS command/export/load.py)
file(READ command/export/load.py script)
byte_array(export_script "${script}" definition)
file(CONFIGURE OUTPUT export_script.h CONTENT "${definition}")

if(SKIRL_WEBGPU)
    find_package(PNG REQUIRED)
    # Only its C library: the others, and its CMake package, bring C++ with them.
    pkg_check_modules(openexr REQUIRED OpenEXR>=3.1)
    list(FILTER openexr_LINK_LIBRARIES INCLUDE REGEX OpenEXRCore)
    target_include_directories(skirl_command SYSTEM PRIVATE ${openexr_INCLUDE_DIRS})
    target_sources(skirl_command PRIVATE command/drops.c command/exr.c command/render.c
        command/still.c command/video.c
        command/flipbook/atlas.c command/flipbook/flipbook.c command/flipbook/framing.c
        command/flipbook/subject.c)
    target_link_libraries(skirl_command PRIVATE skirl_stage PNG::PNG ${openexr_LINK_LIBRARIES})
else()
    target_sources(skirl_command PRIVATE command/no_gpu.c)
endif()

# Each shows one thing, and uses the public headers only. tests/docs checks what they print and draw.
# They build with Skirl, or alone against an installed Skirl.
cmake_minimum_required(VERSION 3.21)
project(skirl_examples LANGUAGES C)
if(PROJECT_IS_TOP_LEVEL)
    find_package(skirl REQUIRED)
endif()

set(examples sparks fighting rollback replay floating body_meshes)
if(TARGET skirl::webgpu)
    list(APPEND examples host_frame shared_buffer trails)
endif()

foreach(name IN LISTS examples)
    add_executable(example_${name} ${name}.c)
    if(COMMAND skirl_compile_settings)
        skirl_compile_settings(example_${name})
    endif()
    target_link_libraries(example_${name} PRIVATE skirl::skirl $<$<BOOL:${UNIX}>:m>)
    target_compile_definitions(example_${name} PRIVATE EXAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

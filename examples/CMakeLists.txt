# Each shows one thing, and uses the public headers only.
set(examples sparks replay shared_buffer floating own_renderer)
if(SKIRL_WEBGPU)
    list(APPEND examples host_frame)
endif()

foreach(name IN LISTS examples)
    add_executable(example_${name} ${name}.c)
    skirl_compile_settings(example_${name})
    target_link_libraries(example_${name} PRIVATE skirl::skirl)
    if(SKIRL_TESTS)
        add_test(NAME example_${name} COMMAND example_${name})
    endif()
endforeach()

if(SKIRL_TESTS AND SKIRL_WEBGPU)
    set_tests_properties(example_host_frame PROPERTIES LABELS gpu)
endif()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

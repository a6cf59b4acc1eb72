skirl_add_test(pinned_scene SOURCES pinned_scene.c ../scene/reading.c ../scene/playing.c)

if(NOT (WIN32 AND SKIRL_EXAMPLES))
    return()
endif()

# The Direct3D 11 example draws its land alone, and then with missiles in the air.
set(example ${PROJECT_SOURCE_DIR}/examples/d3d11)
set(frames 10)
add_test(NAME d3d11_draws_land COMMAND example_d3d11 1 land.bmp)
add_test(NAME d3d11_draws_trails COMMAND example_d3d11 ${frames} trails.bmp)
skirl_add_test(d3d11_picture SOURCES d3d11_picture.c ${example}/land.c ${example}/missiles.c)
target_include_directories(test_d3d11_picture PRIVATE ${example})
target_compile_definitions(test_d3d11_picture PRIVATE FRAMES=${frames})
set_tests_properties(d3d11_draws_land d3d11_draws_trails PROPERTIES FIXTURES_SETUP d3d11)
set_tests_properties(d3d11_picture PROPERTIES FIXTURES_REQUIRED d3d11)

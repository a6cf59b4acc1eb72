# It builds with Skirl, or alone against an installed Skirl.
cmake_minimum_required(VERSION 3.21)
project(skirl_d3d11 LANGUAGES C)
if(NOT WIN32)
    return()
endif()

add_executable(example_d3d11 main.c particles.c missiles.c land.c renderer.c)
if(PROJECT_IS_TOP_LEVEL)
    find_package(skirl REQUIRED)
elseif(COMMAND skirl_compile_settings)
    skirl_compile_settings(example_d3d11)
endif()
target_compile_features(example_d3d11 PRIVATE c_std_11)
target_compile_definitions(example_d3d11 PRIVATE UNICODE _CRT_SECURE_NO_WARNINGS)
target_link_options(example_d3d11 PRIVATE $<$<BOOL:${MINGW}>:-municode>)
target_link_libraries(example_d3d11 PRIVATE skirl::skirl d3d11 d3dcompiler dxguid)

# The program compiles its shaders when it starts, and looks for them beside itself.
foreach(shader camera.hlsli particles.hlsli puffs.hlsl ribbons.hlsl opaque.hlsl)
    file(GENERATE OUTPUT $<TARGET_FILE_DIR:example_d3d11>/${shader} INPUT ${shader})
endforeach()

if(NOT SKIRL_WEBGPU)
    return()
endif()

add_library(test_gpu_requests STATIC requests.c)
skirl_compile_settings(test_gpu_requests)
target_link_libraries(test_gpu_requests PUBLIC skirl_test_support)

skirl_embed_shaders(test_gpu_rig_shaders ${CMAKE_CURRENT_BINARY_DIR}/shaders)
add_library(test_gpu_rig STATIC rig.c)
skirl_compile_settings(test_gpu_rig)
add_dependencies(test_gpu_rig test_gpu_rig_shaders)
target_include_directories(test_gpu_rig PUBLIC ${SKIRL_GENERATED})
target_link_libraries(test_gpu_rig PUBLIC skirl_test_support)

skirl_add_test(gpu_record GPU SOURCES record.c LIBRARIES test_gpu_rig)
skirl_add_test(gpu_device GPU SOURCES device.c LIBRARIES test_gpu_rig test_gpu_requests)

skirl_add_test(gpu_shaders GPU SOURCES shaders.c)
target_compile_definitions(test_gpu_shaders PRIVATE SHADER_FOLDER="${PROJECT_BINARY_DIR}/shaders")

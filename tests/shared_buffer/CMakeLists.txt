skirl_add_test(shared_array SOURCES array.c bodies.c fixture.c)

if(SKIRL_WEBGPU)
    skirl_embed_shaders(test_shared_buffer_shaders ${CMAKE_CURRENT_BINARY_DIR}/shaders)
    skirl_add_test(shared_buffer GPU SOURCES buffer.c bodies.c fixture.c)
    add_dependencies(test_shared_buffer test_shared_buffer_shaders)
    target_include_directories(test_shared_buffer PRIVATE ${SKIRL_GENERATED})
endif()

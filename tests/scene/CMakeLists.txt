foreach(topic IN ITEMS reading effects errors running fluids keys)
    skirl_add_test(scene_${topic} SOURCES test_${topic}.c reading.c playing.c)
endforeach()
target_compile_definitions(test_scene_keys PRIVATE KEYS_PAGE="${PROJECT_SOURCE_DIR}/docs/scene-keys.md")

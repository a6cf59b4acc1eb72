add_library(test_memory_trial STATIC trial.c scenes.c)
skirl_compile_settings(test_memory_trial)
target_link_libraries(test_memory_trial PUBLIC skirl_test_support)

skirl_add_test(memory SOURCES test_worlds.c LIBRARIES test_memory_trial)
if(TARGET skirl_stage)
    skirl_add_test(memory_drawing GPU SOURCES test_drawing.c LIBRARIES test_memory_trial skirl_stage)
endif()

# Scene text is read into large chunks. This copy of the store has none, so that each thing that the
# reader takes from it can be the one that fails.
skirl_add_test(memory_reading SOURCES test_reading.c ${PROJECT_SOURCE_DIR}/src/text/store.c
    LIBRARIES test_memory_trial)
target_compile_definitions(test_memory_reading PRIVATE SKL_CHUNK_BYTES=0U
    SCENE_PATH="${PROJECT_SOURCE_DIR}/examples/fighting.holo")

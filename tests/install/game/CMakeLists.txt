# Somebody else's game, in C or C++, that reaches Skirl by one of three routes.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES ${LANGUAGE})

add_executable(game game.c)
set_source_files_properties(game.c PROPERTIES LANGUAGE ${LANGUAGE})

if(ROUTE STREQUAL package)
    find_package(skirl 0.1 REQUIRED)
elseif(ROUTE STREQUAL fetch)
    include(FetchContent)
    FetchContent_Declare(skirl GIT_REPOSITORY ${SKIRL_URL} GIT_TAG ${SKIRL_COMMIT})
    FetchContent_MakeAvailable(skirl)
elseif(ROUTE STREQUAL subdirectory)
    include(FetchContent)
    FetchContent_Declare(wgpu_native URL ${WGPU_URL} URL_HASH SHA256=${WGPU_SHA256})
    add_subdirectory(skirl)
endif()
target_link_libraries(game PRIVATE skirl::skirl)
install(TARGETS game)

if(TARGET skirl::webgpu)
    add_compile_definitions(WITH_WEBGPU)
endif()

if(ROUTE STREQUAL package)
    add_executable(game_shared game.c)
    target_link_libraries(game_shared PRIVATE skirl::shared)
    if(WIN32)
        add_custom_command(TARGET game_shared POST_BUILD COMMAND_EXPAND_LISTS COMMAND
            ${CMAKE_COMMAND} -E copy $<TARGET_RUNTIME_DLLS:game_shared> $<TARGET_FILE_DIR:game_shared>)
    endif()
endif()

if(ROUTE STREQUAL package AND TARGET skirl::stage)
    target_link_libraries(game PRIVATE skirl::stage)
    add_compile_definitions(WITH_STAGE)
endif()

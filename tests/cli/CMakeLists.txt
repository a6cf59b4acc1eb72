if(NOT TARGET skirl_command)
    return()
endif()

add_library(test_cli_shell STATIC shell.c)
skirl_compile_settings(test_cli_shell)
add_dependencies(test_cli_shell skirl_command)
target_compile_definitions(test_cli_shell
    PUBLIC _XOPEN_SOURCE=700 PRIVATE COMMAND_FOLDER="$<TARGET_FILE_DIR:skirl_command>"
    TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(test_cli_shell PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(test_cli_shell PUBLIC skirl_test_support PkgConfig::jansson)

skirl_add_test(cli_text SOURCES text.c LIBRARIES test_cli_shell)
skirl_add_test(cli_render GPU SOURCES render.c LIBRARIES test_cli_shell)
skirl_add_test(cli_export SOURCES export.c obj.c LIBRARIES test_cli_shell)
skirl_add_test(cli_offline GPU SOURCES offline.c LIBRARIES test_cli_shell)

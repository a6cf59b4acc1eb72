if(NOT SKIRL_TOOLS)
    return()
endif()

add_library(test_cli_shell STATIC shell.c)
skirl_compile_settings(test_cli_shell)
add_dependencies(test_cli_shell skirl_command)
target_compile_definitions(test_cli_shell
    PUBLIC _XOPEN_SOURCE=700 PRIVATE COMMAND_FOLDER="$<TARGET_FILE_DIR:skirl_command>")
target_link_libraries(test_cli_shell PUBLIC skirl_test_support PkgConfig::jansson)

skirl_add_test(cli_text SOURCES text.c LIBRARIES test_cli_shell)
skirl_add_test(cli_render GPU SOURCES render.c LIBRARIES test_cli_shell)

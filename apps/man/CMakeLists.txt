# The man page is printed from the command's own tables, so it cannot drift from them.
add_executable(skirl_man_printer main.c ../command/messages.c ../command/options.c
    ../command/progress.c)
skirl_compile_settings(skirl_man_printer)
set_target_properties(skirl_man_printer PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(skirl_man_printer PRIVATE _XOPEN_SOURCE=700)
target_include_directories(skirl_man_printer PRIVATE ..)
target_link_libraries(skirl_man_printer PRIVATE skirl PkgConfig::jansson m)
if(TARGET skirl_stage)
    target_link_libraries(skirl_man_printer PRIVATE skirl_stage)
else()
    target_sources(skirl_man_printer PRIVATE ../command/no_gpu.c)
endif()

set(page ${CMAKE_CURRENT_BINARY_DIR}/skirl.1)
set(ending ${CMAKE_CURRENT_SOURCE_DIR}/ending.roff)
add_custom_command(OUTPUT ${page}
    COMMAND skirl_man_printer > ${page}
    COMMAND ${CMAKE_COMMAND} -E cat ${ending} >> ${page}
    DEPENDS skirl_man_printer ${ending} COMMENT "Printing the man page" VERBATIM)
add_custom_target(skirl_man DEPENDS ${page})
add_dependencies(skirl_package skirl_man)
install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

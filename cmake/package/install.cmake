# What `cmake --install` installs; see docs/installing.md. No installed file names the prefix, so
# the whole of it can be moved. The target skirl_package builds what is installed.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(generated ${PROJECT_BINARY_DIR}/package)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/skirl)

# Sets `out` to the way from one installed folder to another.
function(skirl_way out from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from})
    set(${out} ${to} PARENT_SCOPE)
endfunction()

set(libraries skirl skirl_shared)
set(programs "")
if(SKIRL_WEBGPU)
    list(APPEND libraries skirl_stage)
endif()
foreach(program skirl_command skirl_viewer)
    if(TARGET ${program})
        list(APPEND programs ${program})
    endif()
endforeach()
add_custom_target(skirl_package ALL)
add_dependencies(skirl_package ${libraries} ${programs})
set_target_properties(${libraries} PROPERTIES EXCLUDE_FROM_ALL OFF)

if(SKIRL_WEBGPU)
    include(${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
else()
    set(absent PATTERN *webgpu.h EXCLUDE PATTERN stage*.h EXCLUDE)
endif()
install(TARGETS ${libraries} EXPORT skirl INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS ${programs})
install(DIRECTORY include/skirl TYPE INCLUDE ${absent})

# The manual, and the files that it links to, laid out as in the source.
install(FILES LICENSE README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright) # Where Debian looks for it.
install(DIRECTORY docs examples include scenes TYPE DOC)
install(DIRECTORY src/effects/builtin DESTINATION ${CMAKE_INSTALL_DOCDIR}/src/effects)
if(SKIRL_COMMAND AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(apps/man)
endif()

# The CMake package.
install(EXPORT skirl NAMESPACE skirl:: FILE skirl-targets.cmake DESTINATION ${cmake_folder})
skirl_way(to_bin ${cmake_folder} ${CMAKE_INSTALL_BINDIR})
skirl_way(to_include ${cmake_folder} ${CMAKE_INSTALL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/skirl-config.cmake.in ${generated}/skirl-config.cmake @ONLY)
write_basic_package_version_file(${generated}/skirl-config-version.cmake
    COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/skirl-config.cmake ${generated}/skirl-config-version.cmake
    ${CMAKE_CURRENT_LIST_DIR}/find_webgpu.cmake DESTINATION ${cmake_folder})

# pkg-config. With the run paths, a program starts wherever the prefix is. pkgconf joins -Wl flags
# that stand together, and then forgets to escape their spaces.
skirl_way(to_prefix ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
skirl_way(to_include ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_INCLUDEDIR})
set(cflags "-I\${includedir}")
set(libs "-L\${libdir} -Wl,-rpath,\${libdir} -lskirl")
set(private_libs "-lm -pthread")
set(modules skirl)
if(SKIRL_WEBGPU)
    string(APPEND cflags " -I\${includedir}/skirl/wgpu")
    string(APPEND libs " -L\${libdir}/skirl -Wl,-rpath,\${libdir}/skirl -lwgpu_native")
    list(APPEND modules skirl-stage)
endif()
if(WIN32)
    string(REGEX REPLACE " -Wl,[^ ]+" "" libs "${libs}")
    set(private_libs "")
endif()
foreach(module IN LISTS modules)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${module}.pc.in ${generated}/${module}.pc @ONLY)
    install(FILES ${generated}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

# wgpu-native and SDL3 travel with Skirl, since systems do not have them. They go in folders of
# Skirl's own, where they replace nobody else's copy; on Windows, beside the programs.
set(bundle ${CMAKE_INSTALL_LIBDIR}/skirl)
set(licences ${CMAKE_INSTALL_DOCDIR}/licences)

# conda keeps the licences of a package in its cache.
function(skirl_install_conda_licences root)
    foreach(package IN LISTS ARGN)
        file(GLOB records ${root}/conda-meta/${package}-[0-9]*.json)
        foreach(record IN LISTS records)
            file(READ ${record} json)
            string(JSON cached ERROR_VARIABLE error GET "${json}" extracted_package_dir)
            cmake_path(SET texts "${cached}/info/licenses/")
            install(DIRECTORY ${texts} DESTINATION ${licences}/${package} OPTIONAL)
        endforeach()
    endforeach()
endfunction()

get_target_property(headers skirl::webgpu INTERFACE_INCLUDE_DIRECTORIES)
install(FILES ${headers}/webgpu.h ${headers}/wgpu.h
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/skirl/wgpu)
install(IMPORTED_RUNTIME_ARTIFACTS skirl::webgpu LIBRARY DESTINATION ${bundle})
configure_file(${CMAKE_CURRENT_LIST_DIR}/notices.txt.in ${generated}/NOTICES.txt @ONLY)
install(FILES ${generated}/NOTICES.txt DESTINATION ${licences})
skirl_install_conda_licences(${SKIRL_WEBGPU_ROOT} wgpu-native webgpu-headers)

if(WIN32)
    install(FILES $<TARGET_LINKER_FILE:skirl::webgpu> DESTINATION ${bundle})
else()
    set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
    skirl_way(to_bundle ${CMAKE_INSTALL_BINDIR} ${bundle})
    set_property(TARGET ${programs} APPEND PROPERTY INSTALL_RPATH ${origin}/${to_bundle})
    set_property(TARGET skirl_shared APPEND PROPERTY INSTALL_RPATH ${origin}/skirl)
endif()

if(TARGET skirl_viewer AND WIN32)
    install(FILES $<TARGET_RUNTIME_DLLS:skirl_viewer> TYPE BIN)
elseif(TARGET skirl_viewer AND TARGET SDL3::SDL3-shared AND NOT SDL3_DIR MATCHES "^/usr/lib")
    install(IMPORTED_RUNTIME_ARTIFACTS SDL3::SDL3-shared RUNTIME_DEPENDENCY_SET skirl_sdl3
        LIBRARY DESTINATION ${bundle} FRAMEWORK DESTINATION ${bundle})
    install(RUNTIME_DEPENDENCY_SET skirl_sdl3 POST_EXCLUDE_REGEXES "^/(usr/)?lib" "^/System/"
        LIBRARY DESTINATION ${bundle})
endif()
if(TARGET skirl_viewer)
    skirl_install_conda_licences(${SKIRL_SDL3_ROOT} sdl3 libiconv)
endif()

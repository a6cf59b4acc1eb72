# Defines skirl::webgpu from the first of the given folders that has wgpu-native, unless the project
# has defined it. The build and the installed package share this. It knows the layouts of
# wgpu-native's releases, of conda, and of an installed Skirl.
function(skirl_find_webgpu)
    if(TARGET skirl::webgpu)
        return()
    endif()
    set(where PATHS ${ARGN} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    set(folders lib/skirl lib bin Library/lib Library/bin)
    find_path(skirl_wgpu_include wgpu.h ${where}
        PATH_SUFFIXES include/skirl/wgpu include/webgpu include Library/include)
    if(WIN32)
        find_file(skirl_wgpu_shared wgpu_native.dll ${where} PATH_SUFFIXES ${folders})
        find_file(skirl_wgpu_import NAMES wgpu_native.dll.lib libwgpu_native.dll.a wgpu_native.lib
            ${where} PATH_SUFFIXES ${folders})
    else()
        find_file(skirl_wgpu_shared libwgpu_native${CMAKE_SHARED_LIBRARY_SUFFIX} ${where}
            PATH_SUFFIXES ${folders})
    endif()
    if(NOT skirl_wgpu_include OR NOT skirl_wgpu_shared)
        return()
    endif()

    add_library(skirl::webgpu SHARED IMPORTED GLOBAL)
    set_target_properties(skirl::webgpu PROPERTIES
        IMPORTED_LOCATION ${skirl_wgpu_shared} INTERFACE_INCLUDE_DIRECTORIES ${skirl_wgpu_include})
    if(WIN32)
        set_target_properties(skirl::webgpu PROPERTIES IMPORTED_IMPLIB ${skirl_wgpu_import})
    elseif(NOT APPLE)
        # Otherwise a program would record the path at which it was linked.
        set_target_properties(skirl::webgpu PROPERTIES IMPORTED_NO_SONAME ON)
    endif()
endfunction()

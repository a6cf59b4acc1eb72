# Models and images for the command and the viewer. It uses the public headers only.
find_path(SKIRL_ASSIMP_INCLUDE assimp/cimport.h REQUIRED)
find_path(SKIRL_STB_INCLUDE stb_image.h PATH_SUFFIXES stb)
if(NOT SKIRL_STB_INCLUDE)
    FetchContent_Declare(stb GIT_REPOSITORY https://github.com/nothings/stb.git
        GIT_TAG 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
    FetchContent_MakeAvailable(stb)
    set(SKIRL_STB_INCLUDE ${stb_SOURCE_DIR} CACHE PATH "The folder with stb_image.h" FORCE)
endif()

add_library(skirl_assets STATIC EXCLUDE_FROM_ALL assimp.c files.c images.c looks.c models.c stb.c)
skirl_compile_settings(skirl_assets)
target_include_directories(skirl_assets SYSTEM PRIVATE ${SKIRL_ASSIMP_INCLUDE} ${SKIRL_STB_INCLUDE})
target_compile_definitions(skirl_assets PRIVATE _XOPEN_SOURCE=700 _CRT_SECURE_NO_WARNINGS)
target_link_libraries(skirl_assets PUBLIC skirl PRIVATE $<$<BOOL:${UNIX}>:m>)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # It is loaded with the first model, by the name that the linker would have recorded.
    find_library(SKIRL_ASSIMP_LIBRARY assimp REQUIRED)
    file(REAL_PATH ${SKIRL_ASSIMP_LIBRARY} file)
    string(REGEX MATCH "libassimp\\.so(\\.([0-9]+))?" name ${file})
    target_compile_definitions(skirl_assets PRIVATE ASSIMP_LIBRARY="${name}")
    set_target_properties(skirl_assets PROPERTIES DEBIAN_PACKAGE libassimp${CMAKE_MATCH_2})
    target_link_libraries(skirl_assets PRIVATE ${CMAKE_DL_LIBS})
else()
    find_package(assimp CONFIG REQUIRED)
    target_link_libraries(skirl_assets PRIVATE assimp::assimp)
endif()

#!/usr/bin/env bash
# Builds and runs an outside project by each route to Skirl, in folders with spaces in their names.
#
#   tests/install/routes.sh BUILD [ROUTE...]
#
# BUILD is a finished build with WebGPU and the programs. The route `fetch` takes the last commit.
set -euo pipefail
build=$(realpath "$1")
shift
cd "$(dirname "$0")/../.."
readonly checkout=$PWD game=$PWD/tests/install/game
scratch=$(mktemp -d --tmpdir 'skirl routes.XXXXXX')
trap 'rm -rf "$scratch"' EXIT

cached() {
    sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}

version=$(cached CMAKE_PROJECT_VERSION)

fail() {
    echo "error: $*" >&2
    exit 1
}

# expect TEXT COMMAND...
expect() {
    local printed
    printed=$("${@:2}")
    [[ $printed == "$1" ]] || fail "${*:2} printed '$printed', not '$1'"
}

# plays PROGRAM WORDS
plays() {
    expect "skirl $version: $2" env -i XDG_RUNTIME_DIR="$scratch" "$1"
}

# build_game SOURCE FOLDER LANGUAGE ROUTE CMAKE_FLAG...
build_game() {
    cmake -S "$1" -B "$2" -G Ninja "-DLANGUAGE=$3" "-DROUTE=$4" "${@:5}"
    cmake --build "$2"
}

# use_package PREFIX LANGUAGE
use_package() {
    build_game "$game" "game in $2" "$2" package "-DCMAKE_PREFIX_PATH=$1"
    plays "game in $2/game" "sparks webgpu stage"
    plays "game in $2/game_shared" "sparks webgpu stage"
    [[ $(ldd "game in $2/game") != *libskirl* ]] || fail "skirl::skirl is not static"
    [[ $(ldd "game in $2/game_shared") == *"libskirl.so.0 => $1/"* ]] || fail "skirl::shared is not"
}

# The programs run with no environment, and load nothing from where they were built.
use_programs() {
    local program loaded origin
    expect "skirl $version" env -i "$1/bin/skirl" --version
    env -i "$1/bin/skirl" sim campfire --time 0.1 --backend cpu
    if [[ -e $build/bin/skirl-view ]]; then
        env -i "$1/bin/skirl-view" --help
    fi
    for program in "$1"/bin/* "$1"/lib*/libskirl.so; do
        loaded=$(env -i /usr/bin/ldd "$program")
        for origin in "not found" "$checkout" "$(cached SKIRL_WEBGPU_ROOT)" "$(cached SKIRL_SDL3_ROOT)"; do
            [[ $loaded != *"$origin"* ]] || fail "$program loads $loaded"
        done
    done
}

use_pkg_config() {
    local -x PKG_CONFIG_PATH
    PKG_CONFIG_PATH=$(echo "$1"/lib*/pkgconfig)
    expect "$version" pkg-config --modversion skirl
    # xargs undoes pkg-config's escaping of spaces.
    pkg-config --cflags --libs skirl | xargs cc -o shared -DWITH_WEBGPU -DWITH_STAGE "$game/game.c"
    plays ./shared "sparks webgpu stage"
    pkg-config --static --cflags --libs skirl-stage | sed 's/-lskirl /-l:libskirl.a /' |
        xargs cc -o static -DWITH_WEBGPU -DWITH_STAGE "$game/game.c"
    plays ./static "sparks webgpu stage"
    [[ $(ldd static) != *libskirl* ]] || fail "pkg-config --static is not static"
}

# The shared library exports what the headers declare, and so would a DLL.
check_exports() {
    nm --dynamic --defined-only --just-symbols "$1"/lib*/libskirl.so | sort >exported
    sed -nE 's/^SKIRL_API [^(]*\b(skirl_\w+)\(.*/\1/p; s/^SKIRL_DEFAULTS\((\w+)\).*/\1_init/p' \
        "$1"/include/skirl/*.h | sort | diff - exported
    find "$checkout/src" -name '*.c' >sources
    cmake -DLIST=sources -DOUTPUT=skirl.def -P "$checkout/cmake/list_exports.cmake"
    grep -v EXPORTS skirl.def | sort -u | diff - exported
}

check_man_page() {
    local command option
    groff -man -ww -Tascii -P-cbou -rLL=200n "$1/share/man/man1/skirl.1" >page 2>warnings
    [[ ! -s warnings ]] || fail "groff says: $(<warnings)"
    for command in $("$1/bin/skirl" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\).*/\1/p'); do
        grep -q "skirl $command" page || fail "the man page lacks $command"
        for option in $("$1/bin/skirl" "$command" --help | grep -oE -- '--[a-z-]+'); do
            grep -q -- "$option" page || fail "the man page lacks $option"
        done
    done
}

route_install() {
    local prefix="$PWD/moved prefix"
    cmake --install "$build" --prefix "$PWD/first prefix"
    mv "first prefix" "$prefix"
    if grep -rIlF -e "$checkout" -e "first prefix" "$prefix"; then
        fail "these files name a folder that the package should not need"
    fi
    ls "$prefix"/share/doc/skirl/{LICENSE,licences/NOTICES.txt,docs/installing.md,examples/sparks.c}
    use_programs "$prefix"
    env -i "$prefix/bin/skirl" render dam-break -o still.png --size 64x36 --time 0 --draft
    [[ -s still.png ]] || fail "the installed program drew nothing"
    use_package "$prefix" C
    use_package "$prefix" CXX
    use_pkg_config "$prefix"
    check_exports "$prefix"
    check_man_page "$prefix"
}

route_tarball() {
    cpack --config "$build/CPackConfig.cmake" -G TGZ -B .
    mkdir unpacked
    tar --extract --strip-components 1 --directory unpacked --file skirl-"$version"-*.tar.gz
    use_programs "$PWD/unpacked"
    use_package "$PWD/unpacked" C
    cmake -S unpacked/share/doc/skirl/examples/opengl -B opengl -G Ninja \
        "-DCMAKE_PREFIX_PATH=$PWD/unpacked" "-DSDL3_DIR=$(cached SDL3_DIR)"
    cmake --build opengl
}

route_deb() {
    local needed depends
    cpack --config "$build/CPackConfig.cmake" -G DEB -B .
    dpkg-deb --extract skirl_"$version"_*.deb root
    depends=$(dpkg-deb --field skirl_"$version"_*.deb Depends)
    for needed in libc6 libgcc-s1 libjansson libpng libvulkan1; do
        [[ $depends == *"$needed"* ]] || fail "the .deb depends on $depends, but not on $needed"
    done
    use_programs "$PWD/root/usr"
    use_package "$PWD/root/usr" CXX
    use_pkg_config "$PWD/root/usr"
}

# Of Skirl, only the library that the game links is built, and nothing is installed.
check_nothing_else() {
    expect libskirl.a find "$1" -path '*/skirl-src' -prune -o -path '*/wgpu_native-*' -prune -o \
        -path '*/CMakeFiles' -prune -o -type f \( -name '*.a' -o -perm -u+x \) ! -name game -printf '%f\n'
    cmake --install "$1" --prefix installed
    expect installed/bin/game find installed -type f
}

# With no wgpu-native, it gives the CPU-only core and says so.
route_fetch() {
    build_game "$game" "the build" CXX fetch "-DSKIRL_URL=file://$checkout" \
        "-DSKIRL_COMMIT=$(git -C "$checkout" rev-parse HEAD)" 2>&1 | tee said
    grep -q "Skirl is the CPU-only core" said || fail "it did not say that there is no WebGPU"
    plays "the build/game" sparks
    check_nothing_else "the build"
}

# wgpu-native is fetched, from an archive laid out as its releases are.
route_subdirectory() {
    local webgpu
    webgpu=$(cached SKIRL_WEBGPU_ROOT)
    mkdir -p include/webgpu lib
    find "$webgpu/include" \( -name webgpu.h -o -name wgpu.h \) -exec cp {} include/webgpu \;
    cp "$webgpu/lib/libwgpu_native.so" lib
    tar --create --file wgpu.tar include lib
    cp -r "$game" "the game"
    ln -s "$checkout" "the game/skirl"
    build_game "the game" "the build" C subdirectory -DSKIRL_WEBGPU_ROOT=none -DSKIRL_WEBGPU_FETCH=ON \
        "-DWGPU_URL=$PWD/wgpu.tar" "-DWGPU_SHA256=$(sha256sum <wgpu.tar | cut -d ' ' -f 1)"
    plays "the build/game" "sparks webgpu"
    check_nothing_else "the build"
}

# All at once, since much of each uses one core.
routes=("$@")
if (($# == 0)); then
    routes=(install tarball deb fetch subdirectory)
fi
jobs=()
for route in "${routes[@]}"; do
    mkdir "$scratch/$route"
    (cd "$scratch/$route" && exec &>"$scratch/$route.log"; "route_$route") &
    jobs+=($!)
done
status=0
for i in "${!routes[@]}"; do
    if wait "${jobs[i]}"; then
        echo "${routes[i]}: ok"
    else
        tail -n 40 "$scratch/${routes[i]}.log"
        echo "${routes[i]}: failed"
        status=1
    fi
done
((status == 0))

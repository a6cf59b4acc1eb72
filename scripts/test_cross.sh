#!/usr/bin/env bash
# Builds the CPU-only core for Windows and for Arm, and runs its tests under Wine and qemu. The tests
# hold each to the state hashes that they pin for every platform. See docs/platforms.md.
#
#   scripts/test_cross.sh [windows|arm]
#
# With SKIRL_TEST_LONG set, Arm runs every test too, and the two must agree on each built-in scene.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly windows=$PWD/build/cross/windows
readonly arm=$PWD/build/cross/arm
readonly long=${SKIRL_TEST_LONG-}
unset SKIRL_TEST_LONG # The tests' full sizes are too slow for qemu.

# Without Mono and Gecko, Wine downloads nothing; without the menu builder, it leaves $HOME alone.
export WINEPREFIX=$PWD/build/cross/wine WINEDEBUG=-all
export WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=

# qemu is twenty times slower than the processor, so by default it runs only these: a program, its
# tests, and a function of NEON code that they must reach.
readonly neon_tests='effects_agreement  every_kernel*  skl_fly_neon
fluid_repeats      *pinned*       wide_step_blocks
flexible_repeats   *pinned*       wide_threads
pinned_scene       *              skl_fly_neon
draw_lists_calls   every_kernel*  skl_list_neon
snapshot           *kept_file*    skl_fly_neon'

step() {
    printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

# configure SOURCE FOLDER TOOLCHAIN CMAKE_FLAG...
configure() {
    cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING --no-warn-unused-cli \
        --toolchain "$PWD/cmake/toolchains/$3.cmake" "${@:4}" >/dev/null
}

# build FOLDER TOOLCHAIN TARGET...
build() {
    configure . "$1" "$2" -DSKIRL_WERROR=ON -DSKIRL_WEBGPU=OFF -DSKIRL_TOOLS=OFF \
        "-DSKIRL_CMOCKA_SOURCE=$PWD/.deps/cmocka"
    cmake --build "$1" --target "${@:3}" -- --quiet
}

run_all_tests() {
    ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 7200
}

# A game outside the tree links the installed libraries, static and DLL.
test_installed_package() {
    cmake --install "$windows" --prefix "$windows/installed" >/dev/null
    configure tests/install/game "$windows/game" mingw -DLANGUAGE=C -DROUTE=package \
        "-Dskirl_DIR=$windows/installed/lib/cmake/skirl"
    cmake --build "$windows/game" -- --quiet
    wine "$windows/game/game.exe" | grep ': sparks'
    wine "$windows/game/game_shared.exe" | grep ': sparks'
}

# Wine's services start first. Started by a test, they would hold its output open.
test_under_wine() {
    trap 'wineserver --kill' EXIT # It ends only what runs in this prefix.
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    wineboot &>"$WINEPREFIX.log"
    run_all_tests "$windows"
    test_installed_package
}

test_windows() {
    step "Building for Windows"
    build "$windows" mingw all
    step "Testing under Wine"
    xvfb-run --auto-servernum --server-args='-screen 0 1600x900x24' scripts/test_cross.sh on-display
}

# run_neon_test PROGRAM FILTER FUNCTION. qemu logs the name of each function as it first runs it.
run_neon_test() {
    local trace=$arm/$1.trace
    SKIRL_TEST_FILTER=$2 qemu-aarch64 -cpu cortex-a53 -d in_asm -D "$trace" "$arm/tests/bin/test_$1"
    if ! grep --quiet --line-regexp "IN: $3" "$trace"; then
        echo "error: test_$1 never ran the NEON function $3" >&2
        exit 1
    fi
    echo "test_$1 ran the NEON function $3"
}

test_arm() {
    local targets program filter function runs=() run status=0
    step "Building for Arm"
    mapfile -t targets < <(awk '{ print "test_" $1 }' <<<"$neon_tests")
    build "$arm" aarch64 "${targets[@]}" ${long:+all}
    step "Testing under qemu"
    while read -r program filter function; do
        run_neon_test "$program" "$filter" "$function" &>"$arm/$program.log" &
        runs+=("$! $program")
    done <<<"$neon_tests"
    for run in "${runs[@]}"; do
        wait "${run% *}" || status=1
        cat "$arm/${run#* }.log"
    done
    if ((status != 0)); then
        exit 1
    elif [[ -n $long ]]; then
        run_all_tests "$arm"
    fi
}

compare_scenes() {
    local on_windows on_arm
    step "The built-in scenes, on both"
    on_windows=$(wine "$windows/bin/example_replay.exe")
    on_arm=$(qemu-aarch64 "$arm/bin/example_replay")
    printf '%s\n' "$on_windows" "$on_arm"
    diff <(cut -d ' ' -f 1,2 <<<"$on_windows") <(cut -d ' ' -f 1,2 <<<"$on_arm")
}

case ${1-both} in
windows) test_windows ;;
on-display) test_under_wine ;;
arm) test_arm ;;
both)
    test_windows
    test_arm
    if [[ -n $long ]]; then
        compare_scenes
    fi
    step "Passed"
    ;;
*)
    echo "usage: scripts/test_cross.sh [windows|arm]" >&2
    exit 2
    ;;
esac

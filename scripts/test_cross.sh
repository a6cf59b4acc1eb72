#!/usr/bin/env bash
# Builds the CPU-only core for Windows and for Arm, and runs its tests under Wine and qemu. The tests
# hold each to the state hashes that they pin for every platform. See docs/platforms.md.
#
#   scripts/test_cross.sh [windows|arm]
#
# With SKIRL_TEST_LONG set, Arm runs every test too, and the two must agree on each built-in scene.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly folder=$PWD/build/cross
long=${SKIRL_TEST_LONG-}
unset SKIRL_TEST_LONG # The full sizes would take qemu days.

# qemu is twenty times slower than the processor, so by default it runs only these: a program, its
# tests, and a function of NEON code that they must reach.
readonly arm_tests='
effects_agreement  every_kernel*  skl_fly_neon
fluid_repeats      *pinned*       wide_step_blocks
flexible_repeats   *pinned*       wide_threads
pinned_scene       *              skl_fly_neon
'

# build PLATFORM TOOLCHAIN TARGET...
build() {
    printf '\n== Building for %s (at %d s)\n' "$1" "$SECONDS"
    cmake -S . -B "$folder/$1" -G Ninja --log-level=WARNING --no-warn-unused-cli \
        --toolchain "$PWD/cmake/toolchains/$2.cmake" -DSKIRL_WERROR=ON -DSKIRL_WEBGPU=OFF \
        -DSKIRL_TOOLS=OFF "-DSKIRL_CMOCKA_SOURCE=$PWD/.deps/cmocka"
    cmake --build "$folder/$1" --target "${@:3}" -- --quiet
    printf '== Testing (at %d s)\n' "$SECONDS"
}

run_all_tests() {
    ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error
}

# A game outside the tree links the installed libraries, static and DLL.
test_installed_package() {
    cmake --install "$1" --prefix "$1/installed" >/dev/null
    cmake -S tests/install/game -B "$1/game" -G Ninja --log-level=WARNING --no-warn-unused-cli \
        --toolchain "$PWD/cmake/toolchains/mingw.cmake" -DLANGUAGE=C -DROUTE=package \
        "-Dskirl_DIR=$1/installed/lib/cmake/skirl"
    cmake --build "$1/game" -- --quiet
    wine "$1/game/game.exe" | grep ': sparks'
    wine "$1/game/game_shared.exe" | grep ': sparks'
}

# Wine's services start first. Started by a test, they would hold its output open.
run_all_tests_under_wine() {
    trap 'wineserver --kill' EXIT # It ends only what runs in this prefix.
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    wineboot &>"$WINEPREFIX.log"
    run_all_tests "$1"
    test_installed_package "$1"
}

test_windows() {
    build windows mingw all
    # Without Mono and Gecko, Wine downloads nothing; without the menu builder, it leaves $HOME alone.
    export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=
    export -f run_all_tests test_installed_package run_all_tests_under_wine
    # shellcheck disable=SC2016 # The inner shell expands it.
    xvfb-run --auto-servernum --server-args='-screen 0 1600x900x24' \
        bash -euo pipefail -c 'run_all_tests_under_wine "$0"' "$folder/windows"
}

# qemu logs the name of each function as it first runs it.
test_neon() {
    local program filter function trace=$folder/arm/trace.log
    while read -r program filter function; do
        SKIRL_TEST_FILTER=$filter qemu-aarch64 -cpu cortex-a53 -d in_asm -D "$trace" \
            "$folder/arm/tests/bin/test_$program"
        if ! grep --quiet --line-regexp "IN: $function" "$trace"; then
            echo "error: test_$program never ran the NEON function $function" >&2
            exit 1
        fi
        echo "test_$program ran the NEON function $function"
    done < <(grep . <<<"$arm_tests")
}

test_arm() {
    local targets
    mapfile -t targets < <(awk 'NF { print "test_" $1 }' <<<"$arm_tests")
    build arm aarch64 "${targets[@]}" ${long:+all}
    test_neon
    if [[ -n $long ]]; then
        run_all_tests "$folder/arm"
    fi
}

compare_scenes() {
    local on_windows on_arm
    on_windows=$(wine "$folder/windows/bin/example_replay.exe")
    on_arm=$(qemu-aarch64 "$folder/arm/bin/example_replay")
    printf '%s\n' "$on_windows" "$on_arm"
    diff <(cut -d ' ' -f 1,2 <<<"$on_windows") <(cut -d ' ' -f 1,2 <<<"$on_arm")
}

case ${1-both} in
windows) test_windows ;;
arm) test_arm ;;
both)
    test_windows
    test_arm
    if [[ -n $long ]]; then
        compare_scenes
    fi
    ;;
*)
    echo "usage: scripts/test_cross.sh [windows|arm]" >&2
    exit 2
    ;;
esac
echo "Passed, in $SECONDS s."

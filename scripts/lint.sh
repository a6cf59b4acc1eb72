#!/usr/bin/env bash
# Every check that reads the code without running it. It needs a finished build in build/.
set -euo pipefail
cd "$(dirname "$0")/.."

files() {
    git ls-files -z --cached --others --exclude-standard "$@"
}

echo "clang-format"
files '*.c' '*.cpp' '*.h' | xargs -0 clang-format --dry-run --Werror

echo "include order"
scripts/check_includes.sh

echo "public headers, each alone, as C11 and as C++17"
webgpu=$(sed -n 's/^SKIRL_WEBGPU_ROOT:PATH=//p' build/CMakeCache.txt)/include
strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -Iinclude)
strict+=(-isystem "$webgpu" -isystem "$webgpu/webgpu")
for header in include/skirl/*.h; do
    cc -std=c11 "${strict[@]}" -x c - <<<"#include \"$header\""
    c++ -std=c++17 "${strict[@]}" -x c++ - <<<"#include \"$header\""
done

echo "shellcheck"
files '*.sh' .ci/run | xargs -0 shellcheck

echo "tsc and Biome"
npm --prefix scripts/tint --silent run lint

echo "Tint"
npm --prefix scripts/tint --silent run check -- "$PWD/build/shaders" "$PWD/build/bench/shaders"

echo "clang-tidy"
files '*.c' | xargs -0 -n 4 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p build --quiet \
    --extra-arg=-fno-caret-diagnostics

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

echo "actionlint"
.deps/actionlint/bin/actionlint

echo "flake8 and mypy"
files '*.py' | xargs -0 flake8 --max-line-length 100
files 'apps/*.py' | xargs -0 mypy --strict --ignore-missing-imports --cache-dir build/mypy

echo "tsc and Biome"
npm --prefix scripts/tint --silent run lint

echo "Tint"
npm --prefix scripts/tint --silent run check -- "$PWD/build/shaders" "$PWD/build/bench/shaders" \
    "$PWD/build/apps/viewer/shaders" "$PWD/examples"

echo "clang-tidy"
# The analyser gives up on a function after so many states. Its own limit takes three times as long.
states=40000
if [[ -n ${SKIRL_TEST_LONG-} ]]; then
    states=225000
fi
tidy=(clang-tidy --quiet --extra-arg=-fno-caret-diagnostics --extra-arg=-Xclang
    --extra-arg=-analyzer-config --extra-arg=-Xclang "--extra-arg=max-nodes=$states")
files '*.c' ':!examples/d3d11' ':!tests/platforms/d3d11_picture.c' |
    xargs -0 -n 4 -P "$(getconf _NPROCESSORS_ONLN)" "${tidy[@]}" -p build

echo "clang-tidy, on what is only for Windows"
# A macro of windows.h pastes a lower-case suffix onto numbers.
"${tidy[@]}" --checks=-cert-dcl16-c,-readability-uppercase-literal-suffix \
    examples/d3d11/*.c tests/platforms/d3d11_picture.c -- --target=x86_64-w64-mingw32 \
    -std=c11 -DUNICODE -DFRAMES=10 -Iinclude -Isrc -Itests -Iexamples/d3d11 -idirafter /usr/include

#!/usr/bin/env bash
# Checks the size of the CPU-only cores, as stripped shared libraries, and that they behave alike.
#
#   tests/install/size.sh [FOLDER]
#
# FOLDER is for the whole CPU-only core, and may already hold a Release build of it.
set -euo pipefail
cd "$(dirname "$0")/../.."
readonly whole=${1:-build/size/whole} small=build/size/effects_only

# measure FOLDER MOST_BYTES NAME CMAKE_FLAG...
measure() {
    local bytes
    cmake -S . -B "$1" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined "${@:4}" >/dev/null
    cmake --build "$1" --target skirl_shared -- --quiet
    strip -o "$1/stripped.so" "$1/lib/libskirl.so"
    bytes=$(wc -c <"$1/stripped.so")
    echo "$3: $bytes bytes, of at most $2"
    ((bytes <= $2))
    cc -Iinclude -o "$1/rollback" tests/install/rollback.c "$1/lib/libskirl.a" -lm -pthread
}

# A build that is there keeps its other settings.
flags=(-DSKIRL_WEBGPU=OFF)
if [[ ! -e $whole/CMakeCache.txt ]]; then
    flags+=(-DSKIRL_TOOLS=OFF -DSKIRL_TESTS=OFF -DSKIRL_EXAMPLES=OFF)
fi
measure "$whole" 1550000 "The whole CPU-only core" "${flags[@]}"
measure "$small" 400000 "Effects only" -DSKIRL_EFFECTS_ONLY=ON

expected=$("$whole/rollback" save "$whole/snapshot")
diff <(echo "$expected") <("$small/rollback" save "$small/snapshot")
diff <(echo "$expected") <("$small/rollback" restore "$small/snapshot")
diff <(echo "$expected") <("$whole/rollback" restore "$whole/snapshot")
diff <(echo "$expected") <("$whole/rollback" restore "$small/snapshot")
diff <(echo "the snapshot is from a whole core, and this build of Skirl has effects only") \
    <("$small/rollback" restore "$whole/snapshot")
echo "Both give $expected"

#!/usr/bin/env bash
# Compiles or runs every code block of the manual against the installed package, and follows every
# link. It needs a finished build in build/, and `scripts/setup.sh ci`.
#
#   scripts/check_docs.sh [PAGE...]
#
# A page's blocks run in order, in a scratch folder of its own. One that nothing checks is an error.
#
#   c           Compiled as a function's body, with every header, `world` and `seconds`.
#               With a main function, it is linked and run.
#   holo        skirl check --strict
#   wgsl        Tint
#   sh          Run, with scripts/docs/small_skirl.sh as `skirl`.
#
# Comments directly above a fence, such as <!-- given: float damage; -->, say more:
#
#   given: CODE       Declarations, for the C in the rest of the page or for this shader.
#   top level         The C is not a function's body.
#   from: PATH        It is an excerpt of a file that CI builds or runs. A comment with … is a gap.
#   output: COMMAND   It is what that prints: text, where … is anything, or JSON's keys and types.
#   file: NAME        It is saved, for the commands after it.
#   before: COMMAND   Run this first.
#   fails             It must fail.
#   unchecked: WHY    It cannot run on Linux.
set -euo pipefail
cd "$(dirname "$0")/.."

(($# > 0)) || set -- README.md docs/*.md
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The reader has it in ~/skirl. The drivers keep their caches of shaders.
export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$HOME/.cache}
export HOME=$scratch SKIRL_PREFIX=$scratch/skirl SKIRL_SOURCE=$PWD
cmake --install build --prefix "$SKIRL_PREFIX" >/dev/null
mkdir "$scratch/bin" "$scratch/shaders"
ln -s "$PWD/scripts/docs/small_skirl.sh" "$scratch/bin/skirl"
export PATH=$scratch/bin:$PATH CMAKE_PREFIX_PATH=$SKIRL_PREFIX
export PKG_CONFIG_PATH=$SKIRL_PREFIX/lib/pkgconfig

scripts/tint/node_modules/.bin/tsc --project scripts/docs
node build/docs-checker/main.mjs "$scratch" "$@"
if [[ -n $(ls "$scratch/shaders") ]]; then
    npm --prefix scripts/tint --silent run check -- "$scratch/shaders"
fi

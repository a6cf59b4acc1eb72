#!/usr/bin/env bash
# Renders the arena to demo.mp4.
set -euo pipefail
cd "$(dirname "$0")/.."

settings=(--size 1920x1080 --fps 60)
if [[ $(build/bin/skirl info --json) == *'"kind": "software"'* ]]; then
    settings=(--size 640x360 --fps 20 --quality quick)
    echo "There is no GPU here, so the demo is smaller and plainer. It takes about two minutes."
fi
command=(build/bin/skirl render arena --time 10 "${settings[@]}" --progress -o demo.mp4)
echo "${command[*]}"
exec "${command[@]}"

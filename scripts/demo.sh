#!/usr/bin/env bash
# Renders built-in scenes, one after another, to demo.mp4.
set -euo pipefail
cd "$(dirname "$0")/.."

shots=(street:20 arena:10 dam-break:6 ocean:14 pour:4 plume:6 drape:8 flag:5 demolition:6 jelly:4 crowd:6)
settings=(--size 1920x1080 --fps 60)
if [[ $(build/bin/skirl info --json) == *'"kind": "software"'* ]]; then
    shots=(arena:6 dam-break:3 demolition:3)
    settings=(--size 480x270 --fps 15 --quality quick --without "lamp-shadows,traced-occlusion")
    echo "There is no GPU here, so the demo is shorter and plainer. It takes a few minutes."
fi

folder=$(mktemp -d build/demo.XXXXXX)
trap 'rm -rf "$folder"' EXIT
for shot in "${shots[@]}"; do
    scene=${shot%:*}
    command=(build/bin/skirl render "$scene" --time "${shot#*:}" "${settings[@]}" --progress)
    echo "${command[*]} -o $scene.mp4"
    "${command[@]}" -o "$folder/$scene.mp4"
    echo "file $scene.mp4" >>"$folder/shots.txt"
done
ffmpeg -nostdin -loglevel error -f concat -i "$folder/shots.txt" -c copy -movflags +faststart "$folder/demo.mp4"
mv "$folder/demo.mp4" demo.mp4
echo "Wrote demo.mp4"

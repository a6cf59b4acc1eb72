#!/usr/bin/env bash
# Times the viewer's reload: from just before a scene file is written, until the viewer says that it
# has presented the new scene. It needs a display, such as xvfb-run's.
#
#   scripts/time_reload.sh FILE [OPTION...]    the options are those of `skirl view`
set -euo pipefail

readonly warm_saves=3 timed_saves=15
skirl=${SKIRL:-$(dirname "$0")/../build/bin/skirl}
source=${1:?a scene file is needed}
shift
folder=$(mktemp -d)
cp -- "$source" "$folder/scene.holo"

exec {lines}< <(exec "$skirl" view --json --quiet "$@" "$folder/scene.holo")
viewer=$!
trap 'kill "$viewer"; wait "$viewer"; rm -r "$folder"' EXIT

await() {
    local line=
    until [[ $line == *"\"event\": \"$1\""* ]]; do
        read -r -u "$lines" line
    done
}

await start
for ((save = 0; save < warm_saves + timed_saves; save++)); do
    sleep "0.$((400 + save * 37 % 200))" # So that saves fall in every part of a frame.
    start=${EPOCHREALTIME/[.,]/}
    echo "// Save $save" >>"$folder/scene.holo"
    await reload
    if ((save >= warm_saves)); then
        echo $(((${EPOCHREALTIME/[.,]/} - start) / 1000))
    fi
done >"$folder/times"

mapfile -t times < <(sort --numeric-sort "$folder/times")
echo "$source: least ${times[0]} ms, median ${times[timed_saves / 2]} ms, most ${times[-1]} ms"

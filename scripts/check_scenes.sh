#!/usr/bin/env bash
# Checks and renders each scene of a folder. Its INDEX.tsv has a heading, then on each line a file
# and how many objects that holds.
#
#   scripts/check_scenes.sh FOLDER
set -euo pipefail

folder=$1
skirl=$(dirname "$0")/../build/bin/skirl
pictures=$(mktemp -d)
trap 'rm -rf "$pictures"' EXIT

while IFS=$'\t' read -r file expected _; do
    found=$("$skirl" check --json --quiet "$folder/$file" | jq '.objects | length')
    if [[ $found != "$expected" ]]; then
        echo "$file: error: it has $expected objects, and check found $found" >&2
        exit 1
    fi
    "$skirl" render --quiet --size 160x90 --time 1 "$folder/$file" -o "$pictures/scene.png"
    echo "$file: $found objects, rendered"
done < <(tail -n +2 "$folder/INDEX.tsv")

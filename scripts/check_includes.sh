#!/usr/bin/env bash
# Fails if a file includes one from a later folder of src/, or if includes form a cycle.
set -euo pipefail
cd "$(dirname "$0")/.."

# The public headers come first, and the optional libraries last.
order="skirl $(sed -n 's/^set(folders \(.*\))$/\1/p' src/CMakeLists.txt) stage"

# Prints "folder/file folder/included" for each include.
list_includes() {
    grep --recursive --only-matching '^#include "[^"]*"' src include |
        sed -E 's|^[a-z]+/([^:]+):#include "(.*)"|\1 \2|'
}

status=0
while read -r file included; do
    folder=${file%%/*}
    allowed=" ${order%%"$folder"*}$folder "
    if [[ $order != *"$folder"* || $allowed != *" ${included%%/*} "* ]]; then
        echo "$file: error: it includes $included, but may use only:$allowed" >&2
        status=1
    fi
done < <(list_includes)
list_includes | tsort >/dev/null
exit $status

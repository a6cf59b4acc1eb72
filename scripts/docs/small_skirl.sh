#!/usr/bin/env bash
# Stands in for `skirl` in the manual's commands. It runs the installed program on the same
# arguments, with small pictures and a thirtieth of each time. FULL_SIZE leaves them as they are.
set -euo pipefail

skirl=$SKIRL_PREFIX/bin/skirl
command=${1:-}
[[ -z ${FULL_SIZE:-} && " $* " != *" --help "* ]] || exec "$skirl" "$@"
case $command in
render | view) arguments=(--size 64x36 --quality draft) ;;
bench)
    arguments=(--size 64x36)
    [[ ${2:--} != -* ]] || arguments+=(snapshot) # One case, in place of them all.
    ;;
sim | export) arguments=() ;;
flipbook) exec "$skirl" "$@" --grid 2x2 --size 64x64 --quality draft ;;
*) exec "$skirl" "$@" ;;
esac
shift

# An option that the page gives comes later, and so replaces one of these.
[[ " $* " == *" --frames "* ]] || arguments+=(--time 0.1)
previous=
for argument; do
    case $previous in
    --size) arguments+=(64x36) ;;
    --time) arguments+=("$(awk -v seconds="$argument" 'BEGIN { print seconds / 30 }')") ;;
    --frames) arguments+=("$((${argument%:*} / 30)):$((${argument#*:} / 30))") ;;
    *) arguments+=("$argument") ;;
    esac
    previous=$argument
done

if [[ $command == view ]]; then
    # It passes if it is still running when its time is up.
    status=0
    xvfb-run --auto-servernum timeout 2 "$skirl" view "${arguments[@]}" || status=$?
    exit $((status != 124))
fi
exec "$skirl" "$command" "${arguments[@]}"

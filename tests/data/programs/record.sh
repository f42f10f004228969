#!/usr/bin/env bash
# record.sh [FOLDER]
# On a machine with a GPU: builds each program of this folder, or of FOLDER, with plain nvcc, and records what it prints
# and its status in NAME.out.
# NAME.words holds more words for nvcc, and after -- the program's arguments. NAME.in is its standard input.
# MODERN is defined for a program that otherwise uses names which CUDA 13 has removed.
set -euo pipefail
cd "${1:-$(dirname "$(readlink -f "$0")")}"

built=$(mktemp -d)
trap 'rm -r "$built"' EXIT
words_of() { if [[ -e $1.words ]]; then cat "$1.words"; fi; }

for source in *.cu; do
    words=" $(words_of "${source%.cu}")"
    [[ $words == *-arch* ]] || words=" -arch=compute_75$words"
    grep -q cublas "$source" && words=" -lcublas$words"
    read -ra options <<<"${words%% -- *}"
    while (($(jobs -r | wc -l) >= $(nproc))); do wait -n; done
    nvcc -w -DMODERN "$source" "${options[@]}" -o "$built/${source%.cu}" &
done
wait
for source in *.cu; do
    name=${source%.cu} status=0 input=/dev/null
    words=" $(words_of "$name") -- "
    words=${words#* -- }
    read -ra arguments <<<"${words% -- }"
    [[ -e $name.in ]] && input=$name.in
    timeout 20 "$built/$name" "${arguments[@]}" <"$input" >"$name.out" || status=$?
    echo "status $status" >>"$name.out"
done

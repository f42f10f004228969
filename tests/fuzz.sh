#!/usr/bin/env bash
# fuzz.sh [SECONDS [READER...]]
# Fuzzes each reader of tests/fuzz/readers.cpp under the address and undefined-behaviour sanitizers, for ten minutes
# unless told otherwise. An input that fails is left in build-address/fuzz; once it is mended, keep it in tests/data/fuzz.
set -euo pipefail

# shellcheck source=third_party/build.sh
source "$(dirname "$(readlink -f "$0")")/../third_party/build.sh"
sanitize_with address
make_targets warpbook-fuzz
cd "$root"

# seed_READER FOLDER writes the first inputs there.

# One for each kernel of the tests: what stands before the first kernel of its file, and then itself.
seed_ptx() {
    local source
    for source in kernels/*.cu tests/data/{coverage,findings,recordings/kernels}/*.cu; do
        "$prefix/bin/nvcc" -ccbin "$gxx" -arch=compute_75 -std=c++20 -w -ptx "$source" -o - | tr -s ' \t\n' |
            awk -v stem="$1/${source##*/}" '/\.entry/ { if (n) close(file); file = stem (++n); printf "%s", head >file }
                                            !/^[ \t]*\/\// { if (n) print >file; else head = head $0 "\n" }'
    done
    for source in kernels/*.cu; do
        "$prefix/bin/nvcc" -ccbin "$gxx" -arch=compute_75 -std=c++20 -w -G -ptx "$source" -o - |
            sed 's|^\(\s*\.file\s*1\s\).*|\1"kernel.cu"|' >"$1/${source##*/}-G"
    done
    find "$1" -size +16k -delete
    cp tests/data/fuzz/ptx-* "$1"
}

seed_log() { cp assets/errors/*.toml "$1"; }
seed_csv() { printf 'Title\n,a;"b c"\nx;1,5;"2.000,25"\ny;-3e2;4\n' >"$1/1"; }
seed_workbook() { cp tests/data/formats/*.warpbook "$1"; }

seed_arguments() {
    local text n=0
    for text in 7 -0x7f 2.5f 4,3 'int[64]' 'float[8x8x2]=iota' 'double[3]=-1e3' 'uchar[9]=random(0,99,5)' '{1, 2.5f, 3L}' \
        'uchar3[(n+TILE)/2 x gridDim.x]' 'float[]={{1/9, 2}, {3}}' 'grey(sample)'; do
        n=$((n + 1))
        printf %s "$text" >"$1/$n"
    done
}

seed_submissions() {
    printf 'Ana, B_1_assignsubmission_file_/a.CU\nbo_LATE_2_3_k.cu.txt\nCy (12345)/\nDi.progress\nEd.zip\n' >"$1/class"
}

seed_object() {
    echo 'int one() { return 1; }' >"$1/one.c"
    ./warpbook nvcc -c "$1/one.c" -o "$1/one.o"
    "${gxx%g++}objcopy" --dump-section .warpbook="$1/record" "$1/one.o"
}

seed_units() {
    local source
    for source in tests/data/nvcc/course/src/*.cu; do
        "$prefix/bin/nvcc" -ccbin "$gxx" -Itests/data/nvcc/course/include -rdc=true -lineinfo -w -ptx "$source" -o -
        printf '\f'
    done | head -c -1 >"$1/course"
}

seed_nvcc() { cp tests/data/nvcc/course/Makefile assets/errors/*removed*.toml "$1"; }

seed_lesson() {
    local lesson pack='format = 1\nname = "p"\ntitle = "P"\n[[chapter]]\ntitle = "C"\nlessons = ["lesson"]\n'
    for lesson in assets/lessons/*/; do
        printf '%b\f%s\f%s' "$pack" "$(<"$lesson/lesson.toml")" "$(<"$lesson/lesson.md")" >"$1/$(basename "$lesson")"
    done
}

readers=("${@:2}")
((${#readers[@]})) || readers=(ptx log arguments csv workbook lesson submissions object units nvcc)
for reader in "${readers[@]}"; do
    corpus=$build/fuzz/$reader
    [[ -d $corpus ]] || { mkdir -p "$corpus" && "seed_$reader" "$corpus"; }
    WARPBOOK_READER=$reader "$build/bin/warpbook-fuzz" "$corpus" -max_total_time="${1-600}" -max_len=16384 -timeout=20 \
        -rss_limit_mb=4096 -artifact_prefix="$corpus-" -print_final_stats=1
done

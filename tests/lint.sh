#!/usr/bin/env bash
# lint.sh [--fix | FILE...]
# Checks the format of all C++, CUDA and OpenCL C, and runs clang-tidy, ShellCheck and Oxlint. With --fix it formats.
# With files, named from the project's root, it runs clang-tidy on each of them alone.
# Needs the build that `./warpbook test` leaves.
set -euo pipefail

cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=third_party/build.sh
source third_party/build.sh
phase "installing the linters" install_environment third_party/lint.yml "the linters"
tools=$(environment_prefix third_party/lint.yml)/bin
lint=$build/lint

mapfile -t sources < <(find app benchmarks kernels tests -name '*.[ch]pp' -o -name '*.cu' -o -name '*.cuh' -o -name '*.cl' -o -name '*.h')
if [[ ${1-} == --fix ]]; then exec "$tools/clang-format" -i "${sources[@]}"; fi

check_format_and_scripts() {
    "$tools/clang-format" --dry-run --Werror "${sources[@]}"
    "$tools/shellcheck" --external-sources warpbook .ci/run tests/*.sh tests/web/*.sh third_party/*.sh assets/desktop/*.sh
    "$tools/oxlint" --deny-warnings assets/page
}

# tidy FILE [FLAG...]
tidy() {
    local flags
    mapfile -t flags <"$lint/clang_flags.txt"
    "$tools/clang-tidy" --quiet --config-file=.clang-tidy "$1" -- \
        "${flags[@]}" -include-pch "$lint/libraries.pch" -fno-caret-diagnostics "${@:2}"
}

# tidy_together FILE...
# The files are joined into one and not included from one, since some checks look only at the main file. A macro between
# them restarts the check for repeated includes.
tidy_together() {
    local file passed_alone=true joined=$lint/${1//\//-}
    for file in "$@"; do printf '#undef WARPBOOK_NEXT_FILE\n' && cat "$file"; done >"$joined"
    tidy "$joined" -iquote "${1%/*}" >"$joined.log" && return
    # Each file alone gives the real lines. If that finds nothing, the fault comes from joining them.
    for file in "$@"; do tidy "$file" || passed_alone=false; done
    if $passed_alone; then cat "$joined.log"; fi
    return 1
}

# Reads one group of files from each line, and checks as many groups at a time as there are cores.
run_clang_tidy() {
    local flags
    say "Running clang-tidy"
    { cat "$lint/compile_flags.txt" && clang_flags; } >"$lint/clang_flags.txt"
    mapfile -t flags <"$lint/clang_flags.txt"
    "$tools/clang++-22" "${flags[@]}" -x c++-header -fpch-instantiate-templates app/libraries.hpp -o "$lint/libraries.pch"
    export -f tidy tidy_together
    export tools lint
    xargs -L 1 -P "$(nproc)" bash -c 'tidy_together "$@"' -
}

# The groups of the unity build, the largest first, and then each other file. tests/data holds learners' programs, which
# only nvcc builds, and tests/web/lint.sh takes what only Emscripten builds.
groups_of_files() {
    local unit
    sed -n 's/^ *"file": "\(.*\/unity_.*\.cxx\)",\?$/\1/p' "$build/compile_commands.json" | while read -r unit; do
        sed -n 's/^#include "\(.*\)"$/\1/p' "$unit" | xargs -d '\n' realpath --relative-to="$root" | paste -s -d ' '
    done | awk '{ print NF, $0 }' | sort -rn | cut -d ' ' -f 2- | tee "$lint/groups.txt"
    find app benchmarks tests -name '*.cpp' -not -path 'tests/data/*' -not -path '*/web/*' |
        grep -vxFf <(tr ' ' '\n' <"$lint/groups.txt")
}

if (($#)); then
    printf '%s\n' "$@" | run_clang_tidy
else
    phase "clang-format, ShellCheck and Oxlint" check_format_and_scripts
    groups_of_files | phase "clang-tidy" run_clang_tidy
fi

#!/usr/bin/env bash
# Checks the format of all C++, CUDA and OpenCL C, and runs clang-tidy, ShellCheck and Oxlint. With --fix it formats.
# Needs the build that `./warpbook test` leaves.
set -euo pipefail

cd "$(dirname "$(readlink -f "$0")")/.."
# shellcheck source=third_party/build.sh
source third_party/build.sh
install_environment third_party/lint.yml "the linters"
tools=$(environment_prefix third_party/lint.yml)/bin

mapfile -t sources < <(find app benchmarks kernels tests -name '*.[ch]pp' -o -name '*.cu' -o -name '*.cuh' -o -name '*.cl' -o -name '*.h')
if [[ ${1-} == --fix ]]; then exec "$tools/clang-format" -i "${sources[@]}"; fi
"$tools/clang-format" --dry-run --Werror "${sources[@]}"
"$tools/shellcheck" --external-sources warpbook .ci/run tests/*.sh third_party/*.sh assets/desktop/*.sh
"$tools/oxlint" --deny-warnings assets/page

mapfile -t flags < <(clang_flags)
say "Running clang-tidy"
# tests/data holds learners' programs, which only nvcc builds.
find app benchmarks tests -name '*.cpp' -not -path 'tests/data/*' -print0 |
    xargs -0 -n 4 -P "$(nproc)" "$tools/clang-tidy" -p build-launcher --quiet \
        "${flags[@]/#/--extra-arg=}" --extra-arg=-fno-caret-diagnostics

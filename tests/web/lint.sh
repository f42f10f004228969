#!/usr/bin/env bash
# Checks what only the site has: its JavaScript, its workflow, and the C++ that only Emscripten compiles.
# Needs the build that `./warpbook web test` leaves.
set -euo pipefail

cd "$(dirname "$(readlink -f "$0")")/../.."
# shellcheck source=third_party/web.sh
source third_party/web.sh
install_environment third_party/lint.yml "the linters"
tools=$(environment_prefix third_party/lint.yml)/bin
PATH=$tools:$web_prefix/bin:$PATH

check_scripts() {
    local project
    oxlint --deny-warnings app/web benchmarks tests/web
    for project in app/web/tsconfig*.json app/web/tools/tsconfig.json; do node_modules/.bin/tsc --project "$project"; done
    actionlint .github/workflows/*.yml
}

run_clang_tidy() {
    local flags sysroot
    sysroot=$(em-config CACHE)/sysroot
    mapfile -t flags <"$web_build/lint/compile_flags.txt"
    find app tests -path '*/web/*.cpp' -not -name compile_main.cpp -print0 |
        xargs -0 -I FILE -P "$(nproc)" clang-tidy --quiet FILE -- "${flags[@]}" --target=wasm32-unknown-emscripten \
            --sysroot="$sysroot" -isystem "$sysroot/include/compat" -msimd128 -fwasm-exceptions -fexperimental-library \
            -fno-caret-diagnostics
}

phase "Oxlint, TypeScript and actionlint" check_scripts
phase "clang-tidy on the site's own C++" run_clang_tidy

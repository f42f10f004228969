#!/usr/bin/env bash
# sanitize.sh address|thread [CTEST OPTION...]
# Runs the tests in a build with that sanitizer. The address build also checks for undefined behaviour and leaks.
set -euo pipefail

# shellcheck source=third_party/build.sh
source "$(dirname "$(readlink -f "$0")")/../third_party/build.sh"
[[ ${1-} == address || ${1-} == thread ]] || fail "Name the sanitizer: address or thread."
make_targets warpbook-runtime
sanitize_with "$1"
make_targets all

# Reports go to files, since a test may expect the program that it starts to fail, or never see its worker's end.
reports=$build/reports
rm -rf "$reports" && mkdir "$reports"
export {A,UB,T}SAN_OPTIONS="log_path='$reports/report':allocator_may_return_null=1:print_stacktrace=1"
TSAN_OPTIONS+=":suppressions='$root/tests/known-races.txt'"
status=0
"$prefix/bin/ctest" --test-dir "$build" --output-on-failure --parallel "$(nproc)" "${@:2}" || status=$?
if find "$reports" -type f -exec cat {} + | grep .; then status=1; fi
exit $status

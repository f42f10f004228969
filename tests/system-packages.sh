#!/usr/bin/env bash
# system-packages.sh window|opencl|builds|browser|benchmark...
# Installs the system programs that some tests or the benchmarks use, where that needs no password.
# Otherwise says how to get them; what needs them is then skipped.
set -euo pipefail

programs=() packages=()
for group in "$@"; do
    case $group in
    window) programs+=(Xvfb xdotool) packages+=(xvfb xdotool libgl1 libglx-mesa0 libgl1-mesa-dri) ;;
    opencl)
        programs+=(cc c++ /etc/OpenCL/vendors/pocl.icd /usr/include/CL/cl.h)
        packages+=(gcc g++ libc6-dev pocl-opencl-icd ocl-icd-opencl-dev opencl-c-headers)
        ;;
    builds) programs+=(make g++) packages+=(make g++) ;;
    browser) programs+=(chromium) packages+=(chromium) ;;
    benchmark) programs+=(oclgrind-kernel /etc/OpenCL/vendors/pocl.icd) packages+=(oclgrind pocl-opencl-icd) ;;
    esac
done

missing=()
for program in "${programs[@]}"; do
    [[ $program == /* && -e $program ]] || command -v "$program" >/dev/null || missing+=("$program")
done
((${#missing[@]})) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo --non-interactive)
if command -v apt-get >/dev/null && "${as_root[@]}" true 2>/dev/null; then
    echo "warpbook: Installing ${packages[*]}"
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        "${packages[@]}" >/dev/null && exit 0
fi
echo "warpbook: What needs ${missing[*]} will be skipped. On Debian or Ubuntu: sudo apt-get install ${packages[*]}"

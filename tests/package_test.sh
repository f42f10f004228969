#!/usr/bin/env bash
# package_test.sh CMAKE BUILD
# What the package holds, moved to a path with spaces and run with no toolkit; then the same with no compiler at all.
set -euo pipefail

scratch=$(mktemp -d "${TMPDIR:-/tmp}/warpbook package.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
"$1" --install "$2" --component warpbook --prefix "$scratch/first" >/dev/null
home="$scratch/my é \$1 100%"
mv "$scratch/first" "$home"
share=$home/share/warpbook
nvcc=$(sed -n "s/^nvcc = '''\(.*\)'''/\1/p" "$2/share/warpbook/toolchain.toml")
host_compiler=$(sed -n "s/^host_compiler = '''\(.*\)'''/\1/p" "$2/share/warpbook/toolchain.toml")
path=$scratch
cd "$scratch"

# expect STATUS TEXT ARGUMENT...
expect() {
    local status=0 said
    said=$(env -i PATH="$path" HOME="$scratch" "$home/bin/warpbook" "${@:3}" 2>&1) || status=$?
    if [[ $status != "$1" || $said != *"$2"* ]]; then
        echo "warpbook ${*:3}: wanted status $1 and '$2', got $status and '$said'"
        exit 1
    fi
}

# expect_kernel STATUS TEXT CODE
expect_kernel() {
    printf '%s\n__global__ void k(int* d) { d[threadIdx.x] = value; }\n' "$3" >k.cu
    expect "$1" "$2" trace k.cu --grid 1 --block 8 --engine cpu
}

# Only the C library, OpenGL and the window system may come from elsewhere.
if ldd "$home"/bin/warpbook{,-window,-nvrtc,-gpu} "$home"/lib/warpbook/{*.so*,clang/bin/*} | grep -F '=>' | grep -vF "$home" |
    grep -vE 'lib(c|m|dl|rt|pthread|GL.*|X.*|xcb|bsd|md)\.so'; then exit 1; fi
for file in applications/warpbook.desktop icons/hicolor/scalable/apps/warpbook.svg doc/warpbook/LICENSE; do
    test -s "$home/share/$file"
done
for package in cuda-nvrtc imgui font-inter sdl3 clang-22 libstdcxx; do
    grep -q "^$package " "$home/share/doc/warpbook/third_party/packages.txt"
done
XDG_DATA_HOME=$scratch/data "$home/bin/warpbook-add-to-menu"
grep -qxF "Exec=\"$(readlink -f "$scratch")/my é \\\\\$1 100%%/bin/warpbook\" %f" data/applications/warpbook.desktop

expect 0 "warpbook install-nvcc" doctor
expect_kernel 0 "All 8 cells are written" $'#include <cuda_runtime.h>\n#include <cuda_fp16.h>\n#include <stdint.h>\n#define value (int32_t)__half(2)'
expect_kernel 1 "value" ""
expect_kernel 0 "All 8 cells are written" $'#include <iostream>\n#include <cooperative_groups.h>\n#define value 1'
expect_kernel 2 "curand" $'#include <curand_kernel.h>\n#define value curand((curandState*)d)'
expect_kernel 1 "__device__" $'#define value one()\nint one() { return 1; }'
cat >program.cu <<'EOF'
#include <cstdlib>
#include <iostream>
#include <vector>
__global__ void fill(float* cells) { cells[threadIdx.x] = sqrtf(threadIdx.x); }
__global__ void spill(int* cells) { cells[threadIdx.x + 1] = 1; }
int main() {
    std::vector<float> host(8);
    float* cells;
    cudaMalloc(&cells, 8 * sizeof(float));
    fill<<<1, 8>>>(cells);
    cudaMemcpy(host.data(), cells, 8 * sizeof(float), cudaMemcpyDeviceToHost);
    std::cout << host[4] << std::endl;
}
EOF
expect 0 "All 8 cells are written" trace program.cu --grid 1 --block 8 --engine cpu
expect 1 "past the end, line 5" trace program.cu --kernel spill --grid 1 --block 8 --arg 'int[8]' --engine cpu
for kernel in program.cu "$share/kernels/opencl_ids.cl"; do
    expect 0 "Made by clang" trace "$kernel" --grid 1 --block 8 --engine cpu --ptx --compiler clang
done
expect 0 "" check reduction "$share/lessons/reduction/solution.cu" --compiler clang
expect 0 "All 16 cells are written" trace "$share/kernels/opencl_ids.cl" --grid 2 --block 8 --engine cpu
mapfile -t kernel_lessons < <(grep -L '^program = true' "$share"/lessons/*/lesson.toml | awk -F/ '{ print $(NF - 1) }')
expect 0 "" validate "$share/lessons" "${kernel_lessons[@]}"
expect 0 "" check reduction "$share/lessons/reduction/solution.cu"
expect 2 "warpbook install-nvcc" run k.cu

# A stand-in for micromamba fails once, and then "installs" the compilers that made this build.
cat >micromamba <<EOF
#!/bin/sh
[ -e "$scratch/tried" ] || { touch "$scratch/tried"; exit 1; }
while [ "\$1" != --prefix ]; do shift; done
grep -q cuda-nvcc "\$4" && mkdir -p "\$2/bin" || exit 1
printf '#!/bin/sh\\nexec "%s" "\$@"\\n' "$nvcc" >"\$2/bin/nvcc"
printf '#!/bin/sh\\nexec "%s" "\$@"\\n' "$host_compiler" >"\$2/bin/x86_64-conda-linux-gnu-g++"
chmod +x "\$2"/bin/*
EOF
chmod +x micromamba
path=$scratch:/usr/bin:/bin
expect 2 "nvcc could not be installed" install-nvcc
expect 0 "release 13.0" install-nvcc
env -i PATH="$path" HOME="$scratch" "$home/bin/warpbook-nvcc" program.cu -o program
[[ $(./program 2>said) == 2 && $(<said) == *"program.cu:9: "*"never freed"* ]] || { cat said && exit 1; }
rm -r .cache
path=$scratch

rm -r "$home"/{bin/warpbook-nvrtc,lib/warpbook/clang}
expect_kernel 2 "No CUDA compiler is installed" "#define value 1"
mapfile -t clicked < <(grep -lE 'kind = "(predict|match)"' "$share"/lessons/*/lesson.toml | awk -F/ '{ print $(NF - 1) }')
((${#clicked[@]} > 10))
expect 0 "" validate "$share/lessons" "${clicked[@]}"

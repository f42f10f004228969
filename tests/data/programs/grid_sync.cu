// Cooperative launches, with NVTX's marks round them, and textures whose handles lie in memory.
#include <cooperative_groups.h>
#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvtx3.hpp>
#include "check.h"

namespace cg = cooperative_groups;
const int kCells = 1536;
__constant__ cudaTextureObject_t tables[2];

__global__ void diffuse(unsigned* now, unsigned* next, int rounds, unsigned* total) {
    cg::grid_group grid = cg::this_grid();
    for (int i = grid.thread_rank(); i < kCells; i += grid.size()) now[i] = tex1Dfetch<unsigned>(tables[i % 2], i % 5);
    grid.sync();
    for (int round = 0; round < rounds; ++round) {
        for (int i = grid.thread_rank(); i < kCells; i += grid.size()) next[i] = 3 * now[(i + 700) % kCells] + now[i] / 2 + i;
        cg::sync(grid);
        unsigned* old = now;
        now = next, next = old;
    }
    if (grid.thread_rank() == 0) *total = 0;
    auto token = grid.barrier_arrive();
    unsigned own = now[grid.thread_rank() % kCells];
    grid.barrier_wait(static_cast<decltype(token)&&>(token));
    atomicAdd(total, own);
    grid.sync();
    if (grid.thread_rank() == grid.size() - 1) printf("valid %d, total %u\n", grid.is_valid(), *total);
}

__global__ void ranks() {
    cg::grid_group grid = cg::this_grid();
    if (grid.thread_rank() == 70) printf("valid %d, size %d\n", grid.is_valid(), (int)grid.size());
}

int main() {
    nvtx3::scoped_range whole{"main"};
    int supported = 0, rounds = 9;
    CHECK(cudaDeviceGetAttribute(&supported, cudaDevAttrCooperativeLaunch, 0));
    printf("supported %d\n", supported);

    unsigned *a, *b, *total, *seeds[2], values[2][4] = {{1, 2, 3, 4}, {50, 60, 70, 80}};
    CHECK(cudaMalloc(&a, kCells * sizeof *a));
    CHECK(cudaMalloc(&b, kCells * sizeof *b));
    CHECK(cudaMalloc(&total, sizeof *total));
    cudaTextureObject_t objects[2];
    for (int i = 0; i < 2; ++i) {
        CHECK(cudaMalloc(&seeds[i], sizeof values[i]));
        CHECK(cudaMemcpy(seeds[i], values[i], sizeof values[i], cudaMemcpyHostToDevice));
        cudaResourceDesc resource = {cudaResourceTypeLinear};
        resource.res.linear = {seeds[i], cudaCreateChannelDesc<unsigned>(), sizeof values[i]};
        cudaTextureDesc settings = {};
        CHECK(cudaCreateTextureObject(&objects[i], &resource, &settings, nullptr));
    }
    CHECK(cudaMemcpyToSymbol(tables, objects, sizeof objects));

    nvtxMarkA("plain");
    ranks<<<2, 64>>>();
    CHECK(cudaGetLastError());
    nvtxRangePushA("launches");
    void* arguments[] = {&a, &b, &rounds, &total};
    CHECK(cudaLaunchCooperativeKernel((void*)diffuse, 6, 64, arguments));
    CHECK(cudaLaunchCooperativeKernel((void*)diffuse, dim3(8, 5), dim3(16, 16), arguments));
    cudaLaunchAttribute attribute = {cudaLaunchAttributeCooperative};
    attribute.val.cooperative = 1;
    cudaLaunchConfig_t config = {3, 50, 0, 0, &attribute, 1};
    CHECK(cudaLaunchKernelEx(&config, diffuse, a, b, 2, total));
    CHECK(cudaDeviceSynchronize());
    nvtxRangePop();
}

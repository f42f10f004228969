// Kernels that would hurt a GPU without its guards. guards_test proves each on the CPU engine before gpu_test sends it.
#pragma once

#include "support/kernels.hpp"

namespace wb::test {

struct Hazard {
    std::string code;
    TestLaunch call;
    FaultKind kind;
    uint32_t line;
};

inline std::vector<Hazard> hazards() {
    using enum FaultKind;
    return {
        {"__global__ void k(int* d) {\n d[(int)threadIdx.x - 3] = 1;\n}", {{1}, {64}, {"int[40]"}}, OutOfBounds, 2},
        {"__global__ void k(int* d) {\n d[threadIdx.x * 30000000] = 1;\n}", {{1}, {32}, {"int[4]"}}, OutOfBounds, 2},
        {"__global__ void k(int* d, int* e) {\n e[threadIdx.x] = d[threadIdx.x + 9999];\n}",
         {{1}, {8}, {"int[4]=1", "int[8]"}},
         OutOfBounds,
         2},
        {"__global__ void k(int* d, int* e) {\n e[threadIdx.x] = 1;\n}", {{1}, {8}, {"int[4]", "0"}}, OutOfBounds, 2},
        {"__global__ void k(int* d) {\n atomicAdd(d + 4 + threadIdx.x, 1);\n}",
         {{2}, {8}, {"int[4]=0"}},
         OutOfBounds,
         2},
        {"__global__ void k(char* d) {\n *(int*)(d + 1) = 1;\n}", {{1}, {1}, {"char[16]=0"}}, Misaligned, 2},
        {"__global__ void k(int* d) {\n while (*(volatile int*)d == 0) {}\n}",
         {{3}, {64}, {"int[1]=0"}},
         EndlessLoop,
         2},
        {"__global__ void k(unsigned* d) {\n for (unsigned i = d[0]; i != 7; i += 2) __syncthreads();\n}",
         {{2}, {96}, {"uint[1]=0"}},
         EndlessLoop,
         2},
    };
}

}  // namespace wb::test

#pragma once
#include <chrono>
#include <iostream>
#include <string>

#include "stencil.cuh"

#define HANDLE_ERROR(status) handle_error(status, __LINE__)
inline void handle_error(cudaError_t status, int line) {
    if (status != cudaSuccess) std::cerr << line << ": " << cudaGetErrorString(status) << std::endl;
}

struct Timer {
    std::chrono::steady_clock::time_point begin = std::chrono::steady_clock::now();
    void report(const std::string& what) const { std::cout << what << (std::chrono::steady_clock::now() - begin).count(); }
};

struct Pixel {
    float value;
};
const float kBlack = 0;

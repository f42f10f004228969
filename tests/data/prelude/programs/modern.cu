// Kernels: lab::Scale<float, 256>, lab::Scale<double, 128>, lab::Fill<int>, count
// The standard library, a class that owns device memory, and launches from templates, macros and lambdas.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

using namespace std;
using namespace std::chrono;
using Clock = high_resolution_clock;

const auto start = Clock::now();
const string kUsage = R"(usage: modern {size} ")";
static mt19937 generator(42);
constexpr int kBlock = 256;

#define LAUNCH(kernel, n, ...) kernel<<<((n) + kBlock - 1) / kBlock, kBlock>>>(__VA_ARGS__)

inline void check(cudaError_t status, const string& what) {
    if (status != cudaSuccess) throw runtime_error(what + cudaGetErrorString(status));
}

namespace lab {

template <typename T, int Block>
__global__ void Scale(T* data, T factor, size_t n) {
    const size_t start = blockIdx.x * Block;
    if (start + threadIdx.x < n) data[start + threadIdx.x] *= factor;  // device
}

template <typename T>
__global__ void Fill(T* data, int n) {
    if (threadIdx.x < n) data[threadIdx.x] = T(1);  // device
}

template <typename T>
class DeviceArray {
public:
    explicit DeviceArray(const vector<T>& values) : size_(values.size()) { check(cudaMalloc(&data_, size_ * sizeof(T)), "malloc"); }
    ~DeviceArray() { cudaFree(data_); }
    T* data() const { return data_; }
    string describe() const { return to_string(size_); }

private:
    T* data_ = nullptr;
    size_t size_;
};

}  // namespace lab

__global__ void count(int* total) {
    atomicAdd(total, 1);  // device
}

template <typename T, int Block>
void run(const vector<T>& values) {
    lab::DeviceArray<T> array(values);
    auto timed = [&] { cout << duration_cast<microseconds>(Clock::now() - start).count() << endl; };
    lab::Scale<T, Block><<<4, Block>>>(array.data(), T(2), values.size());
    timed();
}

int main() try {
    vector<float> floats(1024);
    generate(floats.begin(), floats.end(), [] { return uniform_real_distribution<float>()(generator); });
    run<float, kBlock>(floats);
    run<double, 128>(vector<double>(8));
    int* flags = nullptr;
    check(cudaMalloc(&flags, 64), "malloc");
    LAUNCH(lab::Fill, 16, flags, 16);
} catch (const exception& error) {
    cerr << error.what() << '\n' << kUsage;
}

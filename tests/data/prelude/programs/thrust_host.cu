// Kernels: square, shift<float>, shift<int>
// Thrust in the host code only.
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>

#include <iostream>

struct first_of {
    __host__ __device__ float operator()(const thrust::tuple<float, float>& pair) const { return thrust::get<0>(pair); }
};

__global__ void square(float* x, int n) {
    if (threadIdx.x < n) x[threadIdx.x] *= x[threadIdx.x];  // device
}

template <class T>
__global__ void shift(T* x, T by) {
    x[threadIdx.x] += by;  // device
}
template __global__ void shift<int>(int*, int);

int main() {
    thrust::device_vector<float> values(32, 2.0f);
    float* raw = thrust::raw_pointer_cast(values.data());
    square<<<1, 32>>>(thrust::raw_pointer_cast(values.data()), values.size());
    shift<<<1, 32>>>(raw, 1.0f);
    std::cout << thrust::reduce(values.begin(), values.end()) << std::endl;
}

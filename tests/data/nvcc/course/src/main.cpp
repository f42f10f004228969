#include <cuda_runtime.h>

#include <iostream>

void launch(int* data, int threads);
extern "C" int status_for(int arguments);

int main(int count, char**) {
    int threads = 0, *data, last = 0;
    std::cin >> threads;
    cudaMalloc(&data, 8 * sizeof(int));
    launch(data, threads);
    cudaMemcpy(&last, data + 3, sizeof last, cudaMemcpyDeviceToHost);
    std::cout << LABEL << last << std::endl;
    if (threads == 6) return *data;
    cudaFree(data);
    return status_for(count);
}

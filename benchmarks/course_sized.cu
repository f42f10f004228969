// Launches of the sizes that courses use, beside the same work as vectorised host code. `warpbook run` runs it, with
// every check on. Times are processor times of the whole process.
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <vector>

__global__ void multiply(const float* a, const float* b, float* c, int width) {
    const int column = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < width; ++k) sum += a[row * width + k] * b[k * width + column];
    c[row * width + column] = sum;
}

__global__ void increment(int* cells) { ++cells[blockIdx.x * blockDim.x + threadIdx.x]; }

double seconds_since(std::clock_t start) { return double(std::clock() - start) / CLOCKS_PER_SEC; }

double product_on_device(int width, bool filled, float& last) {
    const std::clock_t start = std::clock();
    const std::vector<float> ones(width * width, 1);
    float* matrices[3];
    for (float*& matrix : matrices) cudaMalloc(&matrix, ones.size() * sizeof(float));
    for (int i = 0; filled && i < 2; ++i)
        cudaMemcpy(matrices[i], ones.data(), ones.size() * sizeof(float), cudaMemcpyHostToDevice);
    multiply<<<dim3(width / 16, width / 16), dim3(16, 16)>>>(matrices[0], matrices[1], matrices[2], width);
    cudaMemcpy(&last, matrices[2] + ones.size() - 1, sizeof last, cudaMemcpyDeviceToHost);
    for (float* matrix : matrices) cudaFree(matrix);
    return seconds_since(start);
}

// It takes 32 columns at a time, as a warp does.
double product_on_host(int width, float& last) {
    const std::clock_t start = std::clock();
    const std::vector<float> a(width * width, 1), b = a;
    std::vector<float> c(a.size());
    for (int row = 0; row < width; ++row)
        for (int column = 0; column < width; column += 32) {
            float sums[32] = {};
            for (int k = 0; k < width; ++k)
                for (int lane = 0; lane < 32; ++lane) sums[lane] += a[row * width + k] * b[k * width + column + lane];
            std::copy_n(sums, 32, &c[row * width + column]);
        }
    last = c.back();
    return seconds_since(start);
}

double loop_on_device(int launches, int blocks, size_t count, int& first) {
    const std::clock_t start = std::clock();
    int* cells;
    cudaMalloc(&cells, count * sizeof(int));
    // Cells that are all alike would be cheaper to back up.
    std::vector<int> part(1 << 16);
    std::iota(part.begin(), part.end(), 0);
    for (size_t at = 0; at < count; at += part.size())
        cudaMemcpy(cells + at, part.data(), std::min(part.size(), count - at) * sizeof(int), cudaMemcpyHostToDevice);
    for (int i = 0; i < launches; ++i) increment<<<blocks, 256>>>(cells);
    cudaMemcpy(&first, cells, sizeof first, cudaMemcpyDeviceToHost);
    cudaFree(cells);
    return seconds_since(start);
}

double loop_on_host(int launches, size_t count, int& first) {
    const std::clock_t start = std::clock();
    std::vector<int> cells(count);
    std::iota(cells.begin(), cells.end(), 0);
    for (int i = 0; i < launches; ++i) {
        for (int& cell : cells) ++cell;
        asm volatile("" : : "r"(cells.data()) : "memory");  // so that the passes are not merged
    }
    first = cells[0];
    return seconds_since(start);
}

template <class Measure>
double median_of_three(Measure measure) {
    double times[] = {measure(), measure(), measure()};
    std::sort(times, times + 3);
    return times[1];
}

void print_row(const char* name, double ours, double other) {
    printf("  %-52s%8.3f s%8.3f s%7.1f times\n", name, ours, other, ours / other);
}

int main() {
    int first = 0, first_on_host = 0;
    float last = 0, last_on_host = 0;
    rusage usage;
    loop_on_device(1, 1 << 18, 1 << 26, first);
    getrusage(RUSAGE_SELF, &usage);
    printf("  %-52s%7ld MB%7d MB%7.1f times\n", "Peak memory, to what the program allocates", usage.ru_maxrss / 1024,
           256, usage.ru_maxrss / 1024.0 / 256);

    const double product = median_of_three([&] { return product_on_device(1024, true, last); });
    print_row("A plain 1024 matrix product, to host code", product,
              median_of_three([&] { return product_on_host(1024, last_on_host); }));
    print_row("20 launches over 16,777,216 cells, to host code",
              median_of_three([&] { return loop_on_device(20, 1 << 16, 1 << 24, first); }),
              median_of_three([&] { return loop_on_host(20, 1 << 24, first_on_host); }));
    if (last != last_on_host || first != first_on_host) return 1;
    print_row("That product with unwritten inputs, to filled ones",
              median_of_three([&] { return product_on_device(1024, false, last); }), product);
    loop_on_device(10'000, 1, 256, first);  // a kernel's first launches are checked twice
    print_row("10,000 small launches, with ten times the buffer",
              median_of_three([&] { return loop_on_device(10'000, 1, 10'000'000, first); }),
              median_of_three([&] { return loop_on_device(10'000, 1, 1'000'000, first); }));
}

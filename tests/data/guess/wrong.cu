// Wrong kernels, with no host code. Each must open with a launch that shows its mistake, and not put it down to a guess.
#define TILE 16
#define BLOCK 128
#define N 100

__global__ void no_check(const float* a, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    c[i] = 2 * a[i];
}

__global__ void one_too_many(const float* a, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n) c[i] = 2 * a[i];
}

__global__ void one_too_many_fixed(int* c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= N) c[i] = i;
}

__global__ void right_neighbour(const float* a, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i + 1] - a[i];
}

__global__ void left_neighbour(const float* a, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] - a[i - 1];
}

__global__ void reversed_from_n(const float* a, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[n - i] = a[i];
}

__global__ void fourth_channel(const unsigned char* rgb, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    if (i >= n) return;
    for (int c = 0; c <= 3; c++) sum += rgb[i * 3 + c];
    out[i] = sum;
}

__global__ void colours_unchecked(unsigned char* rgb, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int c = 0; c < 3; c++) rgb[i * 3 + c] = c;
}

__global__ void image_unchecked(int* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    out[y * width + x] = x;
}

__global__ void rows_unchecked(int* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width) out[y * width + x] = x;
}

__global__ void either_bound(int* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width || y < height) out[y * width + x] = x;
}

__global__ void rows_by_height(int* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) out[y * height + x] = x;
}

__global__ void transposed_by_width(const int* in, int* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) out[x * width + y] = in[y * width + x];
}

__global__ void product_unchecked(const float* a, const float* b, float* c, int n) {
    int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}

__global__ void product_one_turn_more(const float* a, const float* b, float* c, int m, int n, int k) {
    int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m || col >= n) return;
    float sum = 0;
    for (int i = 0; i <= k; i++) sum += a[row * k + i] * b[i * n + col];
    c[row * n + col] = sum;
}

__global__ void matrix_vector_unchecked(const float* A, const float* x, float* y, int rows, int cols) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int j = 0; j < cols; j++) sum += A[row * cols + j] * x[j];
    y[row] = sum;
}

__global__ void tiled_one_barrier(const float* A, const float* B, float* C, int n) {
    __shared__ float As[TILE][TILE], Bs[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
    float sum = 0;
    for (int t = 0; t < n; t += TILE) {
        As[ty][tx] = A[row * n + t + tx];
        Bs[ty][tx] = B[(t + ty) * n + col];
        __syncthreads();
        for (int k = 0; k < TILE; ++k) sum += As[ty][k] * Bs[k][tx];
    }
    C[row * n + col] = sum;
}

__global__ void tiled_loads_unchecked(const float* A, const float* B, float* C, int n) {
    __shared__ float As[TILE][TILE], Bs[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
    float sum = 0;
    for (int t = 0; t < n; t += TILE) {
        As[ty][tx] = A[row * n + t + tx];
        Bs[ty][tx] = B[(t + ty) * n + col];
        __syncthreads();
        for (int k = 0; k < TILE; ++k) sum += As[ty][k] * Bs[k][tx];
        __syncthreads();
    }
    if (row < n && col < n) C[row * n + col] = sum;
}

__global__ void reduce_no_barrier(const int* in, int* out, int n) {
    __shared__ int s[256];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    s[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int half = blockDim.x / 2; half > 0; half /= 2)
        if (t < half) s[t] += s[t + half];
    if (t == 0) out[blockIdx.x] = s[0];
}

__global__ void reduce_unchecked(const int* in, int* out, int n) {
    __shared__ int s[BLOCK];
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        if (t < half) s[t] += s[t + half];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

__global__ void warps_do_not_wait(const float* in, float* out) {
    __shared__ float sums[32];
    float v = in[blockIdx.x * blockDim.x + threadIdx.x];
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d);
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = v;
    if (threadIdx.x != 0) return;
    for (int w = 1; w < blockDim.x / 32; w++) v += sums[w];
    out[blockIdx.x] = v;
}

__global__ void shared_one_too_far(const int* in, int* out) {
    __shared__ int s[BLOCK];
    s[threadIdx.x + 1] = in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = s[threadIdx.x + 1];
}

__global__ void barrier_in_a_branch(int* out) {
    if (threadIdx.x < 32) __syncthreads();
    out[threadIdx.x] = 1;
}

__global__ void sum_without_atomic(const int* in, int* sum, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) *sum += in[i];
}

__global__ void histogram_without_atomic(const int* in, int* bins, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) bins[in[i] % 8]++;
}

__global__ void count_without_atomic(int* counter) { *counter += 1; }

__global__ void plus_for_times(int* out, int n) {
    int i = blockIdx.x + blockDim.x + threadIdx.x;
    if (i < n) out[i] = i;
}

__global__ void stride_of_one_block(int* out, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x) out[i] += 1;
}

__global__ void stencil_in_place(float* a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0 && i < n - 1) a[i] = a[i - 1] + a[i + 1];
}

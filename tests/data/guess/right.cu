// Right kernels, with no host code. Each must open with a launch that has no finding and covers its output.
#define TILE 16
#define BLOCK_ROWS 8
#define TILE_DIM 32
#define RADIUS 2
#define THREADS 128
#define SECTION 256
#define N 1000
#define WIDTH 24
#define HEIGHT 10

__global__ void add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

__global__ void add_one_block(const int* a, const int* b, int* c) { c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; }

__global__ void add_by_blocks(const int* a, const int* b, int* c) { c[blockIdx.x] = a[blockIdx.x] + b[blockIdx.x]; }

__global__ void add_alone(const int* a, const int* b, int* c) { *c = *a + *b; }

__global__ void add_in_a_loop(int n, const float* x, float* y) {
    for (int i = 0; i < n; i++) y[i] = x[i] + y[i];
}

__global__ void add_fixed(const int* a, int* c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N) c[i] = a[i] + 1;
}

__global__ void fixed_image(int* out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < WIDTH && y < HEIGHT) out[y * WIDTH + x] = x + y;
}

__global__ void grey(const unsigned char* rgb, unsigned char* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int sum = 0;
    for (int c = 0; c < 3; c++) sum += rgb[i * 3 + c];
    out[i] = sum / 3;
}

__global__ void brighten(unsigned char* rgb) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int c = 0; c < 3; c++) rgb[i * 3 + c] += 10;
}

__global__ void grey_image(unsigned char* out, const unsigned char* in, int width, int height) {
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < width && row < height) {
        int at = (row * width + col) * 3;
        out[row * width + col] = 0.21f * in[at] + 0.71f * in[at + 1] + 0.07f * in[at + 2];
    }
}

__global__ void invert(unsigned char* image, int width, int height, int channels) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    for (int c = 0; c < channels; c++) image[(y * width + x) * channels + c] ^= 255;
}

__global__ void flat_image(const float* in, float* out, int width, int height) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width * height) out[i] = in[i / width * width + width - 1 - i % width];
}

__global__ void tiled(const float* A, const float* B, float* C, int n) {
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
    C[row * n + col] = sum;
}

__global__ void tiled_oblong(const float* A, const float* B, float* C, int M, int K, int P) {
    __shared__ float As[16][16], Bs[16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * blockDim.y + ty, col = blockIdx.x * blockDim.x + tx;
    float sum = 0;
    for (int t = 0; t < (K + 15) / 16; t++) {
        As[ty][tx] = row < M && t * 16 + tx < K ? A[row * K + t * 16 + tx] : 0;
        Bs[ty][tx] = col < P && t * 16 + ty < K ? B[(t * 16 + ty) * P + col] : 0;
        __syncthreads();
        for (int k = 0; k < 16; ++k) sum += As[ty][k] * Bs[k][tx];
        __syncthreads();
    }
    if (row < M && col < P) C[row * P + col] = sum;
}

__global__ void product(const float* a, const float* b, float* c, int m, int n, int k) {
    int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m || col >= k) return;
    float sum = 0;
    for (int i = 0; i < n; i++) sum += a[row * n + i] * b[i * k + col];
    c[row * k + col] = sum;
}

__global__ void matrix_vector(const float* A, const float* x, float* y, int rows, int cols) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    float sum = 0;
    for (int j = 0; j < cols; j++) sum += A[row * cols + j] * x[j];
    y[row] = sum;
}

__global__ void square_vector(const float* A, const float* x, float* y, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n) return;
    float sum = 0;
    for (int j = 0; j < n; j++) sum += A[row * n + j] * x[j];
    y[row] = sum;
}

__global__ void row_sums(const float* in, float* sums, int rows, int cols) {
    __shared__ float part[THREADS];
    float sum = 0;
    for (int j = threadIdx.x; j < cols; j += blockDim.x) sum += in[blockIdx.x * cols + j];
    part[threadIdx.x] = sum;
    __syncthreads();
    for (int s = THREADS / 2; s > 0; s /= 2) {
        if (threadIdx.x < s) part[threadIdx.x] += part[threadIdx.x + s];
        __syncthreads();
    }
    if (threadIdx.x == 0) sums[blockIdx.x] = part[0];
}

__global__ void reduce(const int* in, int* out, int n) {
    __shared__ int s[256];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    s[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int half = 128; half > 0; half /= 2) {
        if (t < half) s[t] += s[t + half];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}

__global__ void reduce_two_each(const int* in, int* out) {
    extern __shared__ int partial[];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x * 2 + t;
    partial[t] = in[i] + in[i + blockDim.x];
    __syncthreads();
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        if (t < half) partial[t] += partial[t + half];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = partial[0];
}

__global__ void reduce_by_warps(const float* in, float* total, int n) {
    __shared__ float sums[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
    float v = i < n ? in[i] : 0;
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d);
    if (lane == 0) sums[threadIdx.x / 32] = v;
    __syncthreads();
    if (threadIdx.x == 0)
        for (int w = 0; w < blockDim.x / 32; w++) atomicAdd(total, sums[w]);
}

__global__ void scan(const int* in, int* out, int n) {
    __shared__ int xy[SECTION];
    int i = 2 * blockIdx.x * blockDim.x + threadIdx.x, t = threadIdx.x;
    xy[t] = i < n ? in[i] : 0;
    xy[t + blockDim.x] = i + blockDim.x < n ? in[i + blockDim.x] : 0;
    for (int stride = 1; stride <= blockDim.x; stride *= 2) {
        __syncthreads();
        int at = (t + 1) * 2 * stride - 1;
        if (at < SECTION) xy[at] += xy[at - stride];
    }
    __syncthreads();
    if (i < n) out[i] = xy[t];
    if (i + blockDim.x < n) out[i + blockDim.x] = xy[t + blockDim.x];
}

__global__ void reverse(int* d, int n) {
    __shared__ int s[64];
    s[threadIdx.x] = d[threadIdx.x];
    __syncthreads();
    d[threadIdx.x] = s[n - threadIdx.x - 1];
}

__global__ void stencil(const float* in, float* out, int n) {
    __shared__ float s[THREADS + 2 * RADIUS];
    int i = blockIdx.x * blockDim.x + threadIdx.x, t = threadIdx.x + RADIUS;
    s[t] = i < n ? in[i] : 0;
    if (threadIdx.x < RADIUS) {
        s[t - RADIUS] = i >= RADIUS ? in[i - RADIUS] : 0;
        s[t + THREADS] = i + THREADS < n ? in[i + THREADS] : 0;
    }
    __syncthreads();
    if (i < n) out[i] = s[t - 2] + s[t - 1] + s[t] + s[t + 1] + s[t + 2];
}

__global__ void heat(const float* in, float* out, int nx, int ny) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * nx + x;
    if (x > 0 && y > 0 && x < nx - 1 && y < ny - 1) out[i] = (in[i - 1] + in[i + 1] + in[i - nx] + in[i + nx]) / 4;
}

__global__ void convolve(const float* in, const float* mask, float* out, int mask_width, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w || y >= h) return;
    float sum = 0;
    for (int j = 0; j < mask_width; j++)
        for (int i = 0; i < mask_width; i++) {
            int u = x + i - mask_width / 2, v = y + j - mask_width / 2;
            if (u >= 0 && u < w && v >= 0 && v < h) sum += in[v * w + u] * mask[j * mask_width + i];
        }
    out[y * w + x] = sum;
}

__global__ void histogram(const unsigned char* text, unsigned* bins, int n) {
    __shared__ unsigned counts[256];
    counts[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) atomicAdd(&counts[text[i]], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

__global__ void digits(const int* in, int* bins, int n) {
    __shared__ int counts[10];
    if (threadIdx.x < 10) counts[threadIdx.x] = 0;
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(&counts[in[i]], 1);
    __syncthreads();
    if (threadIdx.x < 10) atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

__global__ void transpose(const float* in, float* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) out[x * height + y] = in[y * width + x];
}

__global__ void transpose_in_rows(float* out, const float* in) {
    __shared__ float tile[TILE_DIM][TILE_DIM + 1];
    int x = blockIdx.x * TILE_DIM + threadIdx.x, y = blockIdx.y * TILE_DIM + threadIdx.y, width = gridDim.x * TILE_DIM;
    for (int j = 0; j < TILE_DIM; j += BLOCK_ROWS) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * width + x];
    __syncthreads();
    x = blockIdx.y * TILE_DIM + threadIdx.x, y = blockIdx.x * TILE_DIM + threadIdx.y;
    for (int j = 0; j < TILE_DIM; j += BLOCK_ROWS) out[(y + j) * width + x] = tile[threadIdx.x][threadIdx.y + j];
}

__global__ void sparse(const int* row_ptr, const int* col, const float* values, const float* x, float* y, int rows) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    float sum = 0;
    for (int j = row_ptr[row]; j < row_ptr[row + 1]; j++) sum += values[j] * x[col[j]];
    y[row] = sum;
}

__global__ void divide(const int* a, const int* b, int* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] / b[i];
}

__global__ void lengths(const float4* points, float* out, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = points[i].x + points[i].y + points[i].z + points[i].w;
}

__global__ void volume(float* out, int nx, int ny, int nz) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x < nx && y < ny && z < nz) out[(z * ny + y) * nx + x] = x;
}

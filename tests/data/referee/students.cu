// Kernels as students and textbooks write them, right and wrong. Each is launched as 2 blocks of 64 threads.
#include <stdio.h>
#include <math.h>
#include <float.h>
#include <stdint.h>
#define TILE 8
#define T (blockIdx.x * blockDim.x + threadIdx.x)
__constant__ float F[5];
__device__ unsigned counter;
__device__ int table[4] = {3, 1, 4, 1};
__global__ void vecAdd(const float* __restrict__ A, const float* __restrict__ B, float* __restrict__ C, int n) {
    int i = T;
    if (i < n) C[i] = A[i] + B[i];
}
__global__ void gray(unsigned char* out, unsigned char* in, int n) {
    int i = T;
    if (3 * i + 2 < n) {
        unsigned char r = in[3 * i], g = in[3 * i + 1], b = in[3 * i + 2];
        out[i] = 0.21f * r + 0.71f * g + 0.07f * b;
    }
}
__global__ void blur(const unsigned char* in, unsigned char* out) {
    int col = T % 16, row = T / 16, sum = 0, n = 0;
    for (int dr = -1; dr < 2; ++dr)
        for (int dc = -1; dc < 2; ++dc) {
            int r = row + dr, c = col + dc;
            if (r >= 0 && r < 8 && c >= 0 && c < 16) {
                sum += in[r * 16 + c];
                ++n;
            }
        }
    out[row * 16 + col] = (unsigned char)(sum / n);
}
__global__ void conv(const float* N, float* P, int n) {
    int i = T;
    float v = 0;
    for (int j = 0; j < 5; j++)
        if (i - 2 + j >= 0 && i - 2 + j < n) v += N[i - 2 + j] * F[j];
    P[i] = v;
}
__global__ void accum(const float* __restrict__ a, float* __restrict__ c, int n) {
    int i = T;
    c[i] = 0;
    for (int k = 0; k < n; k++) c[i] += a[k] * a[i];
}
__global__ void accum_alias(const float* a, float* c, int n) {
    int i = T;
    c[i] = 0;
    for (int k = 0; k < n; k++) c[i] += a[k];
}
__global__ void reduce_by_remainder(const int* in, int* out) {
    extern __shared__ int s[];
    unsigned t = threadIdx.x;
    s[t] = in[T];
    __syncthreads();
    for (unsigned k = 1; k < blockDim.x; k *= 2) {
        if (t % (2 * k) == 0) s[t] += s[t + k];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}
__global__ void reduce_by_index(const int* in, int* out) {
    extern __shared__ int s[];
    unsigned t = threadIdx.x;
    s[t] = in[T];
    __syncthreads();
    for (unsigned k = 1; k < blockDim.x; k *= 2) {
        int i = 2 * k * t;
        if (i < blockDim.x) s[i] += s[i + k];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = s[0];
}
__device__ void warpReduce(volatile int* s, int t) {
    s[t] += s[t + 32];
    s[t] += s[t + 16];
    s[t] += s[t + 8];
    s[t] += s[t + 4];
    s[t] += s[t + 2];
    s[t] += s[t + 1];
}
__global__ void reduce_in_a_warp(const int* in, int* out) {
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = in[T];
    __syncthreads();
    if (t < 32) warpReduce(s, t);
    if (t == 0) out[blockIdx.x] = s[0];
}
__global__ void shfl(const float* in, float* out) {
    float v = in[T];
#pragma unroll
    for (int o = warpSize / 2; o > 0; o >>= 1) v += __shfl_down_sync(0xffffffff, v, o);
    if ((threadIdx.x & 31) == 0) out[T / 32] = v;
}
__global__ void kogge(const float* X, float* Y) {
    __shared__ float XY[64];
    XY[threadIdx.x] = X[T];
    for (unsigned s = 1; s < blockDim.x; s *= 2) {
        __syncthreads();
        float t;
        if (threadIdx.x >= s) t = XY[threadIdx.x] + XY[threadIdx.x - s];
        __syncthreads();
        if (threadIdx.x >= s) XY[threadIdx.x] = t;
    }
    Y[T] = XY[threadIdx.x];
}
__global__ void histo(const char* data, unsigned* h) {
    __shared__ unsigned p[7];
    if (threadIdx.x < 7) p[threadIdx.x] = 0;
    __syncthreads();
    int a = data[T] - 'a';
    if (a >= 0 && a < 26) atomicAdd(&p[a / 4], 1);
    __syncthreads();
    if (threadIdx.x < 7) h[blockIdx.x * 7 + threadIdx.x] = p[threadIdx.x];
}
__global__ void mandel(int* out) {
    float cx = T % 16 / 8.f - 1.5f, cy = T / 16 / 4.f - 1, x = 0, y = 0;
    int i = 0;
    while (x * x + y * y <= 4 && i < 50) {
        float t = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = t;
        i++;
    }
    out[T] = i;
}
struct P3 {
    float x, y, z;
};
__global__ void moved_point(const P3* in, P3* out) {
    P3 p = in[T];
    p.x += 1;
    out[T] = p;
}
__global__ void point_product(const P3* in, float* out) { out[T] = in[T].x * in[T].y; }
__global__ void four_floats(const float4* in, float4* out) {
    float4 v = in[T];
    v.x *= 2;
    v.w = v.y;
    out[T] = v;
}
__global__ void two_floats(const float2* in, float2* out) { out[T] = make_float2(in[T].y, in[T].x); }
__global__ void four_bytes(const uchar4* in, uchar4* out) {
    uchar4 p = in[T];
    p.x = 255 - p.x;
    out[T] = p;
}
__global__ void two_doubles(const double2* in, double* out) { out[T] = in[T].x + in[T].y; }
__global__ void softmax(const float* x, float* y) {
    __shared__ float m, s;
    if (threadIdx.x == 0) {
        m = -FLT_MAX;
        s = 0;
        for (int i = 0; i < 64; i++) m = fmaxf(m, x[i]);
        for (int i = 0; i < 64; i++) s += expf(x[i] - m);
    }
    __syncthreads();
    y[T] = expf(x[threadIdx.x] - m) / s;
}
__global__ void bitonic(int* out, const int* in) {
    __shared__ int s[64];
    unsigned t = threadIdx.x;
    s[t] = in[T] * 37 % 64;
    __syncthreads();
    for (unsigned k = 2; k <= 64; k <<= 1)
        for (unsigned j = k >> 1; j > 0; j >>= 1) {
            unsigned p = t ^ j;
            if (p > t) {
                if (((t & k) == 0) == (s[t] > s[p])) {
                    int x = s[t];
                    s[t] = s[p];
                    s[p] = x;
                }
            }
            __syncthreads();
        }
    out[T] = s[t];
}
__global__ void binary_search(const int* a, int* out, int n) {
    int lo = 0, hi = n - 1, key = T * 3;
    while (lo <= hi) {
        int m = (lo + hi) / 2;
        if (a[m] == key) {
            out[T] = m;
            return;
        } else if (a[m] < key)
            lo = m + 1;
        else
            hi = m - 1;
    }
    out[T] = -1;
}
__global__ void lcg(uint64_t* out) {
    uint64_t s = T;
    for (int i = 0; i < 10; i++) s = s * 6364136223846793005ULL + 1442695040888963407ULL;
    out[T] = s >> 7 | s << 57;
}
__global__ void hello() {
    if (threadIdx.x < 2)
        printf("Hello from %d of %d: %5.2f %s %c %lld\n", threadIdx.x, blockIdx.x, 1.5f * threadIdx.x, "ok", 'x',
               1LL << 40);
}
__global__ void switch_of_stores(int* out) {
    switch (threadIdx.x % 5) {
        case 0: out[T] = 10; break;
        case 1: out[T] = 7; break;
        case 2: out[T] = 99; break;
        case 3: out[T] = table[blockIdx.x]; break;
        default: out[T] = -1;
    }
}
__global__ void switch_of_values(int* out) {
    int v;
    switch (threadIdx.x % 6) {
        case 0: v = 10; break;
        case 1: v = 7; break;
        case 2: v = 99; break;
        case 3: v = 5; break;
        case 4: v = 51; break;
        default: v = -1;
    }
    out[T] = v;
}
__global__ void either_array(int* a, int* b) {
    if (T % 2)
        a[T] = 1;
    else
        b[T] = 2;
}
__global__ void either_value(int* a) {
    if (T % 2)
        a[T] = 1;
    else
        a[T] = 2;
}
__global__ void either_load(const int* in, int* a) {
    if (T % 2)
        a[T] = in[T];
    else
        a[T] = in[0];
}
__global__ void localarr(int* out) {
    int c[4] = {1, 2, 3, 4};
    const int k[3] = {5, 6, 7};
    for (int i = 0; i < 4; i++) c[i] *= T;
    out[T] = c[T % 4] + k[T % 3];
}
__global__ void sum_to(int* out, int n) {
    int s = 0;
    for (int i = 0; i <= T; i++) s += i * i;
    out[T] = s;
}
__global__ void unset(int* out, const int* in) {
    int s;
    for (int i = 0; i < 4; i++) s += in[i];
    out[T] = s;
}
__global__ void oob_local(int* out) {
    int a[4];
    for (int i = 0; i <= 4; i++) a[i] = i;
    out[T] = a[T % 4];
}
__global__ void oob_shared(int* out) {
    __shared__ int s[32];
    s[threadIdx.x] = 1;
    __syncthreads();
    out[T] = s[32];
}
__device__ int noret(int x) {
    if (x > 3) return 1;
}
__global__ void use_noret(int* out) { out[T] = noret(T); }
__global__ void rows(int* out) {
    __shared__ int t[8][8];
    t[threadIdx.x / 8][threadIdx.x % 8] = T;
    __syncthreads();
    out[T] = t[threadIdx.x % 8][threadIdx.x / 8 + 1];
}
__global__ void overflow(int* out) {
    int i = T * 100000000;
    out[T] = i / 1000 + (i < 0);
}
__global__ void neg(const int* in, int* out) { out[T] = in[threadIdx.x - 1]; }
__global__ void bools(bool* out, const int* in, bool flag) { out[T] = flag ? in[T] > 4 : !(in[T] & 1); }
__global__ void spmv(const int* ptr, const float* v, float* y) {
    int r = T;
    if (r < 127) {
        float s = 0;
        for (int j = ptr[r]; j < ptr[r + 1]; j++) s += v[j];
        y[r] = s;
    }
}
template <typename V, int N>
__global__ void tsum(const V* in, V* out) {
    __shared__ V s[N];
    if (threadIdx.x < N) s[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    V v = 0;
    for (int i = 0; i < N; i++) v += s[i];
    out[T] = v;
}
__global__ void two_d(float (*a)[8]) { a[T / 8][T % 8] = T; }
__global__ void last(int* out) {
    __shared__ bool am;
    if (threadIdx.x == 0) {
        __threadfence();
        am = atomicInc(&counter, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (am) out[threadIdx.x] = 1;
}
__global__ void stencil(const float* in, float* out, int n) {
    __shared__ float t[66];
    int g = T, l = threadIdx.x + 1;
    t[l] = in[g];
    if (threadIdx.x == 0) {
        t[0] = g ? in[g - 1] : 0;
        t[65] = g + 64 < n ? in[g + 64] : 0;
    }
    __syncthreads();
    out[g] = (t[l - 1] + t[l] + t[l + 1]) / 3.0;
}
__global__ void coarse(const float* in, float* out) {
    if (T < 32)
        for (int k = 0; k < 4; k++) out[4 * T + k] = in[4 * T + k] * 2;
}
__global__ void zero(float* out, int n) {
    if (T == 0)
        for (int k = 0; k < n; k++) out[k] = 0;
}
__global__ void twice(int* out) {
    out[T] = 1;
    out[T] = 2;
}
__global__ void relu(float* y, const float* x) {
    float v = x[T] - 60;
    y[T] = v > 0 ? v : 0.01 * v;
}
struct Vec {
    float x, y, z;
    __device__ Vec operator+(const Vec& o) const { return {x + o.x, y + o.y, z + o.z}; }
    __device__ Vec operator*(float s) const { return {x * s, y * s, z * s}; }
    __device__ float len() const { return sqrtf(x * x + y * y + z * z); }
};
struct Body {
    Vec p, v;
    float m;
};
__global__ void step(Body* b, float dt) {
    Body me = b[T];
    me.p = me.p + me.v * dt;
    b[T] = me;
}
__global__ void step2(Body* b, float* e) { e[T] = b[T].v.len() * b[T].m; }
__global__ void copy3(const float3* in, float3* out) { out[T] = in[T]; }
struct KV {
    int key;
    float value;
};
__global__ void smaller_pair(const KV* in, KV* out) {
    KV a = in[T], b = in[T ^ 1];
    out[T] = a.key < b.key ? a : b;
}
struct __align__(16) Q {
    float a, b;
    int c, d;
};
__global__ void aligned_struct(const Q* in, Q* out) {
    Q x = in[T];
    x.a += 1;
    out[T] = x;
}
struct Cx {
    double re, im;
    __device__ Cx(double r = 0, double i = 0) : re(r), im(i) {}
    __device__ Cx operator*(Cx o) const { return Cx(re * o.re - im * o.im, re * o.im + im * o.re); }
};
__global__ void complex_square(const Cx* in, Cx* out) { out[T] = in[T] * in[T]; }
__global__ void rgb(const uchar3* in, uchar3* out) {
    uchar3 p = in[T];
    out[T] = make_uchar3(p.z, p.y, p.x);
}
__global__ void two_shorts(const short2* in, short2* out) { out[T] = in[127 - T]; }
__global__ void four_ints(const int4* in, int* out) {
    int4 v = in[T];
    out[T] = v.x + v.w;
}
__device__ int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
__global__ void recursive(int* out) { out[T] = gcd(T, 36); }
__device__ void swap(float& a, float& b) {
    float t = a;
    a = b;
    b = t;
}
__global__ void rev(float* a, int n) {
    if (T < n / 2) swap(a[T], a[n - 1 - T]);
}
__device__ __forceinline__ int idx(int r, int c, int w) { return r * w + c; }
__global__ void transpose(const float* in, float* out) {
    int r = T / 16, c = T % 16;
    out[idx(c, r, 8)] = in[idx(r, c, 16)];
}
__global__ void compact_by_ballot(const int* in, int* out) {
    unsigned m = __ballot_sync(~0u, in[T] % 3 == 0);
    if (in[T] % 3 == 0) out[T / 32 * 32 + __popc(m & ((1u << threadIdx.x % 32) - 1))] = T;
}
__global__ void stride_by_size_t(float* a, size_t n) {
    for (size_t i = T; i < n; i += (size_t)blockDim.x * gridDim.x) a[i] = i;
}
__global__ void ptrwalk(int* a) {
    int* p = a + T;
    *p++ = 1;
    if (T == 127) *(p - 1) += 2;
}
enum class Op { Add, Mul };
template <Op o>
__device__ int ap(int a, int b) {
    if constexpr (o == Op::Add)
        return a + b;
    else
        return a * b;
}
__global__ void lambda_and_range(int* out) {
    auto f = [=](int x) { return ap<Op::Mul>(x, ap<Op::Add>(x, 1)); };
    int v[3] = {1, 2, (int)T};
    int s = 0;
    for (int x : v) s += f(x);
    out[T] = s;
}
__global__ void strl(int* out) {
    const char* s = "Hello, world";
    int n = 0;
    while (s[n]) n++;
    out[T] = s[T % n];
}
__global__ void chararr(char* out) {
    char s[] = "abcdefgh";
    out[T] = s[T % 8] - 32;
}
__global__ void through_a_union(int* out) {
    union {
        float f;
        int i;
        unsigned char b[4];
    } u;
    u.f = T;
    out[T] = u.i >> 20 | u.b[2];
}
__global__ void pun(int* out) {
    float f = T + 1;
    int i = *(int*)&f;
    i = 0x5f3759df - (i >> 1);
    out[T] = *(float*)&i * 1000;
}
__global__ void float_atomics(const float* in, float* out) { atomicAdd(out + T % 4, in[T]); }
__global__ void long_products(long long* out) {
    out[T] = (long long)T * T * T * T * T % 1000000007LL + __umul64hi(T, ~0ull);
}
__global__ void dowhile(int* out) {
    int n = T + 1, s = 0;
    do {
        s += n % 10;
        n /= 10;
    } while (n);
    out[T] = s;
}
__global__ void prime(int* out) {
    int n = T;
    bool p = n > 1;
    for (int d = 2; d * d <= n; d++) {
        if (n % d == 0) {
            p = false;
            break;
        }
    }
    out[T] = p;
}
__global__ void nobar(int* out) {
    __shared__ int s;
    if (threadIdx.x == 0) s = blockIdx.x;
    out[T] = s;
}
__global__ void lost(int* out) {
    __shared__ int s;
    s = 0;
    __syncthreads();
    s += 1;
    __syncthreads();
    out[T] = s;
}
__global__ void earlyret(int* out, int n) {
    __shared__ int s[64];
    if (T >= 100) return;
    s[threadIdx.x] = 1;
    __syncthreads();
    out[T] = s[63 - threadIdx.x];
}
__global__ void double_buffer(float* a) {
    static __shared__ float s[2][64];
    int c = 0;
    s[c][threadIdx.x] = a[T];
    for (int k = 0; k < 3; k++) {
        __syncthreads();
        s[1 - c][threadIdx.x] = s[c][(threadIdx.x + 1) % 64];
        c = 1 - c;
    }
    a[T] = s[c][threadIdx.x];
}
__global__ void bank(float* a) {
    __shared__ float s[64 * 32];
    s[threadIdx.x * 32] = a[T];
    __syncthreads();
    a[T] = s[(63 - threadIdx.x) * 32];
}
__global__ void dbank(double* a) {
    __shared__ double s[128];
    s[threadIdx.x * 2] = a[T];
    __syncthreads();
    a[T] = s[(63 - threadIdx.x) * 2];
}
__global__ void tern(const float* a, const float* b, float* c) { c[T] = T % 2 ? a[T] : b[T]; }
__global__ void clampk(float* a) {
    if (a[T] > 50)
        a[T] = 50;
    else if (a[T] < 10)
        a[T] = 10;
}
__global__ void unused_load(int* a) {
    int x = a[T + 500];
    a[T] = 0;
}
__global__ void big(int* a) {
    int t[100] = {0};
    t[T % 100]++;
    a[T] = t[5];
}

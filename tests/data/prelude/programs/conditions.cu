// Kernels: step, lanes
// Conditions whose brackets match only after preprocessing, and members that are defined outside their class.
#include <sys/time.h>
#include <unistd.h>

#include <cstdio>

#if 0
This was the first try: if (ready) {
#endif

#ifdef _WIN32
double seconds(int unit) {
    return GetTickCount() / unit;
#else
double seconds(long unit) {
    timeval now;
    gettimeofday(&now, nullptr);
    return now.tv_sec / unit;
#endif
}

struct Particle {
    __host__ __device__ Particle(float start);
    __device__ void move(float by);
    void save(FILE* file) const;
    float x;
};
Particle::Particle(float start) : x(start) {}
void Particle::move(float by) { x += by; }
void Particle::save(FILE* file) const { fprintf(file, "%f %d\n", x, getpid()); }

int twice(int x) { return 2 * x; }
__host__ __device__ int counted(int x) { return twice(x); }

__global__ void step(float* x) {
    Particle particle(x[threadIdx.x]);  // device
#if __CUDA_ARCH__ >= 700
    if (0 <= particle.x < 1) {
#else
    if (particle.x < 1) {
#endif
        particle.move(1);  // device
    }
    x[threadIdx.x] = particle.x;
}

__global__ void lanes(unsigned* out) {
    extern __shared__ unsigned last[32];
    unsigned lane;
    asm volatile("mov.u32 %0, %laneid;" : "=r"(lane));
    last[lane] = lane;  // device
    out[threadIdx.x] = last[lane];
}

int main() { return counted(seconds(1)); }

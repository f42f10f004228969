// OpenCL kernels as students write them, right and wrong. Each is launched as 2 work-groups of 64 work-items.
#define G get_global_id(0)
#define L get_local_id(0)
typedef struct {
    float x, y, z;
} P;
typedef struct {
    float4 pos;
    float4 vel;
} Body;
__constant float W[3] = {0.25f, 0.5f, 0.25f};
inline int idx(int r, int c, int w) { return r * w + c; }
float sq(float x) { return x * x; }
__kernel void vadd(__global const float* a, __global const float* b, __global float* c, const unsigned n) {
    int i = G;
    if (i < n) c[i] = a[i] + b[i];
}
__kernel void reduce(__global const float* in, __global float* out, __local float* s) {
    s[L] = in[G];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = get_local_size(0) / 2; k > 0; k >>= 1) {
        if (L < k) s[L] += s[L + k];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (L == 0) out[get_group_id(0)] = s[0];
}
__kernel void racy(__global float* out) {
    __local float s[64];
    s[L] = G;
    out[G] = s[63 - L];
}
__kernel void conv(__global const float* in, __global float* out) {
    float v = 0;
    for (int j = -1; j <= 1; j++) v += W[j + 1] * in[clamp((int)G + j, 0, 127)];
    out[G] = v;
}
__kernel void points(__global const P* in, __global P* out) {
    P p = in[G];
    p.x = sq(p.x);
    out[G] = p;
}
__kernel void bodies(__global Body* b, float dt) { b[G].pos += b[G].vel * dt; }
__kernel void four_floats(__global const float4* in, __global float4* out) {
    float4 v = in[G];
    out[G] = (float4)(v.wzy, dot(v, v)) + normalize(v + 1);
}
__kernel void grey(__global const uchar4* in, __global uchar* out) {
    float4 c = convert_float4(in[G]);
    out[G] = convert_uchar_sat(0.3f * c.x + 0.6f * c.y + 0.1f * c.z);
}
__kernel void transpose_tile(__global const int* in, __global int* out) {
    __local int t[8][9];
    int x = L % 8, y = L / 8;
    t[y][x] = in[G];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_group_id(0) * 64 + idx(y, x, 8)] = t[x][y];
}
__kernel void hist(__global const int* in, __global int* h) {
    __local int b[4];
    if (L < 4) b[L] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&b[in[G] % 4]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (L < 4) atomic_add(h + L, b[L]);
}
__kernel void hello(void) {
    if (G < 2) printf("hi %d %f\n", (int)G, 1.5f);
}
__kernel void private_array(__global int* out) {
    int a[5] = {1, 2, 3, 4, 5};
    for (int i = 0; i < 5; i++) a[i] += G;
    out[G] = a[G % 5];
}
__kernel void unset(__global int* out) {
    int s;
    if (G > 5) s = 1;
    out[G] = s;
}
__kernel void barrier_in_a_branch(__global int* out) {
    if (L < 5) barrier(CLK_LOCAL_MEM_FENCE);
    out[G] = 1;
}
__kernel void pi(__global float* out) {
    float s = 0;
    for (int i = 0; i < 8; i++) {
        float x = (G * 8 + i + 0.5f) / 1024;
        s += 4.0f / (1.0f + x * x);
    }
    out[G] = s + exp(-s) + pow(s, 2.f);
}
__kernel void vector_load(__global const float* a, __global float* c) {
    if (G < 32) vstore4(vload4(G, a) * 2, G, c);
}
__kernel void next_cell(__global int* out) {
    int i = G;
    out[i + 1] = 1;
}
__kernel void twice_as_far(__global float* out) {
    int i = G;
    out[2 * i] = 1;
}
__kernel void unsigned_index(__global int* out) {
    uint i = G;
    out[i * 3] = 1;
}
__kernel void local_for_global(__global int* out) {
    int i = L;
    out[i] = i;
}

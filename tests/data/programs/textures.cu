// Reads textures of every format, address mode and filter at many places, and prints a hash of the bits that come back.
#include <cuda_fp16.h>
#include <string.h>
#include <vector>
#include "check.h"

const int kReads = 256;
unsigned state = 1;
unsigned next() { return (state = state * 1664525 + 1013904223) >> 8; }

__global__ void sample(cudaTextureObject_t texture, int dimensions, bool floats, const float2* at, uint4* out) {
    float2 p = at[threadIdx.x];
    if (floats) {
        float4 v = dimensions == 0   ? tex1Dfetch<float4>(texture, (int)p.x)
                   : dimensions == 1 ? tex1D<float4>(texture, p.x)
                                     : tex2D<float4>(texture, p.x, p.y);
        out[threadIdx.x] = {__float_as_uint(v.x), __float_as_uint(v.y), __float_as_uint(v.z), __float_as_uint(v.w)};
    } else {
        out[threadIdx.x] = dimensions == 0 ? tex1Dfetch<uint4>(texture, (int)p.x) : tex2D<uint4>(texture, p.x, p.y);
    }
}

struct Case {
    cudaResourceType resource;
    int width, height, kind, bits, channels, mode, normalized, filter, read;
};
float2* places;
uint4* results;

unsigned hash_of(Case c, unsigned hash) {
    int rows = c.height ? c.height : 1, count = c.width * rows * c.channels;
    size_t row = c.width * c.channels * c.bits / 8, pitch = 0;
    std::vector<unsigned char> texels(row * rows);
    for (auto& byte : texels) byte = next() >> 8;
    for (int i = 0; i < count && c.kind == cudaChannelFormatKindFloat; ++i) {
        float value = ((int)next() - (1 << 23)) / 999.0f;
        value /= 1 << next() % 16;
        if (c.bits == 32) ((float*)texels.data())[i] = value;
        else ((__half*)texels.data())[i] = value;
    }
    int second = c.channels > 1 ? c.bits : 0, rest = c.channels > 2 ? c.bits : 0;
    cudaChannelFormatDesc format = cudaCreateChannelDesc(c.bits, second, rest, rest, (cudaChannelFormatKind)c.kind);
    cudaResourceDesc resource = {c.resource};
    cudaArray_t array = nullptr;
    void* memory = nullptr;
    if (c.resource == cudaResourceTypeArray) {
        CHECK(cudaMallocArray(&array, &format, c.width, c.height));
        CHECK(cudaMemcpy2DToArray(array, 0, 0, texels.data(), row, row, rows, cudaMemcpyHostToDevice));
        resource.res.array.array = array;
    } else {
        CHECK(cudaMallocPitch(&memory, &pitch, row, rows));
        CHECK(cudaMemcpy2D(memory, pitch, texels.data(), row, row, rows, cudaMemcpyHostToDevice));
        if (c.resource == cudaResourceTypeLinear) resource.res.linear = {memory, format, row};
        else resource.res.pitch2D = {memory, format, (size_t)c.width, (size_t)rows, pitch};
    }
    cudaTextureDesc settings = {};
    settings.addressMode[0] = (cudaTextureAddressMode)c.mode;
    settings.addressMode[1] = (cudaTextureAddressMode)((c.mode + c.channels / 2) % 4);
    settings.normalizedCoords = c.normalized;
    settings.filterMode = (cudaTextureFilterMode)c.filter;
    settings.readMode = (cudaTextureReadMode)c.read;
    for (float& channel : settings.borderColor) channel = ((int)(next() % 2400) - 1200) / 1000.0f;
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &settings, nullptr));

    // Half of the places lie exactly between two steps of the filter.
    float2 at[kReads];
    auto place = [&](int size, int i) {
        float texel = i % 2 ? (next() / 4194304.0f - 1.5f) * size : (int)(next() % (1536 * size)) / 512.0f - size;
        return c.normalized ? texel / size : texel;
    };
    for (int i = 0; i < kReads; ++i) at[i] = {place(c.width, i), place(rows, i)};
    CHECK(cudaMemcpy(places, at, sizeof at, cudaMemcpyHostToDevice));
    bool floats = c.read || c.kind == cudaChannelFormatKindFloat;
    sample<<<1, kReads>>>(texture, c.resource == cudaResourceTypeLinear ? 0 : c.height ? 2 : 1, floats, places, results);
    unsigned bits[4 * kReads];
    CHECK(cudaMemcpy(bits, results, sizeof bits, cudaMemcpyDeviceToHost));
    for (unsigned word : bits) hash = (hash ^ word) * 16777619, hash ^= hash >> 15;
    CHECK(cudaDestroyTextureObject(texture));
    CHECK(cudaFreeArray(array));
    CHECK(cudaFree(memory));
    return hash;
}

int main() {
    CHECK(cudaMalloc(&places, kReads * sizeof(float2)));
    CHECK(cudaMalloc(&results, kReads * sizeof(uint4)));
    for (int kind = 0; kind < 3; ++kind)
        for (int bits = kind == 2 ? 16 : 8; bits <= 32; bits *= 2)
            for (int read = 0; read < (kind < 2 && bits < 32 ? 2 : 1); ++read) {
                int filters = kind == 2 || read ? 2 : 1;
                printf("kind %d, %2d bits, read mode %d:", kind, bits, read);
                unsigned fetched = 0;
                for (int channels : {1, 2, 4})
                    fetched = hash_of({cudaResourceTypeLinear, 37, 0, kind, bits, channels, 0, 0, 0, read}, fetched);
                printf(" %08x", fetched);
                for (int filter = 0; filter < filters; ++filter)
                    for (int mode = 0; mode < 4; ++mode) {
                        unsigned hash = 0;
                        for (int normalized : {0, 1}) {
                            hash = hash_of({cudaResourceTypeArray, 7, 5, kind, bits, 1, mode, normalized, filter, read}, hash);
                            hash = hash_of({cudaResourceTypePitch2D, 19, 3, kind, bits, mode % 2 ? 2 : 4, mode, normalized, filter, read}, hash);
                        }
                        printf(" %08x", hash);
                    }
                printf("\n");
            }
    for (int width : {1, 100, 8192, 8193, 16384, 32768, 32769, 65536, 65537, 131072}) {
        printf("width %6d:", width);
        for (int mode = 0; mode < 4; ++mode)
            printf(" %08x", hash_of({cudaResourceTypeArray, width, 0, 2, 32, 1, mode, 1, 1, 0}, 0));
        printf(" %08x", hash_of({cudaResourceTypeArray, width, 3, 2, 32, 1, 0, 1, 1, 0}, 0));
        if (width <= 65536) printf(" %08x", hash_of({cudaResourceTypeArray, 3, width, 2, 32, 1, 0, 1, 1, 0}, 0));
        printf("\n");
    }
    CHECK(cudaFree(places));
    CHECK(cudaFree(results));
}

// What wrong calls for arrays, textures, cooperative launches and cuBLAS return.
#include <cooperative_groups.h>
#include <cublas_v2.h>
#include "check.h"

#define STATUS(call) printf("%s: %s\n", #call, cublasGetStatusName(call))

__global__ void meet() { cooperative_groups::this_grid().sync(); }
__global__ void misread(cudaTextureObject_t line, cudaTextureObject_t picture) {
    printf("%g %g %g %g\n", tex1Dfetch<float>(line, 1), tex1D<float>(line, 1), tex1Dfetch<float>(picture, 1), tex2D<float>(picture, 1, 0));
}

int main() {
    const cudaMemcpyKind in = cudaMemcpyHostToDevice, out = cudaMemcpyDeviceToHost;
    float host[64] = {1, 2, 3, 4, 5, 6, 7, 8}, back[16], *d, one = 1, result = 7;
    cudaMalloc(&d, 4096), cudaMemset(d, 0, 4096), cudaMemcpy(d, host, sizeof host, in);

    cudaChannelFormatDesc floats = cudaCreateChannelDesc<float>(), doubles = cudaCreateChannelDesc<double>();
    cudaChannelFormatDesc three = cudaCreateChannelDesc(32, 32, 32, 0, cudaChannelFormatKindFloat), found;
    cudaArray_t array, other;
    SHOW(cudaMallocArray(&array, &three, 4, 4));
    SHOW(cudaMallocArray(&array, &doubles, 4, 4));
    SHOW(cudaMallocArray(&array, &floats, 0, 4));
    SHOW(cudaMallocArray(&array, &floats, 4, 70000));
    SHOW(cudaMallocArray(&array, &floats, 4, 4));
    SHOW(cudaMalloc3DArray(&other, &floats, make_cudaExtent(4, 4, 0)));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 16, 20, 4, in));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 5, in));
    SHOW(cudaMemcpy2DToArray(array, 4, 0, host, 16, 16, 1, in));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 4, out));
    SHOW(cudaMemcpy2DToArray(nullptr, 0, 0, host, 16, 16, 4, in));
    SHOW(cudaMemcpyToArray(array, 0, 0, host, 68, in));
    SHOW(cudaMemcpyToArray(array, 0, 0, host, 64, in));
    SHOW(cudaMemcpyToArray(array, 8, 2, d, 20, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy2DArrayToArray(other, 0, 0, array, 0, 0, 16, 4));
    cudaMemcpy3DParms part = {};
    part.srcPtr = make_cudaPitchedPtr(host + 4, 8, 2, 2), part.dstArray = other, part.dstPos = {1, 0, 0};
    part.extent = {2, 2, 1}, part.kind = in;
    SHOW(cudaMemcpy3D(&part));
    SHOW(cudaMemcpy2DFromArray(back, 16, other, 0, 0, 16, 4, out));
    for (float value : back) printf("%g ", value);
    SHOW(cudaGetChannelDesc(&found, other));
    printf("%d %d %d\n", found.x, found.y, found.f);
    SHOW(cudaFree(other));
    SHOW(cudaFreeArray(other));

    cudaTextureObject_t line, picture;
    cudaTextureDesc settings = {};
    cudaResourceDesc resource = {};
    SHOW(cudaCreateTextureObject(&picture, &resource, &settings, nullptr));
    resource.res.array.array = array;
    SHOW(cudaCreateTextureObject(&picture, &resource, &settings, nullptr));
    resource.resType = cudaResourceTypePitch2D, resource.res.pitch2D = {d, floats, 4, 4, 16};
    SHOW(cudaCreateTextureObject(&line, &resource, &settings, nullptr));
    resource.resType = cudaResourceTypeLinear, resource.res.linear = {d + 8, floats, 64};
    SHOW(cudaCreateTextureObject(&line, &resource, &settings, nullptr));
    resource.res.linear = {d, cudaCreateChannelDesc<int>(), 64}, settings.filterMode = cudaFilterModeLinear;
    SHOW(cudaCreateTextureObject(&line, &resource, &settings, nullptr));
    resource.res.linear.desc = floats, settings.readMode = cudaReadModeNormalizedFloat;
    SHOW(cudaCreateTextureObject(&line, &resource, &settings, nullptr));
    settings = {};
    SHOW(cudaCreateTextureObject(&line, &resource, &settings, nullptr));
    misread<<<1, 1>>>(line, picture);
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaLaunchCooperativeKernel((void*)meet, 100000, 32, nullptr));
    SHOW(cudaGetLastError());

    const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
    cublasHandle_t handle;
    STATUS(cublasCreate(&handle));
    STATUS(cublasSaxpy(nullptr, 4, &one, d, 1, d + 8, 1));
    STATUS(cublasSaxpy(handle, -1, &one, d, 1, d + 8, 1));
    STATUS(cublasSnrm2(handle, 4, d, -1, &result));
    printf("%g\n", result);
    STATUS(cublasSetVector(4, 4, host, 0, d, 1));
    STATUS(cublasSetVector(4, 0, host, 1, d, 1));
    STATUS(cublasSetVector(-1, 4, host, 1, d, 1));
    STATUS(cublasSetVector(16, 4, host, 1, d + 1020, 1));
    STATUS(cublasGetVector(4, 4, host, 1, d, 1));
    STATUS(cublasSetMatrix(4, 4, 4, host, 2, d, 4));
    STATUS(cublasSetMatrix(-4, 4, 4, host, 4, d, 4));
    STATUS(cublasSgemm(handle, N, CUBLAS_OP_CONJG, 2, 2, 2, &one, d, 2, d, 2, &one, d + 512, 2));
    STATUS(cublasSgemm(handle, N, N, 2, -1, 2, &one, d, 2, d, 2, &one, d + 512, 2));
    STATUS(cublasSgemm(handle, N, N, 3, 2, 2, &one, d, 2, d, 2, &one, d + 512, 3));
    STATUS(cublasSgemm(handle, N, T, 2, 3, 2, &one, d, 2, d, 2, &one, d + 512, 2));
    STATUS(cublasSgemm(handle, T, N, 3, 2, 2, &one, d, 2, d, 2, &one, d + 512, 2));
    STATUS(cublasSgemm(handle, N, N, 2, 2, 2, &one, nullptr, 2, d, 2, &one, d + 512, 2));
    STATUS(cublasSgemv(handle, N, 3, 2, &one, d, 2, d, 1, &one, d + 512, 1));
    STATUS(cublasSgemv(handle, N, 2, -1, &one, d, 2, d, 1, &one, d + 512, 1));
    SHOW(cudaGetLastError());

    meet<<<2, 32>>>();
    SHOW(cudaGetLastError());
    SHOW(cudaDeviceSynchronize());
    STATUS(cublasSaxpy(handle, 4, &one, d, 1, d + 8, 1));
    STATUS(cublasGetVector(4, 4, d, 1, host, 1));
    STATUS(cublasDestroy(handle));
    STATUS(cublasCreate(&handle));
}

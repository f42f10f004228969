// Nothing defines these, so the engine refuses a kernel that calls one, and the file's other kernels still run.
#pragma once

typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

#define __WB_FETCH(name) template <class T = float, class... A> __device__ T name(A...);
#define __WB_SURFACE(shape) \
    __WB_FETCH(surf##shape##read) template <class... A> __device__ void surf##shape##write(A...);
__WB_FETCH(tex1Dfetch) __WB_FETCH(tex1D) __WB_FETCH(tex2D) __WB_FETCH(tex3D) __WB_FETCH(tex1DLayered)
__WB_FETCH(tex2DLayered) __WB_FETCH(tex2DLod) __WB_FETCH(texCubemap)
__WB_SURFACE(1D) __WB_SURFACE(2D) __WB_SURFACE(3D)

#include "ui/editor/known_names.hpp"

#include "text/text.hpp"

namespace wb::ui {
namespace {

constexpr std::string_view kCudaNames =
    "threadIdx blockIdx blockDim gridDim warpSize __global__ __device__ __host__ __shared__ __constant__ "
    "__managed__ __restrict__ __forceinline__ __launch_bounds__ __syncthreads __syncwarp __syncthreads_count "
    "__syncthreads_and __syncthreads_or __threadfence __threadfence_block atomicAdd atomicSub atomicMax atomicMin "
    "atomicExch atomicCAS atomicInc atomicDec atomicAnd atomicOr atomicXor __shfl_sync __shfl_down_sync "
    "__shfl_up_sync __shfl_xor_sync __ballot_sync __all_sync __any_sync __activemask __match_any_sync "
    "__reduce_add_sync __popc __popcll __clz __ffs __brev __ldg __expf __logf __sinf __cosf __fdividef "
    "__float_as_int __int_as_float __half __half2float __float2half uint3 int2 int3 int4 float2 float3 float4 "
    "double2 uchar3 uchar4 make_int2 make_int3 make_int4 make_float2 make_float3 make_float4 make_uchar3 "
    "make_uchar4 int32_t int64_t uint8_t uint32_t uint64_t printf assert min max abs sqrt sqrtf rsqrtf expf logf "
    "log2f powf sinf cosf tanhf fabsf fminf fmaxf fmaf floorf ceilf roundf cooperative_groups this_thread_block "
    "thread_block tiled_partition cudaMalloc cudaMemcpy cudaMemcpyHostToDevice cudaMemcpyDeviceToHost "
    "cudaMemcpyDeviceToDevice cudaFree cudaDeviceSynchronize cudaGetLastError cudaGetErrorString cudaError_t "
    "cudaSuccess cudaMemset cudaMallocManaged cudaMallocHost cudaFreeHost cudaHostAlloc cudaMallocPitch "
    "cudaMemcpy2D cudaMemcpyAsync cudaMemcpyToSymbol cudaMemcpyFromSymbol cudaMemcpyDefault cudaMemsetAsync "
    "cudaPeekAtLastError cudaGetErrorName cudaGetDeviceCount cudaGetDeviceProperties cudaDeviceProp cudaSetDevice "
    "cudaGetDevice cudaDeviceReset cudaStream_t cudaStreamCreate cudaStreamSynchronize cudaStreamWaitEvent "
    "cudaStreamDestroy cudaEvent_t cudaEventCreate cudaEventRecord cudaEventSynchronize cudaEventElapsedTime "
    "cudaEventDestroy";

constexpr std::string_view kOpenClNames =
    "get_global_id get_local_id get_group_id get_global_size get_local_size get_num_groups get_global_offset "
    "get_work_dim __kernel __global __local __constant __private kernel global local constant private restrict "
    "barrier mem_fence CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE atomic_add atomic_sub atomic_inc atomic_dec "
    "atomic_max atomic_min atomic_xchg atomic_cmpxchg atomic_and atomic_or atomic_xor uchar ushort uint ulong int2 "
    "int4 float2 float3 float4 uchar4 convert_int convert_float convert_uchar_sat as_int as_float vload4 vstore4 "
    "printf min max abs clamp mad fma sqrt rsqrt exp log pow sin cos fabs fmin fmax floor ceil round dot length "
    "normalize select popcount clz";

}  // namespace

std::span<const std::string_view> known_names(Dialect dialect) {
    static const std::vector<std::string_view> cuda = split(kCudaNames, ' '), opencl = split(kOpenClNames, ' ');
    return dialect == Dialect::OpenCl ? opencl : cuda;
}

}  // namespace wb::ui

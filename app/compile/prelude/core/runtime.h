// Declarations of the runtime API, so that simple host code is checked too.
enum cudaError { cudaSuccess };
typedef cudaError cudaError_t;
typedef struct CUstream_st* cudaStream_t;
// clang turns <<<...>>> into a call of one of these.
extern "C" cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = 0);
extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = 0);

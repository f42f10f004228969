// The built-in variables. A member is a property with no setter, so reading it reads a special register, and
// assigning to it is an error.
#define __WB_AXIS(axis, special) \
    static __WB_DEVICE unsigned int __##axis() { return __nvvm_read_ptx_sreg_##special##_##axis(); } \
    __declspec(property(get = __##axis)) unsigned int axis;
#define __WB_VARIABLE(name, special) \
    struct __##name##_t { \
        __WB_AXIS(x, special) __WB_AXIS(y, special) __WB_AXIS(z, special) \
        __WB_DEVICE operator uint3() const { return {__x(), __y(), __z()}; } \
        __WB_DEVICE operator dim3() const { return {__x(), __y(), __z()}; } \
    }; \
    static constexpr __device__ __##name##_t name{};

__WB_VARIABLE(threadIdx, tid)
__WB_VARIABLE(blockIdx, ctaid)
__WB_VARIABLE(blockDim, ntid)
__WB_VARIABLE(gridDim, nctaid)

// The casts keep it from being a constant expression, which it is not for nvcc.
static const __device__ int warpSize = (int)(long)(char*)32;

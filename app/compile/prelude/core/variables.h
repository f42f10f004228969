// The built-in variables. A member is a property with no setter, so reading it reads a special register, and
// assigning to it is an error.
struct uint3 { unsigned int x, y, z; };
struct dim3 {
    unsigned int x, y, z;
    __WB_BOTH constexpr dim3(unsigned int x = 1, unsigned int y = 1, unsigned int z = 1) : x(x), y(y), z(z) {}
    __WB_BOTH constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    __WB_BOTH constexpr operator uint3() const { return {x, y, z}; }
};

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

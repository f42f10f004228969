// The part of C's library that device code has: printf, assert, the heap, memcpy and memset, and the clock.
typedef long clock_t;

extern "C" {
__device__ int printf(const char* format, ...) __attribute__((format(printf, 1, 2)));
__device__ void* malloc(size_t bytes);
__device__ void free(void* pointer);
__device__ void __assertfail(const char* message, const char* file, unsigned line, const char* function,
                             size_t character_bytes) __attribute__((noreturn));
__host__ int printf(const char* format, ...);
__host__ void* malloc(size_t bytes);
__host__ void free(void* pointer);
}

__WB_BOTH void __assert_fail(const char* message, const char* file, unsigned line, const char* function) {
    __assertfail(message, file, line, function, 1);
}
#include <assert.h>

__WB_BOTH void* memcpy(void* to, const void* from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
__WB_BOTH void* memset(void* to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }

__WB_DEVICE void* operator new(size_t bytes) { return malloc(bytes); }
__WB_DEVICE void* operator new[](size_t bytes) { return malloc(bytes); }
__WB_DEVICE void operator delete(void* pointer) noexcept { free(pointer); }
__WB_DEVICE void operator delete[](void* pointer) noexcept { free(pointer); }
__WB_DEVICE void operator delete(void* pointer, size_t) noexcept { free(pointer); }
__WB_DEVICE void operator delete[](void* pointer, size_t) noexcept { free(pointer); }
__WB_BOTH void* operator new(size_t, void* place) noexcept { return place; }
__WB_BOTH void* operator new[](size_t, void* place) noexcept { return place; }
// The table of an abstract class names it.
extern "C" inline __device__ __attribute__((nodebug)) void __cxa_pure_virtual() { asm volatile("trap;"); }

__WB_DEVICE long long clock64() { long long v; asm volatile("mov.u64 %0, %%clock64;" : "=l"(v)); return v; }
__WB_BOTH clock_t clock() { return clock64(); }
__WB_DEVICE void __nanosleep(unsigned nanoseconds) { asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds) : "memory"); }
__WB_DEVICE void __trap() { asm volatile("trap;" : : : "memory"); }
__WB_DEVICE void __brkpt() { asm volatile("brkpt;"); }
#define __prof_trigger(counter) asm volatile("pmevent %0;" : : "n"(counter))
#define __assume(condition) __builtin_assume(condition)

namespace std {
using ::clock, ::clock_t, ::free, ::malloc, ::memcpy, ::memset, ::printf;
}

// Kernels: layouts
// What could change a kernel without breaking it, if it went with the host code.
#include <iostream>
#include <map>
#include <string>

template <class T> struct Width { static constexpr int value = 1; };
template <> struct Width<short> { static constexpr int value = 2; };
#define SET_WIDTH(T, n) template <> struct Width<T> { static constexpr int value = n; };
#define EACH_WIDE(M) M(long, 8) M(char, 3)
SET_WIDTH(unsigned, 4)
EACH_WIDE(SET_WIDTH)
#define CONSTANT(name, value) const int name = value
CONSTANT(kDepth, 5);
#define REGISTER(name) static std::map<std::string, int> name = {{#name, sizeof(const int*)}}
REGISTER(table);

using Index = unsigned;
const int kSize = 1;
namespace inner {
const int kSize = 2;
__device__ constexpr int size() { return kSize; }
}

#pragma pack(push, 1)
struct Packed {
    char tag;
    int value;
    void print(std::ostream& out) const { out << value; }
    friend std::ostream& operator<<(std::ostream& out, const Packed& p) { return out << p.tag; }
};
#pragma pack(pop)

struct Shape {
    virtual void draw(std::ostream& out) const { out << sides; }
    int sides;
};

#ifdef __clang__
#define COMPILER 1
#else
#define COMPILER 2
#endif

__global__ void layouts(int* out) {
    static_assert(Width<short>::value == 2 && Width<Index>::value == 4 && Width<long>::value == 8 && Width<float>::value == 1);
    static_assert(kDepth == 5 && inner::size() == 2 && sizeof(Packed) == 5 && sizeof(Shape) == 16 && COMPILER == 2);
    out[0] = kSize;  // device
}

int main() { std::cout << table.size(); }

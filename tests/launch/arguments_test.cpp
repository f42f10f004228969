#include "launch/arguments.hpp"

#include "support/kernels.hpp"

namespace wb::test {
namespace {

std::string inferred(const std::string& code, Dim3 extent = {64}) {
    std::string text;
    const launch::BuildPointer build = compiled(code);
    for (const signature::Parameter& p : build->kernel("").parameters)
        text += (text.empty() ? "" : " ") + p.name + ":" + launch::infer_argument(p, extent);
    return text;
}

TEST_CASE("defaults follow each parameter's name, type and use") {
    CHECK(inferred("__global__ void k(const float* __restrict__ x, double y[], unsigned* total, int n, float a) { y[0] "
                   "= a * x[n]; atomicAdd(total, 1); }") == "x:float[64]=iota y:double[64] total:uint[64]=0 n:64 a:2");
    CHECK(inferred("__global__ void k(unsigned char* out, size_t width, int height) {}", {8, 4}) ==
          "out:uchar[8x4] width:8 height:4");
    CHECK(inferred("__global__ void k(float4* v, long long* l, unsigned short*) {}") ==
          "v:float[256] l:long[64] arg3:ushort[64]");
    CHECK(inferred("struct P { float x, y, z; }; __global__ void k(P* p) { p[threadIdx.x].y += 1; }") ==
          "p:float[192]=iota");
    CHECK(inferred("typedef short T; extern \"C\" __global__ void k(T* /* in, out */ d,\n // how many\n int count = 3) "
                   "{ d[threadIdx.x] = count; }") == "d:ushort[64] count:64");
    CHECK(inferred("__global__ void k(int*, int);\nnamespace { __global__ void __launch_bounds__(64, 2) k2(int* größe) "
                   "{} }") == "größe:int[64]");
    CHECK(inferred("template <class T, int N> __global__ void fill(T* cells) { cells[threadIdx.x] = N; }") ==
          "cells:float[64]");
}

TEST_CASE("pointers inside an argument are Warpbook's limit") {
    CHECK_THROWS_AS(inferred("struct M { int w; float* e; }; __global__ void k(M m) { m.e[0] = m.w; }"), Unsupported);
    CHECK_THROWS_AS(inferred("__global__ void k(int** rows) { rows[0][0] = 1; }"), Unsupported);
}

TEST_CASE("numbers, structs and fills reach the kernel exactly") {
    const auto result =
        ran(R"(struct S { int i; float f; double d; };
        __global__ void k(double* out, const short* in, signed char c, unsigned long long u, float f, S s) {
            out[0] = in[2]; out[1] = c; out[2] = u >> 60; out[3] = f; out[4] = s.i + s.f + s.d; })",
            {{1}, {1}, {"double[5]", "short[3]=-7", "-128", "0xF000000000000000", "1.5f", "{1, 0.5f, 0.25}"}});
    CHECK(values_of(result->traced.trace.buffers[0]) == std::vector<double>{-7, -128, 15, 1.5, 1.75});
}

TEST_CASE("an argument that cannot be used says why") {
    const auto build = compiled("__global__ void k(int* data, int n) {}");
    const auto refusal = [&](const std::string& data, const std::string& n) {
        return launched(build, {{1}, {1}, {data, n}})->refusal;
    };
    CHECK(refusal("5", "1").starts_with("data is a pointer"));
    CHECK(refusal("int[4]", "int[4]").starts_with("n is not a pointer"));
    CHECK(refusal("integer[4]", "1").starts_with("'integer' is not one of the types"));
    CHECK(refusal("int[0]", "1") == "The buffer data needs at least one cell.");
    CHECK(refusal("int[1,024]", "1").starts_with("Write a buffer's size without commas"));
    CHECK(refusal("int[4]", "1.5") == "'1.5' is not a whole number that fits in 32 bits.");
    CHECK(refusal("int[4]", "4294967296") == "'4294967296' is not a whole number that fits in 32 bits.");
    CHECK(refusal("float[4]=2,5", "1").starts_with("'2,5' is not a number"));
    for (const char* extent : {"", "1,2,3,4", "-1", "2.5", "1,024", "99999999999"})
        CHECK_THROWS_AS(launch::parse_extent(extent), InputError);
}

TEST_CASE("a size is taken in every way in which Warpbook prints one") {
    for (const char* text : {"4,3", "dim3(4,3)", " dim3(4, 3, 1) ", "(4,3)", "{4,3}", "4 × 3", "4X3"})
        CHECK(launch::parse_extent(text) == Dim3{4, 3});
    for (const char* text : {"dim3(4,3", "dim3()", "dim2(4,3)"})
        CHECK_THROWS_AS(launch::parse_extent(text), InputError);
}

}  // namespace
}  // namespace wb::test

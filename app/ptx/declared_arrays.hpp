// The shapes that the source gives its __shared__, __constant__ and __device__ variables. PTX keeps only their sizes.
#pragma once

#include "ptx/module.hpp"
#include "trace/scalar.hpp"

namespace wb::ptx {

struct DeclaredArray {
    std::string element;  // "float", "Particle"
    uint32_t element_bytes = 0;
    // Of the element, or of all its members if they have one type, as those of a float4 do. A half has none.
    std::optional<Scalar> scalar;
    std::vector<uint32_t> dimensions;  // as they are written, outermost first; none for a variable that is no array

    // "[0][8]", for the element that holds this byte. Only the first index can be out of its bounds.
    std::string subscripts(int64_t byte) const;
    bool operator==(const DeclaredArray&) const = default;
};
using DeclaredArrays = std::map<std::string, DeclaredArray, std::less<>>;

// Those that the kernel or its callees use, by their names in the source. Only a -G build has any, and an array whose
// size is left open is not among them.
DeclaredArrays declared_arrays(const Module& module, std::string_view kernel);

}  // namespace wb::ptx

// A launch going into an engine.
#pragma once

#include <cmath>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "trace/geometry.hpp"
#include "trace/scalar.hpp"
#include "trace/texture.hpp"

namespace wb {

using Bytes = std::vector<std::byte>;

enum class Fill : uint8_t { None, Iota, Constant, Given, Random, Fractions };

struct BufferSpec {
    std::string name;
    Scalar type = Scalar::Int;
    Dim3 extent;
    Fill fill = Fill::None;
    uint64_t constant = 0;  // the bits of one element, for Fill::Constant; the seed, for a random fill
    // For Fill::Given. `defined` is not 0 for each byte that something has written, or is null if that is all of them.
    std::shared_ptr<const Bytes> contents, defined;
    uint64_t address = 0;  // where a whole program has it, so that stored pointers stay good; 0 lets the engine choose
    // Fill::Random gives whole numbers from one to the other, and Fill::Fractions any between.
    double low = 0, high = 0;

    bool defines(size_t cell) const {
        return fill != Fill::None && (!defined || (*defined)[cell * size_of(type)] != std::byte{0});
    }
    // An earlier launch of a chain has left it, so cells that this one does not write may be meant to stay.
    bool is_handed_on() const { return defined && address == 0; }
    size_t cells() const { return extent.count(); }
    size_t bytes() const { return cells() * size_of(type); }
    bool operator==(const BufferSpec&) const = default;
};

// A parameter's bytes, or a buffer whose address the engine passes.
using Argument = std::variant<Bytes, BufferSpec>;

inline constexpr uint32_t kDefaultStackBytes = 1024;  // of a GPU's thread

struct Launch {
    Shape shape;
    uint32_t shared_bytes = 0;
    std::vector<Argument> arguments;       // buffers beyond the kernel's parameters are allocated all the same
    std::map<std::string, Bytes> symbols;  // contents for __device__ and __constant__ variables
    uint32_t seed = 0;                     // 0 runs blocks and warps in their natural order
    bool checks = true;                    // look for races and reads of unwritten memory
    bool records = true;                   // keep each cell's writes and writer; the checks of global memory need them
    uint32_t stack_bytes = kDefaultStackBytes;
    std::map<std::string, uint32_t> frame_bytes;  // that ptxas gives each function, where that is known
    std::map<uint64_t, Texture> textures;         // by handle
    bool cooperative = false;                     // so its blocks may meet at grid.sync()

    std::vector<BufferSpec> buffers() const {
        std::vector<BufferSpec> specs;
        for (const Argument& argument : arguments)
            if (const auto* spec = std::get_if<BufferSpec>(&argument)) specs.push_back(*spec);
        return specs;
    }
    bool operator==(const Launch&) const = default;
};

// SplitMix64's output for this cell, so that any part of a buffer can be filled on its own, on any machine.
inline uint64_t random_bits(uint64_t seed, size_t cell) {
    uint64_t bits = (seed << 32 | 1) * 0xD1342543DE82EF95 + (cell + uint64_t{1}) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

// From 0 up to 1.
inline double random_fraction(uint64_t seed, size_t cell) {
    return static_cast<double>(random_bits(seed, cell) >> 11) * 0x1p-53;
}

// The product is fused on purpose: otherwise a compiler may or may not fuse it, and two machines would differ.
inline double random_cell(const BufferSpec& spec, size_t cell) {
    if (spec.fill == Fill::Fractions)
        return std::fma(spec.high - spec.low, random_fraction(spec.constant, cell), spec.low);
    return spec.low +
           static_cast<double>(random_bits(spec.constant, cell) % static_cast<uint64_t>(spec.high - spec.low + 1));
}

// Gives cells `first` to `last` (exclusive) their contents before the launch. Unfilled cells are zero on both engines.
inline void fill_cells(const BufferSpec& spec, std::span<std::byte> buffer, size_t first, size_t last) {
    if (const size_t cell = size_of(spec.type); spec.fill == Fill::Given) {
        std::copy_n(spec.contents->data() + first * cell, (last - first) * cell, buffer.data() + first * cell);
        return;
    }
    visit_scalar(spec.type, [&]<class T>(T) {
        if (spec.fill == Fill::Random || spec.fill == Fill::Fractions) {
            using Wide = std::conditional_t<std::is_integral_v<T>, int64_t, double>;
            for (size_t i = first; i < last; ++i)
                write_as(&buffer[i * sizeof(T)], static_cast<T>(static_cast<Wide>(random_cell(spec, i))));
            return;
        }
        const T constant =
            spec.fill == Fill::Constant ? read_as<T>(std::as_bytes(std::span(&spec.constant, 1)).data()) : T{};
        const bool iota = spec.fill == Fill::Iota;
        for (size_t i = first; i < last; ++i) write_as(&buffer[i * sizeof(T)], iota ? static_cast<T>(i) : constant);
    });
}

}  // namespace wb

// What a kernel's code says about the launch that it was written for.
#pragma once

#include <array>
#include <optional>

#include "launch/build.hpp"
#include "launch/guess/host_reader.hpp"

namespace wb::launch::guess {

// A number that says how large the problem is: a parameter, or a constant of the file.
struct Size {
    enum class Hint : uint8_t { X, Y, Z, Count, None };  // from its name

    std::string name;
    Hint hint = Hint::None;
    bool is_parameter = true;
    std::optional<int64_t> value;  // if it is not ours to choose
    int checked_along = -1;        // the axis whose index the kernel compares with it, if there is one
};

// A block, and how many elements it takes along each axis.
struct BlockChoice {
    Dim3 block, span;
    bool operator==(const BlockChoice&) const = default;
};

struct Clues {
    std::array<bool, 3> uses_thread{}, uses_block{};  // threadIdx and blockIdx, by axis
    int rank = 1;
    std::vector<Size> sizes;
    std::map<std::string, int64_t> small_numbers;  // such as a filter's width, with the value to try
    std::vector<std::string> row_lengths;          // parameters such as `pitch` and `lda`
    std::set<int64_t> constants;                   // that the kernel mentions
    std::set<Token> constant_names;
    std::vector<BlockChoice> blocks;  // the likeliest first
    bool is_tiled = false;
    bool has_global_index = false;  // blockIdx.x is multiplied by the size of a block
    // It works in tiles or in one block, and uses its sizes but never checks an index against one. Any other kernel
    // that is given a size has to cope with one that does not fill the last block.
    bool needs_whole_blocks = false;
    bool lacks_check = false;   // it is such another kernel, and has no boundary check
    std::vector<Token> tokens;  // of the kernel and all that it calls

    bool mentions(std::initializer_list<std::string_view> words) const;
    bool has_run(std::initializer_list<std::string_view> words) const;  // one after the other
    // Whether `number` multiplies something in an index into `array`, as the length of a row does.
    bool multiplies(std::string_view array, std::string_view number) const;
};

Clues clues_of(const SourceCode& code, const Build& build, const signature::Kernel& kernel);
inline bool is_pointer(const signature::Parameter& parameter) {
    return parameter.form == signature::Parameter::Form::Pointer;
}
bool is_integer(const signature::Parameter& parameter);
bool is_named_like(std::string_view name, const char* pattern);  // whole, and whatever its case

// likely_blocks.cpp. `constants` are those that the kernel names.
std::vector<BlockChoice> likely_blocks(const Clues& clues, const signature::Kernel& kernel,
                                       const std::map<Token, int64_t>& constants, HostReader& reader);

}  // namespace wb::launch::guess

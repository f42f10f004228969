// The blocks that a kernel may have been written for. A block of one warp or less hides some missing barriers, so
// such a block comes after the larger ones unless the code names it.
#include <algorithm>
#include <bit>

#include "analysis/legality.hpp"
#include "launch/guess/clues.hpp"

namespace wb::launch::guess {
namespace {

using Lengths = std::vector<uint32_t>;

uint32_t as_length(const HostValue& value) {
    return value.known() && value.x >= 2 && value.x <= 65'536 ? static_cast<uint32_t>(value.x) : 0;
}

// The constant that blockIdx is multiplied by, or 0. The index may have another name, as in `bx = blockIdx.x`.
uint32_t stride_along(Tokens tokens, int axis, HostReader& reader) {
    const Token letter = Token("xyz").substr(static_cast<size_t>(axis), 1);
    std::set<Token> names;
    for (size_t at = 0; at < tokens.size(); ++at) {
        const bool is_index = tokens[at] == "blockIdx" && token_at(tokens, at + 2) == letter;
        if (!is_index && !names.contains(tokens[at])) continue;
        const size_t end = at + (is_index ? 3 : 1);
        if (is_index && token_at(tokens, at - 1) == "=" && is_among(token_at(tokens, end), {";", ","}))
            names.insert(token_at(tokens, at - 2));
        size_t first = at, last = end;
        while (token_at(tokens, first - 1) == "*" && first >= 2) first -= 2;
        while (token_at(tokens, last) == "*" && last + 1 < tokens.size()) last = after_group(tokens, last + 1);
        double stride = 1;
        for (size_t factor = first; factor < at; factor += 2) stride *= reader.value_of(tokens.subspan(factor, 1)).x;
        if (last > end) stride *= reader.value_of(tokens.subspan(end + 1, last - end - 1)).x;
        if (as_length({stride}) != 0) return as_length({stride});
    }
    return 0;
}

// Of each shared array whose size the code gives: its last dimension first, as x comes first.
std::vector<Lengths> shared_shapes(Tokens tokens, HostReader& reader) {
    std::vector<Lengths> shapes;
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (!is_among(tokens[at], {"__shared__", "__local", "local"})) continue;
        for (const Tokens array : split_at_commas(tokens.subspan(at, find_outside_groups(tokens, at, ";") - at))) {
            Lengths shape;
            for (size_t open = find_outside_groups(array, 0, "["); token_at(array, open) == "[";
                 open = after_group(array, open))
                shape.insert(shape.begin(), as_length(reader.value_of(inside(array, open))));
            if (!shape.empty() && std::ranges::count(shape, 0U) == 0) shapes.push_back(shape);
        }
    }
    return shapes;
}

Dim3 cube_of(uint32_t side, int rank) { return {side, rank > 1 ? side : 1, rank > 2 ? side : 1}; }

std::vector<Dim3> from_shared_arrays(const std::vector<Lengths>& shapes, int rank, bool with_smaller) {
    std::vector<Dim3> blocks;
    for (const Lengths& shape : shapes) {
        Dim3 whole, rounded;
        if (std::ssize(shape) >= rank) {
            for (int axis = 0; axis < rank; ++axis) whole[axis] = shape[static_cast<size_t>(axis)];
        } else {
            whole = cube_of(static_cast<uint32_t>(std::lround(std::pow(shape[0], 1.0 / rank))), rank);
        }
        // An array may be padded, or have a halo.
        for (int axis = 0; axis < rank; ++axis) rounded[axis] = std::bit_floor(whole[axis]);
        blocks.insert(blocks.end(), {rounded, whole});
        if (with_smaller && rank == 1) blocks.push_back({rounded.x / 2});
    }
    return blocks;
}

}  // namespace

std::vector<BlockChoice> likely_blocks(const Clues& clues, const signature::Kernel& kernel,
                                       const std::map<Token, int64_t>& constants, HostReader& reader) {
    const int rank = clues.uses_thread[2] ? 3 : clues.uses_thread[1] ? 2 : 1;
    Dim3 stride;
    for (int axis = 0; axis < 3; ++axis) stride[axis] = std::max(stride_along(clues.tokens, axis, reader), 1U);

    std::vector<Dim3> named;
    if (kernel.required_block) named.push_back(*kernel.required_block);
    if (stride.count() > 1) named.push_back(stride);
    Lengths sides;
    for (const auto& [name, value] : constants)
        if (value >= 2 && value <= analysis::kMaxBlockThreads &&
            is_named_like(name, "bs|tpb|k?b[xy]|.*(block|tile|threads).*"))
            sides.push_back(static_cast<uint32_t>(value));
    std::ranges::sort(sides, std::greater());
    for (const uint32_t side : sides) named.push_back(cube_of(side, rank));
    for (const uint32_t x : sides)
        for (const uint32_t y : sides)
            if (rank == 2) named.push_back({x, y});

    const std::vector<Lengths> shapes = shared_shapes(clues.tokens, reader);
    std::vector<Dim3> others = from_shared_arrays(shapes, rank, sides.empty());
    // One block has to cover a size that the file fixes.
    if (std::ranges::count(clues.uses_block, true) == 0)
        for (const Size& size : clues.sizes)
            if (size.value && *size.value <= analysis::kMaxBlockThreads)
                others.push_back(cube_of(static_cast<uint32_t>(*size.value), rank));
    const bool waits = clues.is_tiled || clues.mentions({"__syncthreads", "barrier", "sync"});
    if (named.empty() || shapes.empty()) {
        others.push_back(rank == 3 ? Dim3{4, 4, waits ? 4U : 2U} : rank == 2 ? Dim3{8, 8} : Dim3{waits ? 64U : 32U});
        others.push_back(rank == 3 ? Dim3{8, 8, 4} : rank == 2 ? Dim3{16, 16} : Dim3{256});
        if (waits && rank == 1) others.push_back({32});
    }
    if (waits) std::ranges::stable_partition(others, [](Dim3 block) { return block.count() > kWarpSize; });
    named.insert(named.end(), others.begin(), others.end());

    std::vector<BlockChoice> choices;
    for (Dim3 block : named) {
        for (int axis = 0; axis < 3; ++axis)
            if (!clues.uses_thread[static_cast<size_t>(axis)] && block != kernel.required_block) block[axis] = 1;
        Dim3 span = block;
        for (int axis = 0; axis < 3; ++axis)
            if (stride[axis] > 1) span[axis] = stride[axis];
        const BlockChoice choice{block, span};
        const bool is_lone_thread = block.count() == 1 && std::ranges::count(clues.uses_thread, true) != 0;
        if (!is_lone_thread && block.count() != 0 && !analysis::find_illegal({{}, block}, 0) &&
            std::ranges::count(choices, choice) == 0)
            choices.push_back(choice);
    }
    if (choices.empty()) choices.push_back({cube_of(8, rank), cube_of(8, rank)});
    return choices;
}

}  // namespace wb::launch::guess

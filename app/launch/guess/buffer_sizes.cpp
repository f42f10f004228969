#include "launch/guess/buffer_sizes.hpp"

#include <algorithm>
#include <bit>

#include "text/text.hpp"

namespace wb::launch::guess {
namespace {

constexpr size_t kMaxFactors = 7, kMaxMultiples = 24;

uint64_t capped_product(uint64_t a, uint64_t b) {
    return Dim3{static_cast<uint32_t>(std::min<uint64_t>(a, UINT32_MAX)),
                static_cast<uint32_t>(std::min<uint64_t>(b, UINT32_MAX))}
        .count();
}

Factor number_factor(uint64_t value, bool is_size = false) { return {std::to_string(value), value, is_size}; }

// A kernel that is told no size is as large as its grid.
std::vector<Factor> size_factors(const Clues& clues, const Plan& plan, const Settled& settled) {
    std::vector<Factor> factors;
    for (const Size& size : plan.sizes) {
        const auto value = static_cast<uint64_t>(std::max<int64_t>(*size.value, 1));
        factors.push_back({size.is_parameter ? size.name : std::to_string(value), value, true, size.name});
    }
    for (int axis = 0; plan.sizes.empty() && axis < std::max(clues.rank, plan.extent.rank()); ++axis) {
        const uint32_t length = plan.extent[axis];
        const bool is_grid = !settled.extent && length == uint64_t{plan.shape.grid[axis]} * plan.shape.block[axis];
        factors.push_back(is_grid ? Factor{fmt::format("gridDim.{0}*blockDim.{0}", "xyz"[axis]), length, true}
                                  : number_factor(length, true));
    }
    return factors;
}

}  // namespace

uint64_t cells_in(const BufferShape& shape) {
    uint64_t cells = 1;
    for (const Factor& factor : shape) cells = capped_product(cells, factor.value);
    return cells;
}

BufferSizes::BufferSizes(const Clues& clues, const Plan& plan, const Settled& settled) : clues_(clues), plan_(plan) {
    std::set<uint64_t> multiples;
    for (const int64_t constant : clues.constants)
        if (constant > 1 && constant <= 1024 && multiples.size() < kMaxMultiples)
            multiples.insert(static_cast<uint64_t>(constant));
    for (const Token token : clues.tokens)
        if (token.size() > 3 && token.size() < 9 && is_among(token.substr(token.size() - 1), {"2", "3", "4"}) &&
            is_named_like(token, "u?(char|short|int|float|double|half)[234]"))
            multiples.insert(static_cast<uint64_t>(token.back() - '0'));

    std::vector<Factor> factors = size_factors(clues, plan, settled);
    const size_t sizes = std::min(factors.size(), kMaxFactors);
    for (const auto& [name, value] : clues.small_numbers) {
        const auto small = static_cast<uint64_t>(std::max<int64_t>(value, 0));
        const bool is_radius = is_named_like(name, "r|.*(radius|halo)");
        factors.push_back(is_radius ? Factor{"(2*" + name + "+1)", 2 * small + 1}
                                    : Factor{name, std::max<uint64_t>(small, 1)});
    }
    factors.resize(std::min(factors.size(), kMaxFactors));
    for (int count = 1; count <= 4; ++count)
        for (uint32_t set = 1; set < 1U << factors.size(); ++set) {
            if (std::popcount(set) != count) continue;
            std::vector<Factor> product;
            for (size_t i = 0; i < factors.size(); ++i)
                if ((set >> i & 1) != 0) product.push_back(factors[i]);
            add(product, multiples);
        }
    // With two sizes, the square of one is more likely a mistake in an index.
    for (size_t i = sizes == 1 ? 0 : sizes; i < factors.size(); ++i) {
        if (plan.sizes.empty() && i == 0) continue;
        add({factors[i], factors[i]}, i == 0 ? multiples : std::set<uint64_t>{});
        add({factors[i], factors[i], factors[i]}, {});
    }
    add({}, {});
    const Dim3 grid = plan.shape.grid;
    const Factor blocks{grid.rank() == 1 ? "gridDim.x" : "gridDim.x*gridDim.y*gridDim.z", grid.count()};
    if (plan.shape.block.count() > 1) add({blocks}, {});
    if (sizes == 1 && !plan.sizes.empty() && !clues.has_global_index && plan.shape.block.count() > 1)
        add({factors[0], blocks}, {});
    for (const int64_t constant : clues.constants)
        for (const int64_t side : {constant, 2 * constant + 1})
            for (const size_t rank : {1U, 2U})
                if (side <= 65'536 && (side < 16 || (side == constant && rank == 1)))
                    add(std::vector(rank, number_factor(static_cast<uint64_t>(side))), {});
    std::ranges::stable_partition(candidates_, [](const Candidate& each) { return each.times == 1 && each.is_whole; });
}

void BufferSizes::add(const std::vector<Factor>& factors, const std::set<uint64_t>& multiples) {
    const uint64_t value = cells_in(factors);
    const bool has_size = std::ranges::any_of(factors, &Factor::is_size);
    candidates_.push_back(
        {factors, 1, value,
         has_size && (std::ranges::all_of(factors, &Factor::is_size) || value >= plan_.extent.count())});
    if (!has_size) return;
    for (const uint64_t times : multiples)
        candidates_.push_back({factors, times, capped_product(value, times), value >= plan_.extent.count()});
}

uint64_t BufferSizes::largest_product() const {
    uint64_t largest = plan_.extent.count();
    for (const Candidate& each : candidates_)
        if (each.times == 1 && each.factors.size() <= 2) largest = std::max(largest, each.value);
    return largest;
}

BufferShape BufferSizes::shape_of(const signature::Parameter& pointer, const Candidate& candidate) const {
    const auto rank_of = [&](const Factor& factor) {
        const auto follows = plan_.follows.find(factor.text);
        if (clues_.multiplies(pointer.name, factor.name)) return 0;
        return follows == plan_.follows.end() ? 2 : 1 + 2 * follows->second;
    };
    BufferShape shape;
    std::vector<Factor> within;  // one element, as a pixel's channels are
    const bool has_size = std::ranges::any_of(candidate.factors, &Factor::is_size);
    for (const Factor& factor : candidate.factors) (factor.is_size || !has_size ? shape : within).push_back(factor);
    std::ranges::stable_sort(shape, {}, rank_of);
    if (candidate.times > 1) within.push_back(number_factor(candidate.times));
    if (pointer.cells_each > 1) within.push_back(number_factor(pointer.cells_each));
    for (; shape.size() > 3; shape.pop_back()) within.push_back(shape.back());
    for (const Factor& factor : within)
        if (shape.empty())
            shape.push_back(factor);
        else
            shape[0] = {shape[0].text + "*" + factor.text, capped_product(shape[0].value, factor.value)};
    if (shape.empty()) shape.push_back(number_factor(1));
    return shape;
}

BufferShape BufferSizes::exactly(const signature::Parameter& pointer, uint64_t elements) const {
    const auto found = std::ranges::find_if(candidates_, [&](const Candidate& each) {
        return each.value == elements &&
               (each.is_whole || each.factors.size() != 1 || !is_number(each.factors[0].text));
    });
    return shape_of(pointer, found != candidates_.end() ? *found : Candidate{{number_factor(elements)}});
}

std::optional<BufferShape> BufferSizes::meant(const signature::Parameter& pointer, uint64_t reached) const {
    // What only the spare threads reach must not pass for a multiple of the size.
    if (reached > plan_.wanted) reached = (reached * plan_.wanted + plan_.covered - 1) / plan_.covered;
    const auto first = [&](const auto& fits) {
        const auto found = std::ranges::find_if(candidates_, fits);
        return found == candidates_.end() ? nullptr : &*found;
    };
    // The last of the numbers in an element may go unused, as in in[2 * i].
    const Candidate* best = first([&](const Candidate& each) {
        return each.value >= reached && each.value - reached < (each.is_whole ? each.times : 1);
    });
    // A sparse matrix has one offset more than it has rows.
    if (is_named_like(pointer.name, ".*(ptrs?|offsets|starts?)") && pointer.scalar < Scalar::Float &&
        !pointer.use.written)
        if (const Candidate* rows = first([&](const Candidate& each) {
                return each.is_whole && each.factors.size() == 1 && each.times == 1 && each.value + 1 == reached;
            }))
            return BufferShape{{rows->factors[0].text + "+1", reached}};
    if (best != nullptr && best->is_whole && best->times == 1) return shape_of(pointer, *best);
    // A little past a whole size is the kernel's mistake, whatever other number it may equal.
    const Candidate *below = nullptr, *above = nullptr;
    for (const Candidate& each : candidates_) {
        if (!each.is_whole) continue;
        if (each.value < reached && reached - each.value <= each.value / 5 &&
            (below == nullptr || (each.times == 1) > (below->times == 1) ||
             (each.value > below->value && (each.times == 1) == (below->times == 1))))
            below = &each;
        if (each.value > reached && (above == nullptr || each.value < above->value)) above = &each;
    }
    if (below != nullptr && (best == nullptr || below->times == 1)) best = below;
    // A border may be left out, and so may most of a problem that is too large.
    if (best == nullptr && above != nullptr && (plan_.is_partial || above->value - reached <= above->value / 4))
        best = above;
    return best != nullptr ? std::optional(shape_of(pointer, *best)) : std::nullopt;
}

std::string buffer_text(const signature::Parameter& pointer, const BufferShape& shape, std::string_view fill) {
    std::string size;
    for (const Factor& factor : shape) size += (size.empty() ? "" : " x ") + factor.text;
    return fmt::format("{}[{}]{}", name_of(pointer.scalar), size, fill);
}

}  // namespace wb::launch::guess

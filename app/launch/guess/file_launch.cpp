#include "launch/guess/file_launch.hpp"

#include <algorithm>

#include "analysis/legality.hpp"

namespace wb::launch::guess {
namespace {

struct Bulk {
    double threads = 0, cells = 0;
    bool within(const Bulk& most) const { return threads <= most.threads && cells <= most.cells; }
};
constexpr Bulk kShownAsItIs{16'384, 65'536}, kScaledTo{4096, 65'536}, kRunAsItIs{262'144, 1 << 20};

double count_of(const HostValue& extent) { return extent.known() ? extent.x * extent.y * extent.z : 1; }

Bulk bulk_of(const HostLaunch& launch, const signature::Kernel& kernel) {
    Bulk bulk{count_of(launch.grid) * count_of(launch.block)};
    for (size_t i = 0; i < std::min(launch.arguments.size(), kernel.parameters.size()); ++i)
        if (const double bytes = launch.arguments[i].allocated; std::isfinite(bytes))
            bulk.cells = std::max(bulk.cells, bytes / size_of(kernel.parameters[i].scalar));
    return bulk;
}

// The sizes of the structs and vector types that the kernel's pointers point to.
HostReader::Numbers element_sizes(const SourceCode& code, const signature::Kernel& kernel) {
    HostReader::Numbers sizes;
    const SourceCode::Function* function = code.function(signature::bare_name(kernel.name));
    const std::vector<Tokens> declared = split_at_commas(function != nullptr ? function->parameters : Tokens{});
    for (size_t i = 0; i < std::min(declared.size(), kernel.parameters.size()); ++i)
        if (const size_t star = find_outside_groups(declared[i], 0, "*"); kernel.parameters[i].cells_each > 1 &&
                                                                          star > 0 && star < declared[i].size() &&
                                                                          declared[i][star - 1] != "const")
            sizes[declared[i][star - 1]] = kernel.parameters[i].cells_each * size_of(kernel.parameters[i].scalar);
    return sizes;
}

// Those that decide how large the launch is, and that are neither part of the block nor compiled into the kernel.
std::set<Token> size_roots(const HostLaunch& launch, const Clues& clues) {
    std::set<Token> roots = launch.grid.roots;
    for (const HostValue& argument : launch.arguments)
        if (!std::isnan(argument.allocated) || !argument.known())
            roots.insert(argument.roots.begin(), argument.roots.end());
    std::erase_if(roots,
                  [&](Token root) { return launch.block.roots.contains(root) || clues.constant_names.contains(root); });
    return roots;
}

// A size that comes from the program's user gets one that does not fill the last block, as in a guess.
HostReader::Numbers for_unknown_sizes(const HostLaunch& launch, const HostReader::Numbers& values, const Clues& clues,
                                      bool whole) {
    HostReader::Numbers given;
    if (!launch.block.known()) return given;
    const double side = std::max(launch.block.x, launch.block.y);
    for (const Token root : size_roots(launch, clues))
        if (std::isnan(values.at(root)) &&
            is_named_like(root,
                          R"([nmkwh]\d?|n[xyz]|dim|num.*|.*(size|count|len|length|elements|width|height|rows|cols))") &&
            !is_named_like(root, ".*(sm|block|thread).*")) {
            const auto number = static_cast<double>(given.size());
            given[root] = whole ? side * (2 + number) : 2 * side - std::ceil(side / 8) * (1 + std::fmod(number, 6));
        }
    return given;
}

double scaled(double value, double side, double divisor) {
    const double whole = std::floor(value / side), rest = value - whole * side;
    const double fewer = std::max(std::floor(whole / divisor), 2.0);
    if (whole <= fewer) return value;
    // A thread may take two elements or four.
    const double step = side < 64 || rest != 0 ? 1 : std::fmod(whole, 4) == 0 ? 4 : std::fmod(whole, 2) == 0 ? 2 : 1;
    return std::ceil(fewer / step) * step * side + rest;
}

}  // namespace

std::optional<Dim3> as_extent(const HostValue& value) {
    if (!value.known() || std::min({value.x, value.y, value.z}) < 0 ||
        std::max({value.x, value.y, value.z}) > UINT32_MAX)
        return std::nullopt;
    return Dim3{static_cast<uint32_t>(value.x), static_cast<uint32_t>(value.y), static_cast<uint32_t>(value.z)};
}

std::optional<FileLaunch> file_launch(const SourceCode& code, const signature::Kernel& kernel, const Clues& clues) {
    const Token name = signature::bare_name(kernel.name);
    const HostReader::Numbers types = element_sizes(code, kernel);
    HostReader reader(code, {}, types);
    std::optional<HostLaunch> found = reader.find_launch(name);
    if (!found) return std::nullopt;
    const auto with = [&](const HostReader::Numbers& numbers) {
        return HostReader(code, numbers, types).find_launch(name).value_or(*found);
    };
    HostReader::Numbers unknown = for_unknown_sizes(*found, reader.roots(), clues, clues.needs_whole_blocks);
    if (!unknown.empty()) {
        // A grid that is rounded down may be right for every size that the program is given.
        const HostReader::Numbers whole = for_unknown_sizes(*found, reader.roots(), clues, true);
        if (with(unknown).grid.x < 2) unknown = whole;
        found = with(unknown);
    }
    const std::optional<Dim3> grid = as_extent(found->grid), block = as_extent(found->block);
    const Bulk bulk = bulk_of(*found, kernel);
    // A launch that CUDA refuses is shown as it is, however large.
    if (bulk.within(kShownAsItIs) || (block && analysis::find_illegal({grid.value_or(Dim3{}), *block}, 0)))
        return FileLaunch{*found, !unknown.empty()};

    const bool strides = std::ranges::count(clues.tokens, "gridDim") != 0;
    for (uint32_t divisor = 2; block && divisor < 1U << 30; divisor *= 2) {
        HostReader::Numbers replaced = unknown;
        for (const Token root : size_roots(*found, clues))
            if (const double value = reader.roots().at(root); std::isfinite(value))
                replaced[root] =
                    scaled(value, value == found->grid.x && !strides ? 1 : std::max(block->x, block->y), divisor);
        std::optional<HostLaunch> smaller = HostReader(code, replaced, types).find_launch(name);
        if (!smaller) break;
        // Only a loop over the grid copes with a problem that has shrunk while the grid has not.
        const bool grid_follows = !grid || count_of(smaller->grid) < count_of(found->grid) || grid->count() == 1;
        if (!grid_follows && !strides) break;
        if (!grid_follows && grid->rank() == 1) smaller->grid.x = std::min(smaller->grid.x, 4.0);
        const Bulk now = bulk_of(*smaller, kernel);
        if (now.within(kScaledTo) && (now.cells < bulk.cells || bulk.cells == 0) &&
            now.cells <= (strides ? kScaledTo.threads : kScaledTo.cells))
            return FileLaunch{*smaller, true};
    }
    return FileLaunch{*found, !unknown.empty(), !bulk.within(kRunAsItIs)};
}

}  // namespace wb::launch::guess

#include "ui/frame/stored_launch.hpp"

#include <algorithm>

namespace wb::ui {
namespace {

constexpr auto kOriginNames =
    std::to_array<std::string_view>({"given", "earlier", "guess", "file", "scaled file", "remembered"});
constexpr auto kFollowedNames = std::to_array<std::string_view>({"x", "y", "z", "cells"});

}  // namespace

storage::StoredLaunch stored_launch(const workbook::WorkbookFile& contents, const launch::LaunchOrigin& origin) {
    storage::StoredLaunch stored{.workbook = workbook_text(contents),
                                 .origin = std::string(kOriginNames[static_cast<size_t>(origin.kind)]),
                                 .line = origin.line,
                                 .chosen = {origin.chosen.begin(), origin.chosen.end()},
                                 .from_file = {origin.from_file.begin(), origin.from_file.end()},
                                 .whole_blocks = origin.whole_blocks};
    for (const auto& [name, axis] : origin.follows) stored.follows[name] = kFollowedNames[static_cast<size_t>(axis)];
    return stored;
}

std::optional<workbook::WorkbookFile> workbook_in(const storage::StoredLaunch& stored) try {
    if (stored.workbook.empty()) return std::nullopt;
    return workbook::parse_workbook(stored.workbook, "launch");
} catch (const InputError&) {
    return std::nullopt;
}

launch::LaunchOrigin origin_in(const storage::StoredLaunch& stored) {
    launch::LaunchOrigin origin{.line = static_cast<uint32_t>(stored.line),
                                .chosen = {stored.chosen.begin(), stored.chosen.end()},
                                .from_file = {stored.from_file.begin(), stored.from_file.end()},
                                .whole_blocks = stored.whole_blocks};
    if (const auto kind = std::ranges::find(kOriginNames, stored.origin); kind != kOriginNames.end())
        origin.kind = static_cast<launch::LaunchOrigin::Kind>(kind - kOriginNames.begin());
    for (const auto& [name, text] : stored.follows)
        if (const auto axis = std::ranges::find(kFollowedNames, text); axis != kFollowedNames.end())
            origin.follows[name] = static_cast<int>(axis - kFollowedNames.begin());
    return origin;
}

}  // namespace wb::ui

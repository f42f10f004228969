#include "workbook/code_change.hpp"

#include <re2/re2.h>

#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::workbook {
namespace {

using Origin = launch::LaunchOrigin;

std::string first_name_in(const std::string& heads) { return heads.substr(0, heads.find('(')); }

}  // namespace

std::string kernel_heads(std::string_view code) {
    static const RE2 head(R"((?:\b__global__|\b_*kernel)\b([^;{}]*\))\s*\{)", RE2::Latin1);
    const std::string plain = without_comments(code);
    std::string heads;
    std::string_view rest = plain;
    for (std::string found; RE2::FindAndConsume(&rest, head, &found);) heads += found;
    std::erase_if(heads, [](unsigned char c) { return c <= ' ' || c >= 0x80; });
    return heads;
}

bool adapt_to_code(launch::GuessedLaunch& launch, const std::string& code, bool pasted) {
    compile::Source source = launch.config.source;
    const std::string heads_before = kernel_heads(source.text), heads = kernel_heads(code);
    const bool keeps_kernels = !heads_before.empty() && heads.find(heads_before) != std::string::npos;
    const bool gains_launch = source.text.find("<<<") == std::string::npos && code.find("<<<") != std::string::npos;
    source.text = code;
    if (pasted && !heads.empty() && (!keeps_kernels || gains_launch)) {
        const std::string kernel = keeps_kernels ? launch.config.kernel : "";
        launch = {plain_launch(source), {.kind = Origin::Kind::Guess}};
        launch.config.kernel = kernel;
        return true;
    }
    launch.config.source = std::move(source);
    Origin& origin = launch.origin;
    if (origin.kind == Origin::Kind::Given) origin.kind = Origin::Kind::Earlier;
    if (origin.kind == Origin::Kind::Earlier) {
        // That launch was not chosen for a kernel that the learner has typed in its place.
        if (first_name_in(heads) != first_name_in(heads_before) && !heads.empty()) origin.chosen.clear();
        return false;
    }
    const bool is_files = origin.kind == Origin::Kind::File || origin.kind == Origin::Kind::ScaledFile;
    return ((is_files || pasted) && origin.chosen.empty()) || (!keeps_kernels && heads != heads_before);
}

launch::LaunchConfig plain_launch(const compile::Source& source) {
    const std::string code = without_comments(source.text);
    const auto uses = [&](char axis) {
        return RE2::PartialMatch(
            code, RE2(fmt::format(R"(Idx\.{}|\bget_\w+_id\s*\(\s*{}\s*\))", axis, axis - 'x'), RE2::Latin1));
    };
    const Shape shape = uses('z') ? Shape{{2, 2, 2}, {4, 4, 2}} : uses('y') ? Shape{{2, 2}, {8, 8}} : Shape{{4}, {32}};
    launch::LaunchConfig config{.source = source, .shape = shape};
    for (int axis = 0; axis < 3; ++axis) config.extent[axis] = shape.grid[axis] * shape.block[axis];
    return config;
}

launch::LaunchOrigin given_origin(const launch::LaunchConfig& config) {
    Origin origin;
    for (const std::string_view part : {launch::kGridPart, launch::kBlockPart, launch::kBufferPart})
        origin.chosen.emplace(part);
    if (config.shared_bytes) origin.chosen.emplace(launch::kSharedPart);
    for (const auto& [name, text] : config.arguments) origin.chosen.insert(name);
    return origin;
}

}  // namespace wb::workbook

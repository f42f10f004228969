#include "explain/facts.hpp"

#include <re2/re2.h>

#include <cmath>

#include "text/constants.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::explain {
namespace {

bool is_host_memory(const std::string& argument, std::string_view before) {
    static const RE2 identifier(R"(&?\w+)");
    if (argument.ends_with(".data()"))
        return RE2::PartialMatch(
            before, RE2(R"(std::vector\s*<[^;]*\b)" + RE2::QuoteMeta(argument.substr(0, argument.size() - 7)) + R"(\b)",
                        RE2::Latin1));
    if (!RE2::FullMatch(argument, identifier)) return false;
    if (argument.starts_with('&')) return before.find("__managed__") == std::string_view::npos;
    const RE2 on_host(
        R"(\b)" + argument +
            R"(\s*=\s*(?:\([^()]*\)\s*)?(?:malloc|calloc|new)\b|[;{]\s*(?:static )?\w+\s+(?:[^;(){}=]*,\s*)?)" +
            argument + R"(\s*\[)",
        RE2::Latin1);
    const RE2 on_device(R"(cuda\w*(?:Malloc|Alloc|Register)\w*\s*\([^,;]*\b)" + argument + R"(\b)", RE2::Latin1);
    return RE2::PartialMatch(before, on_host) && !RE2::PartialMatch(before, on_device);
}

}  // namespace

std::map<std::string, Fact> facts_of(std::string_view source) {
    constexpr int kMaxLaunches = 32;
    static const RE2 launch(R"((\w+)\s*(?:<[^<>;]*>\s*)?<<<([^;]*?)>>>\s*\()", RE2::Latin1);
    std::map<std::string, Fact> facts;
    std::string_view rest = source, kernel, configuration;
    for (int seen = 0; seen < kMaxLaunches && RE2::FindAndConsume(&rest, launch, &kernel, &configuration); ++seen) {
        const std::string_view before(source.begin(), kernel.begin());
        const auto note = [&](std::string_view fact, const std::string& key, const std::string& value) {
            facts.try_emplace(std::string(fact), Fact{before.size(), {{"kernel", std::string(kernel)}, {key, value}}});
        };
        const auto whole = [](double value) { return fmt::format("{:.0f}", value); };
        std::vector<std::string> sizes = items_of(configuration);
        sizes.resize(3, "0");
        Constants constants(before);
        const std::array<double, 3> grid = constants.extent(sizes[0]), block = constants.extent(sizes[1]);
        const double threads = block[0] * block[1] * block[2], shared = constants.value(sizes[2]);
        if (threads > 1024 || block[2] > 64) note("block-too-large", "size", whole(threads));
        if (grid[1] > 65535 || grid[2] > 65535) note("grid-too-large", "size", whole(std::fmax(grid[1], grid[2])));
        if (threads == 0 || grid[0] == 0 || grid[1] == 0 || grid[2] == 0)
            note("empty-launch", "size", threads == 0 ? sizes[1] : sizes[0]);
        if (shared > 49152) note("shared-too-large", "size", whole(shared));
        for (const std::string& argument : items_of(rest))
            if (is_host_memory(argument, before)) note("host-pointer-argument", "pointer", argument);
    }
    return facts;
}

}  // namespace wb::explain

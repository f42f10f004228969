#include "support/opencl.hpp"

#include <set>

#include "compile/desktop/toolchain.hpp"
#include "launch/arguments.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

launch::LaunchResultPointer launch_last_kernel(const compile::Source& source, const TestLaunch& call) {
    if (compile::Toolchain::find().clang.empty()) skip_without_tool("clang 22 is not installed");
    const launch::BuildPointer build = launch::build(compiler(), source, "");
    launch::LaunchConfig config{.source = source, .shape = {call.grid, call.block}, .extent = {64}};
    if (build->module) {
        const signature::Kernel& kernel = build->kernels.back();
        config.kernel = kernel.name;
        for (size_t i = 0; i < call.arguments.size(); ++i)
            config.arguments[kernel.parameters.at(i).name] = call.arguments[i];
    }
    return launch::Launcher().launch(build, config);
}

}  // namespace

launch::LaunchResultPointer launched_opencl(const std::string& code, const TestLaunch& call) {
    return launch_last_kernel({"test.cl", code}, call);
}

std::vector<launch::LaunchResultPointer> opencl_samples() {
    const std::filesystem::directory_iterator folder("data/opencl");
    std::vector<launch::LaunchResultPointer> all;
    for (const auto& file : std::set<std::filesystem::path>(begin(folder), end(folder))) {
        const compile::Source source = launch::read_source(file);
        const std::vector<std::string_view> parts = split(lines_of(source.text).front(), '|');
        const auto extent = [](std::string_view part) {
            return launch::parse_extent(split(trimmed(part), ' ').back());
        };
        all.push_back(
            launch_last_kernel(source, {extent(parts[0]), extent(parts[1]), {parts.begin() + 2, parts.end()}}));
        REQUIRE_MESSAGE(all.back()->ran(), source.name, all.back()->build->log, all.back()->refusal);
    }
    return all;
}

}  // namespace wb::test

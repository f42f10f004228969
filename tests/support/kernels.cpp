#include "support/kernels.hpp"

#include "text/text.hpp"

namespace wb::test {

compile::Compiler& compiler() {
    static compile::Compiler shared;
    return shared;
}

launch::BuildPointer compiled(const std::string& code) {
    launch::BuildPointer build = launch::build(compiler(), {"kernel.cu", code}, "");
    REQUIRE_MESSAGE(build->module != nullptr, build->log, build->refusal);
    return build;
}

launch::LaunchConfig config_for(const launch::Build& build, const TestLaunch& call) {
    launch::LaunchConfig config{.source = build.request.source,
                                .shape = {call.grid, call.block},
                                .shared_bytes = call.shared_bytes,
                                .seed = call.seed};
    config.extent.x = static_cast<uint32_t>(call.grid.count() * call.block.count());
    for (size_t i = 0; i < call.arguments.size(); ++i)
        config.arguments[build.kernel("").parameters.at(i).name] = call.arguments[i];
    return config;
}

launch::LaunchResultPointer launched(const launch::BuildPointer& build, const TestLaunch& call) {
    static launch::Launcher launcher;
    return launcher.launch(build, config_for(*build, call));
}

launch::LaunchResultPointer ran(const std::string& code, const TestLaunch& call) {
    launch::LaunchResultPointer result = launched(compiled(code), call);
    REQUIRE_MESSAGE(result->ran(), result->refusal, result->illegal.limit);
    return result;
}

std::vector<double> values_of(const BufferTrace& buffer) {
    std::vector<double> values(buffer.spec.cells());
    for (size_t cell = 0; cell < values.size(); ++cell)
        values[cell] = buffer.visit_value(cell, [](auto value) { return static_cast<double>(value); });
    return values;
}

std::string summary_of(const std::vector<analysis::Finding>& findings) {
    std::string text;
    for (const analysis::Finding& f : findings)
        text += fmt::format("{}{}:{}", text.empty() ? "" : " ", analysis::kind_name(f.fault.kind), f.line);
    return text;
}

}  // namespace wb::test

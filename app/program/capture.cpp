#include "program/capture.hpp"

#include <cereal/archives/binary.hpp>
#include <fstream>

#include "analysis/formatting.hpp"
#include "launch/captured_launch.hpp"
#include "program/run_text.hpp"

namespace wb::program {
namespace {

using Form = signature::Parameter::Form;

// The module must give its variables and functions the addresses that the launch's memory knows them by.
launch::BuildPointer build_from(const compile::Source& source, std::string ptx, const journal::SavedLaunch& saved) {
    auto build =
        std::make_shared<launch::Build>(*launch::build_from({source}, {.ok = !ptx.empty(), .ptx = std::move(ptx)}));
    if (!build->module) return build;
    auto module = std::make_shared<ptx::Module>(*build->module);
    module->resident = true;
    for (const std::string& name : saved.pointed_to)
        if (module->find(name) != nullptr) module->pointed_to.push_back(name);
    for (ptx::Variable& variable : module->variables)
        if (const auto known = saved.addresses.find(variable.name); known != saved.addresses.end())
            variable.address = known->second;
    build->module = module;
    return build;
}

std::string format_argument(const signature::Parameter& parameter, const Bytes& bytes) {
    return parameter.form == Form::Number ? analysis::format_value(parameter.scalar, bytes.data()) : parameter.name;
}

// cudaMalloc knows no rows. In a launch of two dimensions, a row is likely as long as the grid is wide, or as an
// argument says.
void guess_rows(Launch& launch, const signature::Kernel& kernel) {
    const Shape& shape = launch.shape;
    if (shape.grid.rank() == 1 && shape.block.rank() == 1) return;
    const uint64_t across = uint64_t{shape.grid.x} * shape.block.x;
    std::vector<uint64_t> widths;
    for (size_t i = 0; i < kernel.parameters.size(); ++i)
        if (const signature::Parameter& p = kernel.parameters[i];
            p.form == Form::Number && p.scalar < Scalar::Float && p.bytes >= 4)
            widths.push_back(read_as<uint32_t>(std::get<Bytes>(launch.arguments[i]).data()));
    widths.push_back(across);
    std::ranges::stable_partition(widths, [&](uint64_t width) { return across - width < shape.block.x; });
    for (Argument& argument : launch.arguments) {
        auto* spec = std::get_if<BufferSpec>(&argument);
        if (spec == nullptr || spec->extent.rank() != 1) continue;
        const auto width = std::ranges::find_if(widths, [&](uint64_t w) { return w > 1 && spec->cells() % w == 0; });
        if (width != widths.end())
            spec->extent = {static_cast<uint32_t>(*width), static_cast<uint32_t>(spec->cells() / *width)};
    }
}

}  // namespace

launch::LaunchConfig config_of(const std::shared_ptr<const Executable>& executable,
                               const journal::LaunchRecord& launched) {
    journal::SavedLaunch saved;
    std::ifstream file(executable->run_folder() / journal::saved_launch_file(launched.number), std::ios::binary);
    cereal::BinaryInputArchive{file}(saved);
    const auto captured = std::make_shared<launch::CapturedLaunch>();
    Launch& launch = captured->launch = std::exchange(saved.launch, {});
    // A library's kernel has no source of the learner's, and no lines.
    compile::Source source =
        launched.file.empty() ? compile::Source{"-"}
                              : launch::source_at(launched.file, platform::read_text(launched.file, limits::kLogBytes));
    source.capability = executable->request.capability;
    const std::string ptx =
        platform::read_text(executable->run_folder() / journal::ptx_file(saved.unit), limits::kLogBytes);
    auto build = std::make_shared<launch::Build>(*build_from(source, ptx, saved));
    build->make_debug_build = [executable, source, saved](const std::stop_token&) {
        return build_from(source, source.text.empty() ? "" : executable->debug_ptx(saved.unit, saved.symbol), saved);
    };
    for (signature::Kernel& each : build->kernels)
        if (each.symbol == saved.symbol) each.name = short_name(launched);
    captured->build = build;

    const signature::Kernel& kernel = build->kernel(saved.symbol);
    for (size_t i = 0; i < kernel.parameters.size(); ++i)
        captured->arguments.push_back(format_argument(kernel.parameters[i], std::get<Bytes>(launch.arguments[i])));
    guess_rows(launch, kernel);
    const std::vector<BufferSpec> buffers = launch.buffers();
    const auto written = std::ranges::find(launched.buffers, true, &journal::ReachedBuffer::written);
    const size_t shown =
        written == launched.buffers.end() ? 0 : static_cast<size_t>(written - launched.buffers.begin());
    return {.source = source,
            .kernel = saved.symbol,
            .shape = launch.shape,
            .extent = buffers.empty() ? Dim3{0} : buffers[shown].extent,
            .shared_bytes = launch.shared_bytes,
            .seed = launch.seed,
            .checks = !launched.file.empty(),
            .step_budget = journal::kSteps,
            .captured = captured};
}

}  // namespace wb::program

#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "cli/trace_export.hpp"
#include "compile/capability.hpp"
#include "export/export.hpp"
#include "launch/arguments.hpp"
#include "launch/data/buffer_text.hpp"
#include "launch/data/data_file.hpp"
#include "launch/guess/guess.hpp"
#include "tasks/stopwatch.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"

namespace wb::cli {
namespace {

using Status = launch::LaunchResult::Status;

// One cell for each thread, laid out as the threads are.
Dim3 covered_by(const Shape& shape) {
    Dim3 extent;
    for (int axis = 0; axis < 3; ++axis)
        extent[axis] =
            static_cast<uint32_t>(std::clamp<uint64_t>(uint64_t{shape.grid[axis]} * shape.block[axis], 1, UINT32_MAX));
    return extent;
}

launch::LaunchConfig config_of(const TraceOptions& options) {
    const Shape shape{launch::parse_extent(options.grid), launch::parse_extent(options.block)};
    compile::Source source = launch::read_source(options.file);
    source.capability = compile::parse_capability(options.architecture);
    if (source.capability < kDefaultCapability)
        throw InputError(tr("CUDA 13 does not build for a GPU older than sm_75."));
    if (source.is_opencl() && source.capability != kDefaultCapability)
        throw InputError(tr("--arch is for CUDA code only."));
    return {.source = source,
            .kernel = options.kernel,
            .shape = shape,
            .extent = covered_by(shape),
            .shared_bytes = options.arguments.empty() ? options.shared_bytes : options.shared_bytes.value_or(0),
            .seed = options.seed,
            .checks = !options.no_checks,
            .infers_variables = options.arguments.empty()};
}

// Only here does an argument's file come from the disk.
void give(launch::LaunchConfig& config, const std::string& name, std::string text) {
    launch::BufferText buffer = launch::BufferText::of(text);
    if (auto fill = launch::FileFill::of(buffer.fill); fill && fill->name != launch::kSamplePicture) {
        const std::filesystem::path file = original_bytes(fill->name);
        const launch::SharedData data =
            fill->channels == 0 ? launch::read_table_file(file) : launch::read_picture_file(file);
        fill->name = launch::add_file(config, file, data);
        if (const std::string changes = launch::changes_made(*data.file); !changes.empty())
            fmt::print(stderr, "warpbook: {}: {}\n", fill->name, changes);
        buffer.fill = fill->text();
        text = buffer.text();
    }
    config.arguments[name] = text;
}

// OpenCL's __local parameters may be left out. They then divide --shared between them, or are inferred.
void name_arguments(const TraceOptions& options, signature::Kernel kernel, launch::LaunchConfig& config) {
    const auto is_local = [](const signature::Parameter& p) { return p.form == signature::Parameter::Form::Local; };
    const auto locals = static_cast<size_t>(std::ranges::count_if(kernel.parameters, is_local));
    for (const signature::Parameter& parameter : kernel.parameters)
        if (is_local(parameter) && options.shared_bytes)
            config.arguments[parameter.name] = std::to_string(*options.shared_bytes / locals);
    if (config.source.is_opencl()) config.shared_bytes.reset();
    const std::vector<std::string>& arguments = options.arguments;
    if (arguments.empty()) return;
    if (arguments.size() + locals == kernel.parameters.size()) std::erase_if(kernel.parameters, is_local);
    launch::require_count(arguments.size(), kernel);
    for (size_t i = 0; i < arguments.size(); ++i) give(config, kernel.parameters[i].name, arguments[i]);
}

void name_variables(const TraceOptions& options, const signature::Kernel& kernel, launch::LaunchConfig& config) {
    for (const std::string& given : options.symbols) {
        const std::string name(trimmed(split(given, '=').front()));
        if (given.find('=') == std::string::npos ||
            std::ranges::count(kernel.variables, name, &signature::Variable::name) == 0)
            throw InputError(
                tr("--symbol takes NAME=FILL, where NAME is a __constant__ or __device__ variable that the kernel "
                   "uses, not '{}'.",
                   given));
        give(config, name, given.substr(given.find('=') + 1));
    }
}

}  // namespace

int trace(const TraceOptions& options) {
    launch::LaunchConfig config = config_of(options);
    const DialectScope dialect_scope(config.source.dialect());
    if (!options.export_to.empty()) {
        exporting::format_of(options.export_to, config.source);
        if (!options.force && !exporting::is_free_for_export(options.export_to))
            throw InputError(
                tr("{} exists, and Warpbook did not make it. Choose another name, or add --force to replace it.",
                   options.export_to));
    }
    Report report{.inferred = options.arguments.empty()};
    gpu::Engine gpu;
    if (options.engine != "cpu") report.device = gpu.device();
    const bool has_gpu = report.device && report.device->usable();
    if (options.engine == "gpu" && !has_gpu) throw InputError(gpu.device().why_not);

    compile::Compiler compiler;
    const launch::BuildPointer build = launch::checked_by_nvcc(launch::build(compiler, config.source, config.kernel));
    if (build->module) {
        name_arguments(options, build->kernel(config.kernel), config);
        name_variables(options, build->kernel(config.kernel), config);
        if (report.inferred) config = launch::with_fitting_buffers(build, config);
    }

    launch::Launcher launcher;
    std::vector<double> times;
    for (uint32_t i = 0; i < options.repeat; ++i) {
        report.result.reset();
        report.result = launcher.launch(build, config);
        times.push_back(report.result->milliseconds);
    }
    const launch::LaunchResult& result = *report.result;
    if (result.status == Status::Unusable) throw InputError(result.refusal);
    report.launch_ms = tasks::median(times);
    if (result.ran()) {
        const launch::DebugRunPointer debug_run = launch::DebugRunner().debug_run(report.result);
        report.findings = debug_run->findings;
        report.notes = debug_run->notes;
        if (report.findings.empty() && config.checks) report.all_clear = debug_run->all_clear();
        report.detail = detail_of(*debug_run, options.detail);
    }
    if (has_gpu && result.ran()) {
        report.on_gpu = launch::launch_on_gpu(gpu, report.result);
        report.from_gpu = options.engine == "gpu" && report.on_gpu->ran();
        // Where the findings explain why the GPU did not run it, they are the answer.
        if (options.engine == "gpu" && !report.from_gpu && report.findings.empty())
            throw InputError(report.on_gpu->error);
    }

    if (!options.export_to.empty()) {
        if (result.ran() || result.status == Status::LaunchError)
            export_launch(options, config, report);
        else
            fmt::print(stderr, "warpbook: {}\n", tr("Nothing is exported, since there is no launch."));
    }
    if (options.json)
        print_json(report, !options.no_cells);
    else
        print_text(report);
    if (result.status == Status::Unsupported) return kUnusable;
    return result.ran() && report.findings.empty() ? kAllIsWell : kLearnersProblem;
}

}  // namespace wb::cli

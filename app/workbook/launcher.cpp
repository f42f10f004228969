#include "workbook/launcher.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "analysis/naming.hpp"
#include "workbook/arguments.hpp"
#include "workbook/captured.hpp"
#include "workbook/stopwatch.hpp"

namespace wb::workbook {

void Traced::count() {
    coverage.clear();
    for (const BufferTrace& buffer : trace.buffers) coverage.push_back(analysis::cover(buffer));
    idle_threads = analysis::count_idle(trace);
}

std::string Traced::verdict(size_t buffer) const {
    return analysis::verdict(coverage[buffer], idle_threads,
                             trace.buffers.size() > 1 ? trace.buffers[buffer].spec.name : "");
}

OutcomePointer Launcher::launch(const BuildPointer& build, const Setup& setup, const std::stop_token& cancel) {
    const Stopwatch stopwatch;
    const Speaking speaking(build->request.source.dialect());
    const auto outcome = spare_.share(Outcome{.build = build, .step_budget = setup.step_budget});
    outcome->launch = {.shape = setup.shape,
                       .shared_bytes = setup.shared_bytes.value_or(0),
                       .seed = setup.seed,
                       .checks = setup.checks};
    const auto refuse = [&](Outcome::Status status, std::string why) {
        outcome->status = status;
        outcome->refusal = std::move(why);
    };
    try {
        run(*outcome, setup, cancel);
    } catch (const InputError& error) {
        refuse(Outcome::Status::Unusable, error.what());
    } catch (const Unsupported& limit) {
        refuse(Outcome::Status::Unsupported, limit.what());
        outcome->refusal_line = limit.line;
    } catch (const std::bad_alloc&) {
        refuse(Outcome::Status::Unsupported, tr("This computer has too little memory to trace the launch."));
    }
    outcome->milliseconds = stopwatch.milliseconds();
    return outcome;
}

void Launcher::run(Outcome& outcome, const Setup& setup, const std::stop_token& cancel) {
    const Build& build = *outcome.build;
    if (!build.refusal.empty()) throw Unsupported(build.refusal);
    if (!build.module) {
        outcome.status = Outcome::Status::CompileError;
        return;
    }
    const Kernel& kernel = *(outcome.kernel = &build.kernel(setup.kernel));
    cpu::Program program = cpu::decode(build.module, kernel.symbol);
    for (const Parameter& parameter : kernel.parameters) {
        if (setup.captured) break;
        const auto given = setup.arguments.find(parameter.name);
        // A __local array most often has an element for each work-item.
        const Dim3 extent = parameter.form == Parameter::Form::Local
                                ? Dim3{static_cast<uint32_t>(
                                      std::clamp<uint64_t>(setup.shape.block.count(), 1, analysis::kMostBlockThreads))}
                                : setup.extent;
        outcome.arguments.push_back(given != setup.arguments.end() ? given->second : infer_argument(parameter, extent));
    }
    Launch& launch = outcome.launch;
    if (setup.captured)
        setup.captured->give_arguments(setup, outcome);
    else
        launch.arguments = parse_arguments(outcome.arguments, kernel);
    if (std::ranges::count(kernel.parameters, Parameter::Form::Local, &Parameter::form) != 0) {
        size_local_parameters(outcome);
        program = cpu::decode(outcome.build->module, kernel.symbol);
    }
    outcome.uses_dynamic_shared = std::ranges::any_of(program.shared, &cpu::SharedVariable::dynamic);
    if (outcome.uses_dynamic_shared && !setup.shared_bytes)
        launch.shared_bytes = static_cast<uint32_t>(
            sizeof(double) * std::min<uint64_t>(launch.shape.block.count(), analysis::kMostBlockThreads));

    const bool opted_in = setup.captured && launch.shared_bytes <= setup.captured->launch.shared_bytes;
    if (const auto illegal =
            analysis::find_illegal(launch.shape, opted_in ? 0 : launch.shared_bytes,
                                   {program.static_shared_bytes, program.kernel->max_threads, kernel.required_block})) {
        outcome.status = Outcome::Status::LaunchError;
        outcome.illegal = *illegal;
        return;
    }
    analysis::require_within_limits(launch);
    outcome.traced.trace = spare_.take();
    engine_.run(program, launch, outcome.traced.trace, {.cancel = cancel, .step_budget = setup.step_budget});
    if (cancel.stop_requested()) return;
    outcome.traced.count();
    outcome.findings = analysis::findings_of(outcome.traced.trace);
    const bool race_free =
        launch.checks && std::ranges::count(outcome.traced.trace.faults, FaultKind::Race, &Fault::kind) == 0;
    for (analysis::Coverage& coverage : outcome.traced.coverage)
        coverage.orderly = race_free && coverage.contested != 0;
}

void Launcher::size_local_parameters(Outcome& outcome) {
    const Kernel& kernel = *outcome.kernel;
    compile::LocalSizes sizes;
    for (size_t i = 0; i < kernel.parameters.size(); ++i)
        if (kernel.parameters[i].form == Parameter::Form::Local)
            sizes[compile::local_symbol(kernel.symbol, kernel.parameters[i].name)] =
                read_as<uint64_t>(std::get<Bytes>(outcome.launch.arguments[i]).data());
    if (unsized_ != outcome.build || sized_->local_sizes != sizes) sized_ = with_local_sizes(*outcome.build, sizes);
    unsized_ = std::exchange(outcome.build, sized_);
    outcome.kernel = &sized_->kernel(kernel.symbol);
}

LaunchLine launch_line(const Shape& shape, uint32_t shared_bytes, Dialect dialect) {
    if (dialect == Dialect::Cuda)
        return {"<<<", analysis::spell_in_code(shape.grid), ", ", analysis::spell_in_code(shape.block),
                shared_bytes != 0 ? fmt::format(", {}>>>", shared_bytes) : ">>>"};
    std::vector<uint64_t> global, local;
    for (int axis = 0; axis < std::max(shape.grid.rank(), shape.block.rank()); ++axis) {
        global.push_back(uint64_t{shape.grid[axis]} * shape.block[axis]);
        local.push_back(shape.block[axis]);
    }
    return {"global ", fmt::format("{{{}}}", fmt::join(global, ",")), " local ",
            fmt::format("{{{}}}", fmt::join(local, ","))};
}

LaunchLine launch_line(const Outcome& outcome) {
    const compile::Source& source = outcome.build->request.source;
    LaunchLine line = launch_line(outcome.launch.shape, outcome.launch.shared_bytes, source.dialect());
    if (outcome.kernel == nullptr) return line;
    std::vector<std::string> arguments = outcome.arguments;
    for (size_t i = 0; i < arguments.size(); ++i)
        if (arguments[i].find('[') != std::string::npos) arguments[i] = outcome.kernel->parameters[i].name;
    const std::string &name = outcome.kernel->name, list = fmt::format("({})", fmt::join(arguments, ", "));
    line.before.insert(0, source.is_opencl() ? name + list + " " : name);
    if (!source.is_opencl()) line.after += list;
    return line;
}

}  // namespace wb::workbook

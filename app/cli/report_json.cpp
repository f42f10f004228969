#include <cmath>

#include "cli/commands.hpp"
#include "cli/problems.hpp"
#include "cli/report.hpp"
#include "text/text.hpp"

namespace wb::cli {
namespace {

using Status = launch::LaunchResult::Status;

Json json_of(Dim3 extent) { return {extent.x, extent.y, extent.z}; }

std::string_view status_name(const Report& report) {
    switch (report.result->status) {
        case Status::Ran:
            return report.findings.empty() ? "ok" : "findings";
        case Status::CompileError:
            return "compile-error";
        case Status::LaunchError:
            return "launch-error";
        default:
            return "unsupported";
    }
}

Json json_of(const analysis::MemoryCounters& c) {
    return {{"global_load_requests", c.global_load_requests},   {"global_load_sectors", c.global_load_sectors},
            {"global_store_requests", c.global_store_requests}, {"global_store_sectors", c.global_store_sectors},
            {"shared_load_conflicts", c.shared_load_conflicts}, {"shared_store_conflicts", c.shared_store_conflicts}};
}

Json gpu_part(const gpu::Device& device, const std::optional<launch::GpuLaunchResult>& on_gpu) {
    if (!device.usable()) return {{"error", device.why_not}};
    Json part = {{"name", device.name}};
    if (!on_gpu) return part;
    if (!on_gpu->ran()) return {{"name", device.name}, {"error", on_gpu->error}};
    part["kernel_ms"] = on_gpu->unguarded_ms ? Json(*on_gpu->unguarded_ms) : Json();
    part["recorded_ms"] = on_gpu->recorded_ms;
    part["cells_with_another_winner"] = on_gpu->comparison.other_winner;
    part["cells_different"] = on_gpu->comparison.different;
    part["guards"] = Json::array();
    for (const Fault& fault : on_gpu->traced.trace.faults)
        part["guards"].push_back(
            {{"kind", analysis::kind_name(fault.kind)}, {"line", fault.actor.line}, {"count", fault.count}});
    return part;
}

// Everything but the buffers.
Json head_of(const Report& report) {
    const launch::LaunchResult& result = *report.result;
    Json head = {{"format", kJsonFormat}, {"engine", report.from_gpu ? "gpu" : "cpu"}, {"status", status_name(report)}};
    if (result.kernel != nullptr) head["kernel"] = result.kernel->name;
    head["arguments"] = result.arguments;
    if (!result.variables.empty()) head["symbols"] = result.variables;
    head["findings"] = Json::array();
    for (const analysis::Finding& f : report.findings)
        head["findings"].push_back({{"kind", analysis::kind_name(f.fault.kind)},
                                    {"line", f.line},
                                    {"title", f.title},
                                    {"message", f.message},
                                    {"advice", f.advice},
                                    {"count", f.fault.count}});
    head["notes"] = Json::array();
    for (const analysis::Note& note : report.notes)
        head["notes"].push_back({{"line", note.line}, {"title", note.title}, {"message", note.message}});
    if (!report.all_clear.empty()) head["checked"] = report.all_clear;
    head["metrics"] = json_of(analysis::total_counters(result.traced.trace));
    head["output"] = result.traced.trace.output;
    head.update(report.detail.json);
    add_problems(head, result.build->explanation, result.build->request.source.text);
    if (result.status == Status::Unsupported)
        head["unsupported"] = {{"message", result.refusal}, {"line", result.refusal_line}};
    if (result.status == Status::LaunchError) {
        const analysis::IllegalLaunch& illegal = result.illegal;
        const bool opencl = result.build->request.source.is_opencl();
        head["launch_error"] = {{"name", opencl ? illegal.opencl_error : illegal.kErrorName},
                                {"text", opencl ? "" : illegal.kErrorText},
                                {"limit", illegal.limit},
                                {"nearest",
                                 {{"grid", json_of(illegal.nearest.grid)},
                                  {"block", json_of(illegal.nearest.block)},
                                  {"shared", illegal.nearest_shared_bytes}}}};
    }
    if (report.device) head["gpu"] = gpu_part(*report.device, report.on_gpu);
    head["timing_ms"] = {{"compile", result.build->milliseconds}, {"launch", report.launch_ms}};
    return head;
}

template <class T>
std::string number_text(T value) {
    if constexpr (std::is_floating_point_v<T>) {
        if (!std::isfinite(value)) return std::isnan(value) ? "\"nan\"" : value > 0 ? "\"inf\"" : "\"-inf\"";
        // Exactly the value, for a reader of doubles; the point keeps the sign of a zero.
        return value == 0 ? (std::signbit(value) ? "-0.0" : "0.0") : fmt::to_string(double{value});
    } else {
        return fmt::to_string(+value);
    }
}

// Printed as they are made, since a JSON tree of millions of cells would take gigabytes.
void print_cells(std::string_view key, size_t cells, auto text_of) {
    fmt::print(",\"{}\":[", key);
    for (size_t cell = 0; cell < cells; ++cell) fmt::print("{}{}", cell == 0 ? "" : ",", text_of(cell));
    fmt::print("]");
}

void print_unclosed(const Json& object) {
    const std::string text = json_text(object);
    fmt::print("{}", std::string_view(text).substr(0, text.size() - 1));
}

void print_buffer(const view::MemoryView& memory_view, bool with_cells) {
    const BufferTrace& buffer = memory_view.buffer;
    const analysis::Coverage& coverage = memory_view.coverage;
    print_unclosed({{"name", buffer.spec.name},
                    {"type", name_of(buffer.spec.type)},
                    {"extent", json_of(buffer.spec.extent)},
                    {"written", coverage.written},
                    {"repeated", coverage.repeated},
                    {"before", coverage.before},
                    {"after", coverage.after}});
    if (with_cells) {
        print_cells("values", coverage.cells, [&](size_t cell) {
            return memory_view.has_value(cell) ? buffer.visit_value(cell, [](auto value) { return number_text(value); })
                                               : "null";
        });
        print_cells("writes", coverage.cells, [&](size_t cell) { return buffer.writes[cell]; });
        print_cells("writer", coverage.cells, [&](size_t cell) { return static_cast<int32_t>(buffer.writer[cell]); });
    }
    fmt::print("}}");
}

void print_steps_as_json(const replay::Timeline& timeline) {
    print_cells("steps", timeline.steps.size(), [&](size_t index) {
        const replay::Step& step = timeline.steps[index];
        return fmt::format(R"({{"first_thread":{},"lanes":{},"line":{}}})", step.first_thread, step.lanes, step.line);
    });
    fmt::print(",\"steps_cut_short\":{}", timeline.cut_short);
}

}  // namespace

void print_json(const Report& report, bool with_cells) {
    print_unclosed(head_of(report));
    if (report.detail.timeline) print_steps_as_json(*report.detail.timeline);
    if (report.detail.memory) {
        fmt::print(",\"memory\":");
        print_buffer(*report.detail.memory, with_cells);
    }
    fmt::print(",\"buffers\":[");
    for (size_t i = 0; i < report.shown().coverage.size(); ++i) {
        if (i != 0) fmt::print(",");
        print_buffer(*view::memory_view_of(nullptr, report.shown(), i), with_cells);
    }
    fmt::print("]}}\n");
}

}  // namespace wb::cli

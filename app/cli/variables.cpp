#include "cli/variables.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "analysis/formatting.hpp"
#include "replay/variables.hpp"
#include "text/text.hpp"

namespace wb::cli {
namespace {

Json json_of_variable(const replay::Variable& variable) {
    using Kind = replay::Variable::Kind;
    if (variable.kind == Kind::Array || variable.kind == Kind::Struct) {
        Json all = variable.kind == Kind::Array ? Json::array() : Json::object();
        for (const replay::Variable& each : variable.elements)
            (variable.kind == Kind::Array ? all.emplace_back() : all[each.name]) = json_of_variable(each);
        return all;
    }
    if (!variable.has_value) return nullptr;
    if (variable.kind == Kind::Signed) return static_cast<int64_t>(variable.bits);
    if (variable.kind == Kind::Unsigned) return variable.bits;
    if (variable.kind == Kind::Boolean) return variable.bits != 0;
    return variable.kind == Kind::Real && std::isfinite(variable.number) ? Json(variable.number) : Json(variable.text);
}

replay::LineVisit visit_named(const std::string& at, const replay::ReplayInput& input) {
    replay::LineVisit visit;
    const bool is_read =
        RE2::FullMatch(at, R"(\s*(\d+)\s*)", &visit.line) ||
        RE2::FullMatch(at, R"(\s*(\d+)\s*:\s*(\d+)\s*)", &visit.line, &visit.count) ||
        RE2::FullMatch(at, R"(\s*(\d+)\s*:\s*(\d+)\s*:\s*(\d+)\s*)", &visit.line, &visit.count, &visit.turn);
    if (!is_read || visit.line == 0 || visit.count == 0 || visit.turn == 0)
        throw InputError(
            tr("--at takes a line, or a line and a count, as in 8 or 8:2, not '{}'. Both start at 1.", at));
    const std::vector<uint32_t> lines = lines_with_code(input);
    const auto next = std::ranges::lower_bound(lines, visit.line);
    if (next == lines.end()) throw InputError(tr("This kernel has no code on line {} or below it.", visit.line));
    if (*next != visit.line)
        throw InputError(tr("This kernel has no code on line {}. The next line with code is {}.", visit.line, *next));
    return visit;
}

}  // namespace

void add_variables(DetailReport& detail, const launch::DebugRun& debug_run, ThreadNumber thread,
                   const std::string& at) {
    const Shape& shape = debug_run.input.launch.shape;
    if (thread >= shape.threads())
        throw InputError(
            tr("The launch has no thread {}. Its threads are numbered from 0 to {}.", thread, shape.threads() - 1));
    const replay::ReplayInput input = debug_run.input_as_written();
    if (!has_variables(input))
        throw InputError(tr("Warpbook cannot follow the variables of this kernel. This is Warpbook's limit."));
    const replay::LineVisit visit = visit_named(at, input);
    const replay::ThreadVariables found = variables_before(input, {&thread, 1}, visit).front();
    const std::string who = analysis::format_thread(shape, thread, true);
    if (found.visits == 0) throw InputError(tr("{} never comes to line {}.", who, visit.line));
    if (!found.stopped && found.visits >= visit.count)
        throw InputError(tr("{} does not reach turn {} of a loop within line {}.", who, visit.turn, visit.line));
    if (!found.stopped)
        throw InputError(tr_count(found.visits, "{1} comes to line {2} only {0} time.",
                                  "{1} comes to line {2} only {0} times.", who, visit.line));

    if (!detail.pinned) {
        detail.pinned = {view::Selection::Kind::Thread, thread};
        if (debug_run.as_written) detail.position = found.position;
    }
    Json& values = detail.json["variables"] = Json::object();
    detail.text +=
        "\n" + tr("{}, in {}, just before visit {} to line {}:", who, found.function, visit.count, visit.line) + "\n";
    for (const replay::Variable& variable : found.variables) {
        values[variable.name] = json_of_variable(variable);
        const size_t brackets = std::min(variable.type.find('['), variable.type.size());
        const std::string declaration =
            variable.type.substr(0, brackets) + " " + variable.name + variable.type.substr(brackets);
        detail.text += variable.has_value ? fmt::format("  {} = {}\n", declaration, variable.text)
                                          : "  " + tr("{} has no value yet", declaration) + "\n";
    }
    if (!found.calculation.empty()) detail.text += tr("The line computes {}.", found.calculation) + "\n";
}

}  // namespace wb::cli

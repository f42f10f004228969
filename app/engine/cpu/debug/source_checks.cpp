#include "engine/cpu/debug/source_checks.hpp"

#include <re2/re2.h>

#include <set>

#include "engine/cpu/block.hpp"
#include "engine/cpu/debug/row_bounds.hpp"
#include "engine/cpu/debug/undefined_values.hpp"
#include "ptx/declared_arrays.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::cpu {
namespace {

std::vector<Registers> registers_of(const Program& program) {
    std::vector<Registers> functions;
    functions.reserve(program.functions.size());
    for (size_t i = 0; i < program.functions.size(); ++i) functions.emplace_back(program, i);
    return functions;
}

class SourceChecks : public Observer {
public:
    SourceChecks(const Program& program, const std::vector<Registers>& functions,
                 const std::vector<std::string_view>& lines)
        : program_(program), undefined_(program, functions), checks_(program.code.size()) {
        for (const Registers& function : functions) {
            for (RowBound& bound : row_bounds_of(function, lines)) checks_[bound.at].rows.push_back(std::move(bound));
            for (const auto& [at, in] : function.instructions)
                if ((in->opcode == "div" || in->opcode == "rem") && !in->types().at(0).is_float())
                    checks_[at].divisor = function.value_of(in->operands[2]);
        }
    }

private:
    struct Checks {
        std::vector<RowBound> rows;
        std::optional<Value> divisor;
    };

    static void report(const Warp& warp, const Op& op, uint32_t lanes, Fault fault) {
        if (lanes == 0) return;
        fault.actor.thread = warp.thread(first_lane(lanes));
        fault.actor.line = warp.line_at(op);
        fault.count = static_cast<uint64_t>(std::popcount(lanes));
        warp.block.worker.report(fault);
    }

    void executing(const Warp& warp, const Op& op) override {
        const auto at = static_cast<uint32_t>(&op - program_.code.data());
        if (undefined_.possible()) undefined_.executing(warp, at);
        const Checks& checks = checks_[at];
        if (checks.divisor)
            report(warp, op, warp.active & checks.divisor->zero_lanes(warp), {.kind = FaultKind::DivisionByZero});
        for (const RowBound& row : checks.rows)
            if (const uint32_t outside = warp.active & lanes_where([&](unsigned lane) {
                                             return row.offset.in(warp, lane) >= row.row_bytes;
                                         });
                outside != 0)
                report(warp, op, outside,
                       {.detail = FaultDetail::LeavesRow,
                        .actor = {.access = row.access},
                        .subject = row.array,
                        .offset = static_cast<int64_t>(row.offset.in(warp, first_lane(outside))),
                        .size = row.cell_bytes,
                        .extent = row.row_bytes});
    }

    // Buffers and dynamic shared memory start at an address that suits any access.
    uint32_t alignment_of(const Region& region) const {
        if (region.space == Space::Shared)
            return program_.shared[region.index].dynamic ? UINT32_MAX : program_.shared[region.index].align;
        const size_t index = size_t{region.index} - address::kFirstVariable;
        const bool is_variable = index < program_.globals.size() && region.index != program_.heap_region;
        return is_variable ? program_.globals[index].declared->align : UINT32_MAX;
    }

    void accessed(const Warp& warp, const Op& op, const MemoryRequest& request) override {
        const Region& region = *request.region;
        const Access access = program_.sites[op.site].access;
        // To update a byte through the word that holds it is a known way round the lack of narrow atomics.
        if (const uint32_t align = alignment_of(region);
            request.size > (program_.sites[op.site].strong ? std::max(align, 4U) : align))
            report(warp, op, request.lanes,
                   {.kind = FaultKind::Misaligned,
                    .detail = FaultDetail::Underaligned,
                    .actor = {.access = access},
                    .space = region.space,
                    .subject = region.name,
                    .size = request.size,
                    .extent = align});
    }

    void restart() override { undefined_.restart(); }
    void answered(const Warp& warp, const Op& op) override {
        if (program_.origins[static_cast<size_t>(&op - program_.code.data())].part_of->opcode == "shfl")
            undefined_.shuffled(warp, op);
    }
    void executed(const Warp& /*warp*/, const Op& /*op*/) override {}
    void strayed(const Warp& /*warp*/, unsigned /*lane*/, const Fault& /*fault*/) override {}
    void passed_barrier(const Block& /*block*/) override {}

    const Program& program_;
    UndefinedValues undefined_;
    std::vector<Checks> checks_;  // for each operation
};

// The one name on the line that was declared without a value. Empty if there is none, or more than one.
std::string unset_name(const std::vector<std::string_view>& lines, uint32_t line) {
    static const RE2 name(R"(([A-Za-z_]\w*))", RE2::Latin1);
    constexpr uint32_t kLongestFunction = 200;
    if (line - 1 >= lines.size()) return {};
    std::set<std::string> found;
    std::string_view rest = lines[line - 1];
    for (std::string word; RE2::FindAndConsume(&rest, name, &word);) {
        const RE2 declares(
            R"((?:^|[;{]|for\s*\()\s*(\w[\w:<> ]*)[\s*]+(?:\w+\s*(?:=[^;(]*)?,\s*\*?)*)" + word + R"(\s*[;,])",
            RE2::Latin1);
        for (uint32_t above = line; above > line - std::min(line, kLongestFunction); --above) {
            if (std::string type; RE2::PartialMatch(lines[above - 1], declares, &type) && !type.starts_with("return"))
                found.insert(word);
            if (lines[above - 1].find("__global__") != std::string_view::npos) break;
        }
    }
    return found.size() == 1 ? *found.begin() : "";
}

std::vector<Fault> with_shapes(std::vector<Fault> faults, const Program& stepping) {
    if (faults.empty()) return faults;
    const ptx::DeclaredArrays declared = ptx::declared_arrays(*stepping.module, stepping.kernel->name);
    for (Fault& fault : faults)
        if (const auto array = declared.find(fault.subject); array != declared.end() && fault.buffer < 0) {
            fault.dimensions = array->second.dimensions;
            fault.element_bytes = array->second.element_bytes;
        }
    return faults;
}

}  // namespace

void run_with_source_checks(Engine& engine, const Program& program, const Launch& launch, std::string_view source,
                            Trace& trace, RunOptions options) {
    const std::string code = without_comments(source);
    const std::vector<std::string_view> lines = lines_of(code);
    SourceChecks checks(program, registers_of(program), lines);
    options.observer = &checks;
    options.extends_budget = false;
    engine.run(program, launch, trace, options);

    // Where an index leaves the last row it leaves the array too, which is the same mistake.
    const std::vector<Fault> all = trace.faults;
    std::erase_if(trace.faults, [&](const Fault& fault) {
        return fault.kind == FaultKind::OutOfBounds && fault.detail == FaultDetail::None &&
               std::ranges::any_of(all, [&](const Fault& row) {
                   return row.detail == FaultDetail::LeavesRow && row.actor.line == fault.actor.line &&
                          row.actor.access == fault.actor.access &&
                          (fault.subject.empty() || row.subject == fault.subject);
               });
    });
    for (Fault& fault : trace.faults)
        if (fault.detail == FaultDetail::UnsetVariable) fault.subject = unset_name(lines, fault.actor.line);
}

std::vector<uint32_t> sample_of_blocks(const Shape& shape, uint32_t threads) {
    const uint32_t blocks = shape.blocks(), wanted = std::max(threads / shape.block_threads(), 1U);
    if (blocks <= wanted) return {};
    const Dim3 grid = shape.grid;
    std::set<uint32_t> sample;
    for (const uint32_t z : {0U, grid.z - 1})
        for (const uint32_t y : {0U, grid.y - 1})
            for (const uint32_t x : {0U, std::min(1U, grid.x - 1), grid.x - 1})
                sample.insert((z * grid.y + y) * grid.x + x);
    for (uint32_t i = 0; sample.size() < wanted; ++i) sample.insert(static_cast<uint32_t>(random_bits(0, i) % blocks));
    return {sample.begin(), sample.end()};
}

std::vector<Fault> merge_faults(const std::vector<Fault>& optimised, std::vector<Fault> as_written,
                                const Program& stepping, bool whole) {
    if (!whole) {
        std::vector<Fault> all = optimised;
        std::ranges::copy_if(as_written, std::back_inserter(all), [&](const Fault& fault) {
            return fault.kind != FaultKind::EndlessLoop && std::ranges::none_of(optimised, [&](const Fault& known) {
                       return known.kind == fault.kind && known.detail == fault.detail &&
                              known.subject == fault.subject;
                   });
        });
        return with_shapes(std::move(all), stepping);
    }
    // Only the optimised code moves a vector in one access, and it is the one that a GPU would run.
    const bool misaligned = std::ranges::count(as_written, FaultKind::Misaligned, &Fault::kind) != 0;
    for (const Fault& fault : optimised) {
        // -G copies a struct whole, so an unwritten member passes for padding. The optimised code shows if it is used.
        const auto copies = [&](const Site& site) { return site.line == fault.actor.line && site.padding != 0; };
        const auto known = [&](const Fault& other) {
            return other.kind == fault.kind && other.actor.line == fault.actor.line;
        };
        if ((fault.kind == FaultKind::Misaligned && !misaligned) ||
            (fault.kind == FaultKind::UninitializedRead && std::ranges::any_of(stepping.sites, copies) &&
             std::ranges::none_of(as_written, known)))
            as_written.push_back(fault);
    }
    return with_shapes(std::move(as_written), stepping);
}

}  // namespace wb::cpu

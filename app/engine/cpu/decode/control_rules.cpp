// Branches, calls and block-wide barriers.
#include <re2/re2.h>

#include "engine/cpu/block.hpp"
#include "engine/cpu/builtins.hpp"
#include "engine/cpu/decode/accesses.hpp"
#include "engine/cpu/decode/math_functions.hpp"

namespace wb::cpu {
namespace {

bool equal(uint32_t a, uint32_t b) { return a == b; }

// Under -G nothing is inlined, so the trap of grid.sync() is known by the member function that led to it.
bool is_in_grid_group(const Frame* frame) {
    static const RE2 member(R"(_ZNK?18cooperative_groups.*10grid_group(4sync|14barrier_arrive).*)");
    while (frame != nullptr && !RE2::FullMatch(frame->function->source->name, member)) frame = frame->caller;
    return frame != nullptr;
}

void trap(Warp& warp, const Op& op) {
    const bool lacks_workspace = (op.aux != 0 || is_in_grid_group(warp.frame)) && !warp.block.run.launch.cooperative;
    warp.block.worker.report({.kind = FaultKind::Assert,
                              .detail = lacks_workspace ? FaultDetail::NotCooperative : FaultDetail::Trap,
                              .actor = {warp.thread(first_lane(warp.active)), warp.line_at(op)},
                              .count = static_cast<uint64_t>(std::popcount(warp.active))});
}

void sleep(Warp& warp, const Op& /*op*/) { warp.polled = true; }

void end_with(Decoder& d, Control control) {
    d.ignore({"uni"});
    d.end_block({.control = control}, d.new_block());
}

void branch_if(Decoder& d, Slot predicate, const ptx::Operand& label) {
    const uint32_t next = d.new_block();
    d.end_block({.slot = {predicate}, .target = d.block_of(label), .other = next, .control = Control::Branch}, next);
}

void branch_rule(Decoder& d) {
    d.ignore({"uni"});
    if (const auto& guard = d.instruction().guard) return branch_if(d, d.read(*guard, kPredicate), d.operand(0));
    d.end_block({.target = d.block_of(d.operand(0)), .control = Control::Jump}, d.new_block());
}

void table_rule(Decoder& d) {
    d.ignore({"uni", "idx"});
    const auto table = d.source().jump_tables.find(d.operand(1).key);
    if (table == d.source().jump_tables.end()) d.refuse();
    uint32_t index = 0;
    for (const ptx::Operand& label : table->second)
        branch_if(d, d.cold<equal>(d.arg(0, kU32), d.constant(index++)), label);
    end_with(d, Control::Exit);
}

void call_rule(Decoder& d) {
    d.ignore({"uni"});
    const auto extents = [&](size_t index) {
        std::vector<Extent> list;
        if (index < d.instruction().operands.size())
            for (const ptx::Operand& item : d.operand(index).items) list.push_back(d.extent_of(item));
        return list;
    };
    const size_t callee = d.operand(0).form == ptx::Operand::Form::List ? 1 : 0;
    std::vector<CallSite>& calls = d.linker.program.calls;
    const auto site = static_cast<uint32_t>(calls.size());
    calls.push_back({extents(callee + 1), callee == 1 ? extents(0) : std::vector<Extent>{}});

    const std::string& name = d.operand(callee).name;
    const ptx::Function* declared = d.linker.program.module->find(name);
    if (std::optional<Op> math = math_call(name, calls.back()); math && (declared == nullptr || !declared->has_body)) {
        math->aux = site;
        d.emit(*math);
    } else if (name == "vprintf") {
        d.emit({.run = call_printf, .aux = site});
    } else if (name == "malloc" || name == "free") {
        d.linker.provide_heap();
        d.emit({.run = name == "free" ? call_free : call_malloc, .aux = site});
    } else if (name == "__assertfail") {
        d.emit({.run = call_assert_fail, .aux = site});
        end_with(d, Control::Exit);
    } else {
        const auto used = [&](const ptx::Operand& result) { return d.uses.is_used(result); };
        const bool wanted = callee == 1 && std::ranges::any_of(d.operand(0).items, used);
        const std::optional<uint64_t> copy = d.linker.copy_for_line(name, d.instruction().line, wanted);
        d.emit({.slot = {copy ? d.note_read(d.wide_constant(*copy)) : d.arg(callee, kU64)},
                .aux = site,
                .control = Control::Call});
    }
}

// Only the whole block's barrier: named barriers with a thread count are refused.
void barrier_rule(Decoder& d) {
    if (d.take("warp")) return collective_rules().at("bar.warp")(d);
    d.ignore({"cta", "aligned"});
    d.linker.program.has_barrier = true;
    const size_t operands = d.instruction().operands.size();
    if (d.take("sync") && operands == 1) {
        d.emit({.control = Control::Barrier});
        return;
    }
    const int reduction = d.take_one({"popc", "and", "or"});
    if (!d.take("red") || reduction < 0 || operands != 3) d.refuse();
    const Slot predicate = d.arg(2, kPredicate), total = d.temporary(false);
    d.emit({.slot = {total, predicate}, .aux = static_cast<uint32_t>(reduction + 1), .control = Control::Barrier});
    d.result(total);
}

}  // namespace

const Rules& control_rules() {
    static const Rules rules = {
        {"bra", branch_rule},
        {"brx", table_rule},
        {"call", call_rule},
        {"ret", [](Decoder& d) { end_with(d, Control::Return); }},
        {"exit", [](Decoder& d) { end_with(d, Control::Exit); }},
        {"trap",
         [](Decoder& d) {
             d.emit({.run = trap, .aux = guards_grid_barrier(d) ? 1U : 0U});
             end_with(d, Control::Exit);
         }},
        {"bar", barrier_rule},
        {"barrier", barrier_rule},
        {"pmevent", [](Decoder& d) { d.ignore({"mask"}); }},  // only a profiler sees it
        {"nanosleep", [](Decoder& d) { d.emit({.run = sleep}); }},
    };
    return rules;
}

}  // namespace wb::cpu

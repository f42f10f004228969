#include "compile/translate/wide_accesses.hpp"

#include <algorithm>

namespace wb::compile::backend {
namespace {

class WideAccessFinder {
public:
    explicit WideAccessFinder(const Facts& facts) : facts_(facts) {}

    void visit(const ir::Block& block) {
        for (const ir::Instruction& in : block.instructions) {
            const bool is_plain =
                (in.opcode == "load" || in.opcode == "store") && !in.flags.has("volatile") && !in.flags.has("atomic");
            if (is_plain)
                access(in);
            else if (may_use_memory(in))
                close([](const Run&) { return true; });
        }
        close([](const Run&) { return true; });
    }

    WideAccesses found;

private:
    // Loads, or stores, of one size from one pointer, with nothing between them that they could not be moved over.
    struct Run {
        bool loads = false;
        std::string base;
        Space space = Space::Generic;
        uint64_t bytes = 0;
        std::map<int64_t, const ir::Instruction*> members;  // by offset
    };

    static const ir::Type& type_moved(const ir::Instruction& in) {
        return in.opcode == "load" ? *in.type : *in.operands[0].type;
    }

    static bool may_use_memory(const ir::Instruction& in) {
        if (in.opcode != "call")
            return in.opcode == "load" || in.opcode == "store" || in.opcode == "atomicrmw" || in.opcode == "cmpxchg" ||
                   in.opcode == "fence";
        if (in.flags.has("asm")) return in.flags.has("sideeffect");
        const std::string& name = in.callee.name;
        if (name.starts_with("llvm.nvvm.")) return !name.starts_with("llvm.nvvm.read.");
        return name.starts_with("llvm.mem") || !(name.starts_with("llvm.") || name.starts_with("__nv_"));
    }

    void access(const ir::Instruction& in) {
        const auto [pointer, offset] = facts_.base_and_offset(in.operands.back());
        const ir::Type& type = type_moved(in);
        const Run own{in.opcode == "load", (pointer->kind == ir::Value::Kind::Local ? "%" : "@") + pointer->name,
                      facts_.space_of(*pointer), type.bytes};
        close([&, at = offset](const Run& run) {
            if (run.loads && own.loads) return false;
            if (run.base != own.base)
                return run.space == own.space || run.space == Space::Generic || own.space == Space::Generic;
            // A later load would move up over this store.
            return run.loads || std::ranges::any_of(run.members, [&](const auto& member) {
                       return member.first < at + static_cast<int64_t>(own.bytes) &&
                              at < member.first + static_cast<int64_t>(run.bytes);
                   });
        });
        if (pointer->name.empty() || type.bits != 8 * type.bytes || type.bytes > 8 || own.space == Space::Param) return;
        auto run = std::ranges::find_if(open_, [&](const Run& each) {
            return each.loads == own.loads && each.base == own.base && each.bytes == own.bytes;
        });
        constexpr size_t kMostRuns = 64;  // keeps the work linear
        if (run == open_.end() && open_.size() == kMostRuns) close([](const Run&) { return true; });
        if (open_.empty() || run == open_.end()) run = open_.insert(open_.end(), own);
        run->members.emplace(offset, &in);
    }

    void close(auto should_end) {
        std::erase_if(open_, [&](Run& run) {
            if (!should_end(run)) return false;
            for (const int64_t count : {4, 2})
                for (const auto& [offset, in] : std::map(run.members))
                    if (run.members.contains(offset)) gather(run, offset, count);
            return true;
        });
    }

    void gather(Run& run, int64_t start, int64_t count) {
        const auto step = static_cast<int64_t>(run.bytes);
        const ir::Instruction& first = *run.members.at(start);
        if (step * count > 16 || std::cmp_less(first.flags.align, step * count)) return;
        const auto wide = std::make_shared<WideAccess>();
        for (int64_t i = 0; i < count; ++i) {
            const auto member = run.members.find(start + i * step);
            wide->members.push_back(member == run.members.end() ? nullptr : member->second);
        }
        // Three loads are made as four.
        if (std::ranges::count(wide->members, nullptr) > (run.loads && count == 4 ? 1 : 0)) return;
        wide->element = {type_moved(first).kind, type_moved(first).bits};
        for (int64_t i = 0; i < count; ++i) {
            const ir::Instruction* member = wide->members[static_cast<size_t>(i)];
            if (member == nullptr) continue;
            if (type_moved(*member).kind != wide->element.kind) wide->element.kind = Scalar::Kind::Integer;
            if (wide->leader == nullptr || (member < wide->leader) == run.loads) {
                wide->leader = member;
                wide->shift = -i * step;
            }
            found[member] = wide;
            run.members.erase(start + i * step);
        }
    }

    const Facts& facts_;
    std::vector<Run> open_;
};

}  // namespace

Fields WideAccess::fields() const {
    Fields all;
    while (all.size() < members.size()) all.push_back({element, all.size() * element.bytes()});
    return all;
}

WideAccesses wide_accesses_of(const ir::Function& function, const Facts& facts) {
    WideAccessFinder finder(facts);
    for (const size_t block : facts.order()) finder.visit(function.blocks[block]);
    return std::move(finder.found);
}

}  // namespace wb::compile::backend

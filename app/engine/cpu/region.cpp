#include "engine/cpu/region.hpp"

#include <bit>

namespace wb::cpu {

void Region::size_records(const RegionPlan& plan) {
    granule_shift = static_cast<uint32_t>(std::countr_zero(plan.granule != 0 ? plan.granule : cell));
    keeps_reads = plan.keeps_reads || space == Space::Shared;
    has_atomics = false;
    const size_t count = space == Space::Constant || !recorded ? 0 : granules();
    last_write.resize(count);
    for (AccessColumn& column : reads) column.resize(keeps_reads ? count : 0);
    writes.resize(logs_writes ? count : 0);
    contested.resize(writes.size());
}

void Region::clear_records(size_t first, size_t last) {
    const auto clear = [&]<class T>(std::vector<T>& column, std::type_identity_t<T> value) {
        if (!column.empty()) std::ranges::fill(std::span(column).subspan(first, last - first), value);
    };
    clear(last_write.thread, kNoThread);
    for (AccessColumn& column : reads) clear(column.thread, kNoThread);
    clear(writes, 0);
    clear(contested, 0);
}

}  // namespace wb::cpu

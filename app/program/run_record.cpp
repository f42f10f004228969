#include "program/run_record.hpp"

namespace wb::program {

using Kind = journal::ApiCall::Kind;

namespace {

void keep_first(auto& known, const auto& key, const auto& value) {
    if (known.size() < RunRecord::kMaxMistakes) known.try_emplace(key, value);
}

}  // namespace

const std::string& RunRecord::text_of(const std::string& file) const {
    static const std::string nothing;
    const auto found = texts.find(file);
    return found == texts.end() ? nothing : found->second;
}

void RunRecord::read_text_of(const std::string& file) try {
    if (!file.empty() && texts.try_emplace(file).second) texts[file] = platform::read_text(file, limits::kSourceBytes);
} catch (const InputError&) {
    return;  // a header that has gone, or is huge, is shown as empty
}

Site RunRecord::site_of(const std::vector<uint32_t>& frames) {
    const auto [known, added] = sites_.try_emplace(frames, static_cast<Site>(stacks.size()));
    if (added) stacks.push_back(frames);
    return known->second;
}

uint32_t RunRecord::leader_of(uint32_t allocation) const {
    for (auto at = allocations.find(allocation); at != allocations.end() && at->second.group != 0;
         at = allocations.find(allocation))
        allocation = at->second.group;
    return allocation;
}

// The oldest leads, which keeps the way to it short when a loop allocates.
void RunRecord::join(uint32_t a, uint32_t b) {
    const uint32_t first = std::min(leader_of(a), leader_of(b)), second = std::max(leader_of(a), leader_of(b));
    AllocationHistory &leader = allocations[first], &follower = allocations[second];
    if (first == second) return;
    follower.group = first;
    leader.delivered |= follower.delivered;
}

void RunRecord::follow_free(const Step& step) {
    const uint32_t allocation = step.call.to.allocation;
    allocations[allocation].freed = step.site;
    if (step.number > kMaxSteps) freed_.push_back(allocation);
    if (freed_.size() <= kMaxFreed) return;
    allocations.erase(freed_.front());
    freed_.pop_front();
    forgot_allocations = true;
}

void RunRecord::follow_copy(const Step& step) {
    const journal::ApiCall& call = step.call;
    const auto extend = [&](AllocationHistory::Copies& copies, const journal::MemoryLocation& place) {
        copies = {std::max(copies.end, place.offset + call.bytes), step.site};
    };
    const auto on_device = [](const journal::MemoryLocation& place) {
        return place.memory == journal::MemoryKind::Device || place.memory == journal::MemoryKind::Variable;
    };
    if (call.may_be_pointer) keep_first(doubtful_calls, step.site, step);
    if (call.unwritten != 0)
        keep_first(unwritten_uses, step.site,
                   UnwrittenUse{{call.from.memory, call.from.allocation, call.first_unwritten},
                                call.unwritten,
                                step.site,
                                step.number});
    if (on_device(call.to) && on_device(call.from)) {
        join(call.to.allocation, call.from.allocation);
    } else if (on_device(call.to)) {
        extend(allocations[call.to.allocation].to_device, call.to);
    } else if (on_device(call.from)) {
        extend(allocations[call.from.allocation].to_host, call.from);
        allocations[leader_of(call.from.allocation)].delivered = true;
    }
}

void RunRecord::follow_launch(const Step& step) {
    const journal::LaunchRecord& launch = *step.call.launch;
    launches = launch.number;
    launches_ran += launch.ran ? 1 : 0;
    if (launch.ran) most_threads = std::max<uint64_t>(most_threads, launch.shape.threads());
    launches_saved += launch.saved ? 1 : 0;
    launches_unchecked += launch.too_large_to_check ? 1 : 0;
    output_cut |= launch.output_cut;
    read_text_of(launch.lines_in);
    coverage = std::max(coverage, launch.coverage);
    if (launch.order) keep_first(order_dependent, launch.kernel, step);
    if (!first_launch && !launch.file.empty() && step.call.function == journal::kChevrons) first_launch = step.site;
    if (step.call.text_waits && !unread_text) unread_text = step;
    for (const journal::ReachedBuffer& buffer : launch.buffers) {
        join(buffer.allocation, launch.buffers.front().allocation);
        AllocationHistory& history = allocations[buffer.allocation];
        if (buffer.goes_on) left_out.erase(buffer.allocation);
        if (buffer.gap.verdict == analysis::Gap::Verdict::Suspect)
            keep_first(left_out, buffer.allocation,
                       LeftOut{buffer.gap, launch.kernel, launch.file, step.site, step.number});
        if (history.element == 0) {
            history.element = buffer.element;
            history.parameter = buffer.name;
        }
        if (buffer.written && !launch.file.empty()) {
            history.last_written = step.site;
            history.written_in = step.number;
            history.writer = launch.kernel;
        }
        if (launch.shows_results || (buffer.written && history.memory != journal::MemoryKind::Device))
            allocations[leader_of(buffer.allocation)].delivered = true;
    }
    for (const journal::KernelFault& fault : launch.faults) note(step, fault);
}

void RunRecord::follow_blas(const Step& step) {
    const journal::BlasRecord& blas = *step.call.blas;
    ++blas_calls;
    for (const uint32_t allocation : blas.allocations) {
        join(allocation, blas.allocations.front());
        AllocationHistory& history = allocations[allocation];
        if (history.element == 0) history.element = blas.element;
        if (allocation == blas.written) {
            history.last_written = step.site;
            history.written_in = step.number;
            history.writer = step.call.function;
        }
        if (blas.answers_host || (allocation == blas.written && history.memory != journal::MemoryKind::Device))
            allocations[leader_of(allocation)].delivered = true;
    }
    if (step.call.misuse != journal::ApiMisuse::None) note(step, std::nullopt);
}

void RunRecord::note(const Step& step, const std::optional<journal::KernelFault>& fault) {
    const auto same = std::ranges::find_if(mistakes, [&](const Mistake& known) {
        if (fault)
            return known.fault && known.fault->fault.repeats_as(fault->fault) &&
                   known.step.call.launch->kernel == step.call.launch->kernel;
        return !known.fault && known.step.site == step.site && known.step.call.misuse == step.call.misuse;
    });
    const auto index = static_cast<size_t>(same - mistakes.begin());
    if (index == kMaxMistakes) return;
    if (same != mistakes.end())
        ++same->count;
    else
        mistakes.push_back({step, fault});
    if (!fault && step.call.launch) failed_launch_ = index;
}

void RunRecord::add(journal::MissingWait wait) {
    const std::pair sites(site_of(wait.earlier.frames), site_of(wait.later.frames));
    const uint64_t step = steps_seen + (wait.later.name.empty() ? 0 : 1);  // its call is reported when that ends
    // In a loop, each of two lines comes before the other.
    if (!missed_waits.contains({sites.second, sites.first}))
        keep_first(missed_waits, sites, MissedWait{std::move(wait), step});
}

void RunRecord::add(const journal::UnwrittenRead& read) {
    const Site site = site_of(read.frames);
    keep_first(unwritten_uses, site, UnwrittenUse{read.place, read.bytes, site});
}

void RunRecord::add(journal::ApiCall call) {
    const bool failed = !call.error.empty();
    timed |= call.kind == Kind::Timing && !failed;
    kernel_failed |= call.sticky;
    asked_about_launch |= call.kind == Kind::AskError;
    if (call.kind == Kind::AskError && call.value != 0 && failed_launch_) mistakes[*failed_launch_].noticed = true;
    if (call.kind == Kind::AskDevice && !asked_about_device) asked_about_device = site_of(call.frames);
    if (!call.text_waits) unread_text.reset();
    if (call.kind >= Kind::Timing && (!failed || call.sticky)) return;

    progress.reset();
    const Site site = site_of(std::exchange(call.frames, {}));
    Step step{std::move(call), site, ++steps_seen};
    const journal::ApiCall& made = step.call;
    const size_t known_mistakes = mistakes.size();
    if (made.launch) follow_launch(step);
    if (failed) {
        if (!made.sticky) note(step, std::nullopt);
    } else if (made.kind == Kind::Allocate && made.to.allocation != 0) {
        allocations[made.to.allocation] = {made.to.memory, made.address, made.bytes, site};
        allocated_bytes += made.bytes;
        allocation_sites.insert(site);
    } else if (made.kind == Kind::Free) {
        follow_free(step);
    } else if (made.kind == Kind::Copy) {
        follow_copy(step);
        if (made.misuse == journal::ApiMisuse::Overlap) note(step, std::nullopt);
    } else if (made.kind == Kind::Set) {
        follow_copy(step);
        keep_first(doubtful_calls, site, step);
    } else if (made.kind == Kind::Blas) {
        follow_blas(step);
    } else if (made.kind == Kind::Reset) {
        for (auto& [id, history] : allocations) history.freed = history.freed.value_or(site);
    }
    if (steps.size() >= kMaxSteps && mistakes.size() == known_mistakes && (!made.launch || !made.launch->saved)) return;
    if (made.stream && made.kind != Kind::Wait && !std::ranges::binary_search(streams, *made.stream))
        streams.insert(std::ranges::lower_bound(streams, *made.stream), *made.stream);
    steps.push_back(std::move(step));
}

}  // namespace wb::program

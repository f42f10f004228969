#include "engine/cpu/block.hpp"

#include "engine/cpu/shuffle.hpp"

namespace wb::cpu {
namespace {

// A block gives way after a few rounds in which it only polls. If it changes its shared memory meanwhile, it may be
// working or it may be passing on what it polled, and it gets many more.
constexpr int kRoundsBeforeYielding = 256, kIdleRound = kRoundsBeforeYielding / 4;

template <class B>
void spread(std::vector<Row>& rows, size_t offset, B value) {
    std::fill_n(reinterpret_cast<B*>(&rows[offset / kRowBytes]), kWarpSize, value);
}

void spread_three(std::vector<Row>& rows, size_t row, const auto& values) {
    for (const uint32_t value : {values.x, values.y, values.z}) spread(rows, row++ * kRowBytes, value);
}

void spread_uniform(std::vector<Row>& rows, const Uniform& uniform, const Bytes& parameters) {
    uint64_t bits = 0;
    std::memcpy(&bits, &parameters[uniform.offset], uniform.type.bytes);
    const unsigned spare = 64 - 8U * uniform.type.bytes;
    if (uniform.type.kind == ptx::Kind::Signed)
        bits = static_cast<uint64_t>(static_cast<int64_t>(bits << spare) >> spare);
    if (uniform.type.bytes == 8)
        spread(rows, offset_of(uniform.slot), bits);
    else
        spread(rows, offset_of(uniform.slot), static_cast<uint32_t>(bits));
}

bool reaches(const std::vector<Op>& code, uint32_t from, uint32_t to) {
    std::vector<bool> seen(code.size());
    std::vector<uint32_t> pending{from};
    while (!pending.empty()) {
        const uint32_t at = pending.back();
        pending.pop_back();
        if (at == to) return true;
        if (seen[at]) continue;
        seen[at] = true;
        const Op& op = code[at];
        if (op.control == Control::Branch)
            pending.insert(pending.end(), {op.target, op.other});
        else if (op.control == Control::Jump || op.control == Control::Loop)
            pending.push_back(op.target);
        else if (op.control != Control::Return && op.control != Control::Exit)
            pending.push_back(at + 1);
    }
    return false;
}

bool follows_barrier(const Program& program, uint32_t barrier, uint32_t at) {
    const bool returned_early =
        program.code[at].control != Control::Loop && program.origins[at].line < program.origins[barrier].line;
    return !returned_early && reaches(program.code, barrier, at);
}

}  // namespace

Block::Block(Worker& owner)
    : worker(owner),
      run(owner.run),
      rows(run.program.block_rows),
      shortcuts(run.program.shortcuts),
      order(owner.history, run.launch.shape.block_threads()),
      screen(owner.footprints, run.launch.shape) {
    const Launch& launch = run.launch;
    spread_three(rows, kBlockDimRow, launch.shape.block);
    spread_three(rows, kGridDimRow, launch.shape.grid);
    spread(rows, size_t{kDynamicSharedRow} * kRowBytes, launch.shared_bytes);
    for (const Uniform& uniform : run.program.uniforms) spread_uniform(rows, uniform, run.parameters);
    for (const SharedVariable& variable : run.program.shared) {
        const auto index = static_cast<uint32_t>(shared.size());
        shared.push_back({.name = variable.name,
                          .space = Space::Shared,
                          .index = index,
                          .filled = variable.zeroed,
                          .bank_offset = variable.offset});
        shared.back().resize(variable.dynamic ? launch.shared_bytes : variable.bytes);
        shared.back().size_records(run.plan.shared[index]);
    }
    for (uint32_t warp = 0; warp < launch.shape.block_warps(); ++warp) warps_.emplace_back(*this, warp);
}

void Block::start(uint32_t block_number) {
    const Launch& launch = run.launch;
    number = block_number;
    first_thread = number * launch.shape.block_threads();
    spread_three(rows, kBlockIdxRow, BlockIndex::nth(number, launch.shape.grid));
    order.start(first_thread);
    screen.start(number);
    changed_shared_ = false;
    for (Region& region : shared) {
        std::ranges::fill(region.bytes, std::byte{});
        region.clear_records(0, region.granules());
        region.deferred_reads.clear();
        region.written_at = region.written_upto = region.unrecorded_at = 0;
    }
    schedule_.resize(warps_.size());
    for (Warp& warp : warps_) {
        warp.start();
        schedule_[warp.index] = &warp;
    }
    // Each operation waits for the one before it, so a processor gets on faster if the warps take turns.
    for (const Op& op : std::span(run.program.code).first(run.program.prologue))
        for (Warp* warp : schedule_) op.run(*warp, op);
    worker.steps += run.program.prologue * schedule_.size();
    if (launch.seed != 0) shuffle(schedule_, uint64_t{launch.seed} << 32 | number);
    if (order.in_block(run.favoured)) move_to_front(schedule_, &warps_[(run.favoured - first_thread) / kWarpSize]);
}

bool Block::resume() {
    for (int idle = 0; idle < kRoundsBeforeYielding;) {
        progressed_ = false;
        bool resting = false, waiting = false;
        for (Warp* warp : schedule_) {
            const uint32_t alive = warp->alive;
            const Warp::Status status = warp->run();
            resting |= status == Warp::Status::Resting;
            waiting |= status == Warp::Status::AtBarrier;
            progressed_ |= warp->alive != alive;
            if (run.backup == nullptr) run.trace.warps[size_t{number} * warps_.size() + warp->index] = warp->record;
        }
        if (run.backup == nullptr) run.trace.blocks[number].duration = std::max(order.clock(), 1U);
        if (!resting && !waiting) {
            worker.grid_barrier.block_ended(number);
            return true;
        }
        if (!resting) pass_barrier();
        if (resting) idle += std::exchange(changed_shared_, false) ? 1 : kIdleRound;
        if (progressed_) idle = 0;
    }
    return false;
}

void Block::pass_barrier() {
    if (run.launch.checks) check_barrier();
    uint32_t votes = 0, voters = 0;
    for (Warp& warp : warps_) {
        votes += warp.barrier_votes();
        voters += static_cast<uint32_t>(std::popcount(warp.alive));
    }
    for (Warp& warp : warps_) warp.pass_barrier(votes, voters);
    order.barrier();
    screen.barrier();
    if (run.observer != nullptr) run.observer->passed_barrier(*this);
}

void Block::check_barrier() {
    const Warp& lead = *std::ranges::find_if(warps_, [](const Warp& warp) { return warp.alive != 0; });
    const Path& first = lead.paths().front();
    const uint32_t barrier = first.kernel_position();
    const auto report = [&](FaultDetail detail, ThreadAccess other, uint32_t lanes) {
        worker.report({.kind = FaultKind::BarrierDivergence,
                       .detail = detail,
                       .actor = {lead.thread(first_lane(first.lanes)), lead.line_of(first)},
                       .other = other,
                       .count = static_cast<uint64_t>(std::popcount(lanes))});
    };
    // The optimiser makes several barriers of one in a loop.
    const auto unrolled = [&](const Warp& warp, const Path& path) {
        return !run.program.options.stepping && warp.line_of(path) == lead.line_of(first);
    };
    std::pair waiting(barrier + 1, UINT32_MAX);
    if (std::ranges::any_of(warps_, [](const Warp& warp) { return warp.alive != warp.lanes; }))
        for (const Warp& warp : warps_)
            for_lanes(warp.alive, [&](unsigned lane) { waiting = std::max(waiting, warp.progress.of(lane)); });
    for (const Warp& warp : warps_) {
        for (const Path& path : warp.paths())
            if (!path.same_place(first) && !unrolled(warp, path))
                report(FaultDetail::OtherBarrier, {warp.thread(first_lane(path.lanes)), warp.line_of(path)},
                       path.lanes);
        for (uint32_t ended = warp.lanes & ~warp.alive; ended != 0;) {
            const std::pair got = warp.progress.of(first_lane(ended));
            const uint32_t alike = ended & lanes_where([&](unsigned lane) { return warp.progress.of(lane) == got; });
            if (got > waiting && follows_barrier(run.program, barrier, got.first - 1))
                report(FaultDetail::SkippedBarrier,
                       {warp.thread(first_lane(ended)), run.program.origins[got.first - 1].line}, alike);
            else if (run.program.module
                         ->opencl)  // CUDA does not wait for threads that have returned; OpenCL forbids them
                report(FaultDetail::SkippedBarrier, {warp.thread(first_lane(ended))}, alike);
            ended &= ~alike;
        }
    }
}

}  // namespace wb::cpu

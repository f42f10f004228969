#include "engine/cpu/warp.hpp"

#include <algorithm>

#include "engine/cpu/block.hpp"

namespace wb::cpu {
namespace {

using simd::lanes_set;
using State = Path::State;

// A path rests when its trips round loops have cost this much.
constexpr uint32_t kTripsBeforeResting = 1 << 18;
constexpr uint32_t kPollingTrip = kTripsBeforeResting / 4;

bool runs_before(const Path& a, const Path& b) {
    const Frame *frame_a = a.frame, *frame_b = b.frame;
    uint32_t at_a = a.at, at_b = b.at;
    while (frame_a != frame_b) {
        const bool lift_a = frame_a->depth >= frame_b->depth;
        const Frame*& frame = lift_a ? frame_a : frame_b;
        (lift_a ? at_a : at_b) = frame->call_at;
        frame = frame->caller;
    }
    return at_a < at_b;
}

void copy_params(const Frame& from, const std::vector<Extent>& sources, Frame& to, const std::vector<Extent>& targets,
                 uint32_t lanes) {
    for (size_t i = 0; i < std::min(sources.size(), targets.size()); ++i)
        for_lanes(lanes, [&](size_t lane) {
            std::copy_n(&from.params[lane * from.function->param_bytes + sources[i].offset],
                        std::min(sources[i].bytes, targets[i].bytes),
                        &to.params[lane * to.function->param_bytes + targets[i].offset]);
        });
}

bool is_running(const Function& function, const Frame* frame) {
    while (frame != nullptr && frame->function != &function) frame = frame->caller;
    return frame != nullptr;
}

Frame* clear_areas(Frame* frame) {
    const Function& function = *frame->function;
    if (function.param_bytes != 0) frame->params.assign(size_t{function.param_bytes} * kWarpSize, {});
    if (function.local_bytes != 0) {
        frame->locals.assign(size_t{function.local_bytes} * kWarpSize, {});
        frame->local_written.assign(frame->locals.size(), 0);
    }
    return frame;
}

uint32_t lanes_of_warp(const Shape& shape, uint32_t warp) {
    const uint32_t threads = shape.block_threads() - warp * kWarpSize;
    return threads >= kWarpSize ? kAllLanes : (1U << threads) - 1;
}

}  // namespace

bool Path::same_place(const Path& other) const {
    if (at != other.at || frame->depth != other.frame->depth) return false;
    for (const Frame *a = frame, *b = other.frame; a->caller != nullptr; a = a->caller, b = b->caller)
        if (a->call_at != b->call_at) return false;
    return true;
}

Warp::Warp(Block& owner, uint32_t number)
    : block(owner), index(number), lanes(lanes_of_warp(owner.run.launch.shape, number)), program_(owner.run.program) {
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
        const auto thread = ThreadIndex::nth(index * kWarpSize + lane, block.run.launch.shape.block);
        const std::array<uint32_t, kWarpRows> values = {thread.x, thread.y, thread.z, index};
        for (size_t row = 0; row < kWarpRows; ++row) write_as(&identity_[row].bytes[size_t{lane} * 4], values[row]);
    }
    banks_ = {nullptr, reinterpret_cast<const std::byte*>(program_.constants.data()),
              reinterpret_cast<const std::byte*>(identity_.data()),
              reinterpret_cast<const std::byte*>(block.rows.data())};
}

void Warp::start() {
    first_thread_ = block.first_thread + index * kWarpSize;
    alive = lanes;
    record = {};
    trips_ = 0;
    progress.clear();
    const Function& kernel = program_.functions.front();
    paths_.clear();
    const uint32_t lane = block.run.favoured - first_thread_;
    favoured_ = lane < kWarpSize ? lanes & 1U << lane : 0;
    // The kernel's own frame is never given up, since opening one takes as long as a short kernel does.
    Frame* own = frames_.empty() ? open_frame(kernel, nullptr, 0, lanes) : frames_.front().get();
    if ((kernel.param_bytes | kernel.local_bytes) != 0) clear_areas(own);
    paths_.emplace_back(own, program_.prologue, lanes & ~favoured_);
    if (favoured_ != 0) paths_.emplace_back(own, program_.prologue, favoured_);
    enter({own, 0, lanes});
}

Frame* Warp::open_frame(const Function& function, Frame* caller, uint32_t call_at, uint32_t entering) {
    if (free_frames_.empty()) free_frames_.push_back(frames_.emplace_back(std::make_unique<Frame>()).get());
    Frame* opened = free_frames_.back();
    free_frames_.pop_back();
    opened->function = &function;
    opened->caller = caller;
    opened->call_at = call_at;
    opened->depth = caller != nullptr ? caller->depth + 1 : 0;
    opened->lanes = entering;
    opened->stack_bytes = (caller != nullptr ? caller->stack_bytes : 0) + function.stack_bytes();
    opened->gpu_bytes = (caller != nullptr ? caller->gpu_bytes : 0) +
                        block.run.gpu_frames[static_cast<size_t>(&function - program_.functions.data())];
    if (opened->registers.size() <= function.rows) opened->registers.resize(function.rows + 1);
    return clear_areas(opened);
}

Warp::Status Warp::run() {
    while (true) {
        if (paths_.size() == 1 && paths_[0].lanes != 0 && paths_[0].state == State::Ready) advance(paths_[0]);
        while (Path* path = paths_.empty() ? nullptr : choose()) advance(*path);
        if (paths_.empty()) return Status::Finished;
        if (paths_.size() == 1 && paths_[0].state == State::AtBarrier) return Status::AtBarrier;
        if (finish_collectives(false)) continue;
        bool rested = false;
        for (Path& path : paths_) {
            rested |= path.state == State::Resting;
            if (path.state == State::Resting) path.state = State::Ready;
        }
        if (rested) return Status::Resting;
        if (!finish_collectives(true)) return Status::AtBarrier;
    }
}

// The earliest path that can run, joined by any others at the same place.
Path* Warp::choose() {
    if (paths_.size() == 1 && paths_[0].lanes != 0) return paths_[0].state == State::Ready ? paths_.data() : nullptr;
    std::erase_if(paths_, [](const Path& path) { return path.lanes == 0; });
    Path* best = nullptr;
    for (Path& path : paths_) {
        if (path.state != State::Ready) continue;
        if (path.lanes == favoured_) return &path;
        if (best == nullptr || runs_before(path, *best)) best = &path;
    }
    if (best == nullptr) return nullptr;
    for (Path& path : paths_)
        if (&path != best && path.lanes != favoured_ && path.frame == best->frame && path.at == best->at)
            best->lanes |= std::exchange(path.lanes, 0);
    return best;
}

void Warp::enter(const Path& path) {
    frame = path.frame;
    active = path.lanes;
    banks_[0] = registers_ = reinterpret_cast<std::byte*>(frame->registers.data());
}

// Runs `path` until another might have a better claim. It may add paths, after which `path` is not touched.
void Warp::advance(Path& path) {
    enter(path);
    const Op* code = program_.code.data();
    Observer* observer = block.run.observer;
    const bool alone = paths_.size() == 1;
    do {
        const Op* op = code + path.at;
        if (observer == nullptr) {
            for (; op->run != nullptr; ++op) op->run(*this, *op);
        } else {
            for (;; ++op) {
                observer->executing(*this, *op);
                if (op->run == nullptr) break;
                op->run(*this, *op);
                observer->executed(*this, *op);
            }
        }
        block.worker.steps += static_cast<uint64_t>(op - code) - path.at + 1;
        path.at = static_cast<uint32_t>(op - code);
        switch (op->control) {
            case Control::None:
            case Control::Jump:
                path.at = op->target;
                break;
            case Control::Loop:
                if (!go_round(path, *op)) return;
                break;
            case Control::Branch: {
                const uint32_t taken = active & lanes_set(in<uint32_t>(op->slot[0]));
                path.at = taken != 0 ? op->target : op->other;
                if (taken == 0 || taken == active) break;
                path.lanes = taken;
                paths_.push_back({frame, op->other, active & ~taken});
                return;
            }
            case Control::Call:
                return call(path, *op);
            case Control::Return:
                if (!alone || frame->caller != nullptr) return leave(path, frame->caller == nullptr);
                alive = 0;
                return paths_.clear();
            case Control::Exit:
                return leave(path, true);
            case Control::Barrier:
                path.state = State::AtBarrier;
                return;
            case Control::Collective:
                if (!offer(path, *op)) return;
                break;
        }
    } while (alone);
}

bool Warp::go_round(Path& path, const Op& op) {
    block.worker.check_budget(*this, path);
    if (op.aux != 0 && program_.has_barrier && frame->depth == 0) note_progress(op, 1);
    path.at = op.target;
    trips_ += std::exchange(polled, false) ? kPollingTrip : 1;
    if (trips_ < kTripsBeforeResting) return true;
    trips_ = 0;
    path.state = State::Resting;
    return false;
}

// Lanes that call different functions through one pointer go one function at a time.
void Warp::call(Path& path, const Op& op) {
    block.worker.check_budget(*this, path);
    const uint64_t* pointer = in<uint64_t>(op.slot[0]);
    const unsigned lead = first_lane(active);
    const uint32_t callers = active & lanes_where([&](unsigned lane) { return pointer[lane] == pointer[lead]; });
    const uint64_t callee = pointer[lead] - address::of_function(0);
    const ThreadAccess actor{thread(lead), line_at(op)};
    if (callee == 0 || callee >= program_.functions.size())
        block.worker.stop({.kind = FaultKind::OutOfBounds, .actor = actor});

    const Function& function = program_.functions[callee];
    // The driver makes room for every call that the compiler can foresee, which recursion is not.
    if (const uint32_t room = block.run.launch.stack_bytes; frame->gpu_bytes + block.run.gpu_frames[callee] > room &&
                                                            !program_.options.stepping && is_running(function, frame))
        block.worker.stop({.kind = FaultKind::EndlessLoop,
                           .detail = FaultDetail::StackOverflow,
                           .actor = actor,
                           .size = room,
                           .extent = frame->depth});
    if (frame->depth >= limits::kCallDepth ||
        (frame->depth > 0 && frame->stack_bytes + function.stack_bytes() > limits::kStackBytes))
        block.worker.stop(
            {.kind = FaultKind::EndlessLoop, .detail = FaultDetail::CallDepth, .actor = actor, .extent = frame->depth});
    Frame* opened = open_frame(function, frame, path.at, callers);
    copy_params(*frame, program_.calls[op.aux].arguments, *opened, function.parameters, callers);
    block.worker.steps += kWarpSize + function.local_bytes / 4;  // which were cleared
    path.lanes &= ~callers;
    paths_.push_back({opened, function.entry, callers});
}

void Warp::leave(Path& path, bool exits) {
    const uint32_t leaving = path.lanes;
    Frame* left = path.frame;
    if (exits) {
        alive &= ~leaving;
        path.lanes = 0;
    } else {
        const CallSite& site = program_.calls[program_.code[left->call_at].aux];
        copy_params(*left, left->function->results, *left->caller, site.results, leaving);
        path = {left->caller, left->call_at + 1, leaving};
    }
    for (; left != nullptr && left->caller != nullptr; left = exits ? left->caller : nullptr) {
        left->lanes &= ~leaving;
        if (left->lanes == 0) free_frames_.push_back(left);
    }
}

// The living lanes that the active ones name in their member masks.
uint32_t Warp::members_of(const Op& op) const {
    const uint32_t* masks = in<uint32_t>(op.slot[1]);
    uint32_t members = 0;
    for_lanes(active, [&](unsigned lane) { members |= masks[lane]; });
    return members & alive;
}

bool Warp::offer(Path& path, const Op& op) {
    const uint64_t* values = in<uint64_t>(op.slot[2]);
    if (active == kAllLanes)
        std::copy_n(values, kWarpSize, offered.begin());
    else
        for_lanes(active, [&](unsigned lane) { offered[lane] = values[lane]; });
    const uint32_t* masks = in<uint32_t>(op.slot[1]);
    const uint32_t unnamed = active & lanes_where([&](unsigned lane) { return (masks[lane] & kLaneBit[lane]) == 0; });
    if (unnamed != 0 && block.run.launch.checks) {
        const ThreadAccess actor{thread(first_lane(unnamed)), line_of(path)};
        block.worker.report({.kind = FaultKind::BarrierDivergence,
                             .detail = FaultDetail::WarpBarrier,
                             .actor = actor,
                             .other = actor,
                             .count = static_cast<uint64_t>(std::popcount(unnamed))});
    }
    if (active != alive && (members_of(op) & ~active) != 0) {
        path.state = State::AtCollective;
        return false;
    }
    meeting = active;
    op.finish(*this, op);
    ++path.at;
    return true;
}

// Lanes may meet at different places in the code, as long as they do the same kind of collective there.
// When `forced`, the missing lanes are at a barrier and never will come: that is a fault, and the rest go on.
bool Warp::finish_collectives(bool forced) {
    const auto waits_for = [&](const Path& path, Handler kind) {
        return path.state == State::AtCollective && program_.code[path.at].finish == kind;
    };
    for (const Path& first : paths_) {
        if (first.state != State::AtCollective) continue;
        const Handler kind = program_.code[first.at].finish;
        enter(first);
        uint32_t needed = members_of(program_.code[first.at]) | active;
        meeting = 0;
        for (const Path& path : paths_)
            if (waits_for(path, kind) && (path.lanes & needed) != 0) meeting |= path.lanes;
        needed &= ~meeting;
        if (needed != 0 && !forced) continue;
        if (needed != 0)
            block.worker.report({.kind = FaultKind::BarrierDivergence,
                                 .detail = FaultDetail::WarpBarrier,
                                 .actor = {thread(first_lane(first.lanes)), line_of(first)},
                                 .other = {thread(first_lane(needed))}});
        for (Path& path : paths_) {
            if ((path.lanes & meeting) == 0) continue;
            enter(path);
            kind(*this, program_.code[path.at++]);
            path.state = State::Ready;
        }
        return true;
    }
    return false;
}

uint32_t Warp::barrier_votes() {
    uint32_t votes = 0;
    for (const Path& path : paths_) {
        const Op& op = program_.code[path.at];
        if (static_cast<BarrierKind>(op.aux) == BarrierKind::Plain) continue;
        enter(path);
        const uint32_t* predicate = in<uint32_t>(op.slot[1]);
        for_lanes(active, [&](unsigned lane) { votes += predicate[lane]; });
    }
    return votes;
}

void Warp::pass_barrier(uint32_t votes, uint32_t voters) {
    progress.clear();
    for (Path& path : paths_) {
        const Op& op = program_.code[path.at++];
        path.state = State::Ready;
        const auto kind = static_cast<BarrierKind>(op.aux);
        if (kind == BarrierKind::Plain) continue;
        Lanes<uint32_t> result;
        result.fill(kind == BarrierKind::Count ? votes
                                               : to_bits(kind == BarrierKind::All ? votes == voters : votes != 0));
        enter(path);
        out(op.slot[0], result);
    }
}

// Code from a header has no line of its own, and takes that of the nearest call in the learner's file.
uint32_t Warp::line_of(const Path& path) const {
    uint32_t line = program_.origins[path.at].line;
    for (const Frame* f = path.frame; line == 0 && f->caller != nullptr; f = f->caller)
        line = program_.origins[f->call_at].line;
    return line;
}

uint32_t Warp::line_at(const Op& op) const {
    return line_of({frame, static_cast<uint32_t>(&op - program_.code.data())});
}

}  // namespace wb::cpu

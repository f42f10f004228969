// One warp: its registers, and the paths that its lanes have split into.
//
// Reconvergence. Lanes that are at the same operation of the same call form one path. The path that is earliest in
// the code always runs next, so lanes that ran ahead wait where the branches join, as they do on the hardware.
//
// Progress. Since Volta a lane may wait for another lane of its own warp. A path that goes round a loop while polling
// memory (or very many times) therefore rests, until the other paths and warps have had a turn.
#pragma once

#include <memory>
#include <vector>

#include "engine/cpu/lanes.hpp"

namespace wb::cpu {

class Block;

// One call of a function, shared by the lanes that made it together.
struct Frame {
    const Function* function = nullptr;
    Frame* caller = nullptr;
    uint32_t call_at = 0;
    uint32_t depth = 0;
    uint32_t lanes = 0;        // that have not left it yet
    uint64_t stack_bytes = 0;  // for each lane, with those of its callers
    uint64_t gpu_bytes = 0;    // the same on a GPU
    std::vector<Row> registers;
    Bytes locals, params;                // lane after lane
    std::vector<uint8_t> local_written;  // a flag for each byte of `locals`
};

struct Path {
    enum class State : uint8_t { Ready, Resting, AtBarrier, AtCollective };

    Frame* frame = nullptr;
    uint32_t at = 0;
    uint32_t lanes = 0;
    State state = State::Ready;

    // `at`, or the outermost call that led there.
    uint32_t kernel_position() const {
        uint32_t position = at;
        for (const Frame* f = frame; f->caller != nullptr; f = f->caller) position = f->call_at;
        return position;
    }
    bool same_place(const Path& other) const;
};

// How far each lane has got since a barrier: the highest kernel position, plus 1, at which it used memory or went
// round a loop that may hold a barrier; and how often it went round such loops. What the whole warp does is kept once.
class LaneProgress {
public:
    std::pair<uint32_t, uint32_t> of(unsigned lane) const {
        return {std::max(together_.first, furthest_[lane]), together_.second + trips_[lane]};
    }
    void note(uint32_t position, uint32_t trips, uint32_t lanes) {
        if (lanes == kAllLanes) {
            together_ = {std::max(together_.first, position), together_.second + trips};
            return;
        }
        apart_ = true;
        for (unsigned lane = 0; lane < kWarpSize; ++lane) {
            const uint32_t take = 0U - static_cast<uint32_t>((lanes & kLaneBit[lane]) != 0);
            furthest_[lane] = std::max(furthest_[lane], position & take);
            trips_[lane] += trips & take;
        }
    }
    void clear() {
        together_ = {0, 0};
        if (std::exchange(apart_, false)) furthest_ = trips_ = {};
    }

private:
    std::pair<uint32_t, uint32_t> together_{};
    bool apart_ = false;
    Lanes<uint32_t> furthest_{}, trips_{};
};

class Warp {
public:
    enum class Status : uint8_t { Finished, AtBarrier, Resting };

    Warp(Block& owner, uint32_t number);
    void start();  // after the prologue, which the block then runs
    Status run();

    // For the block, once every warp is at a barrier.
    const std::vector<Path>& paths() const { return paths_; }
    uint32_t barrier_votes();
    void pass_barrier(uint32_t votes, uint32_t voters);

    // For handlers.
    template <class T>
    const Bits<T>* in(Slot slot) const {
        return reinterpret_cast<const Bits<T>*>(banks_[slot >> kBankShift] + offset_of(slot));
    }
    template <class B>
    B* whole_row(Slot slot) {  // of a register, for a handler that knows that all lanes are active
        return reinterpret_cast<B*>(registers_ + offset_of(slot));
    }
    template <class B>
    void out(Slot slot, const Lanes<B>& values) {
        B* to = whole_row<B>(slot);
        const uint32_t mask = active;
        if (mask == kAllLanes) {
            for (unsigned lane = 0; lane < kWarpSize; ++lane) to[lane] = values[lane];
        } else {
            for (unsigned lane = 0; lane < kWarpSize; ++lane) {
                const B take = B{0} - static_cast<B>((mask & kLaneBit[lane]) != 0);
                to[lane] = (values[lane] & take) | (to[lane] & ~take);
            }
        }
    }
    ThreadNumber thread(unsigned lane) const { return first_thread_ + lane; }
    uint32_t line_at(const Op& op) const;
    uint32_t line_of(const Path& path) const;
    void note_progress(const Op& op, uint32_t trips = 0) {
        progress.note(Path{frame, static_cast<uint32_t>(&op - program_.code.data())}.kernel_position() + 1, trips,
                      active);
    }

    Block& block;
    const uint32_t index;
    const uint32_t lanes;  // that have a thread; the last warp of a block may be short
    Frame* frame = nullptr;
    uint32_t active = 0;
    uint32_t alive = 0;
    bool polled = false;
    WarpTrace record;
    Lanes<uint64_t> offered{};  // to the collective in progress
    uint32_t meeting = 0;       // the lanes that take part in it
    Lanes<uint8_t> shuffled_from{};
    LaneProgress progress;

private:
    Path* choose();
    void enter(const Path& path);
    void advance(Path& path);
    bool go_round(Path& path, const Op& op);
    void call(Path& path, const Op& op);
    void leave(Path& path, bool exits);
    bool offer(Path& path, const Op& op);
    uint32_t members_of(const Op& op) const;
    bool finish_collectives(bool forced);
    Frame* open_frame(const Function& function, Frame* caller, uint32_t call_at, uint32_t entering);

    const Program& program_;
    std::array<const std::byte*, 4> banks_{};
    std::byte* registers_ = nullptr;  // the Frame bank
    std::array<Row, kWarpRows> identity_;
    ThreadNumber first_thread_ = 0;
    uint32_t trips_ = 0;
    uint32_t favoured_ = 0;  // the lane that keeps a path to itself and runs first, if any
    std::vector<Path> paths_;
    std::vector<std::unique_ptr<Frame>> frames_;
    std::vector<Frame*> free_frames_;
};

template <class R, class... A>
constexpr size_t arity(R (*)(A...)) {
    return sizeof...(A);
}

// The handler that applies the scalar function F to every lane. F must be safe for any input: idle lanes compute too.
// With `Directly`, a whole warp's results go straight to their register, which is quicker and takes more code.
template <auto F, bool Directly = false>
void lanewise(Warp& warp, const Op& op) {
    [&]<class R, class... A, size_t... I>(R (*)(A...), std::index_sequence<I...>) {
        const std::tuple inputs{warp.in<A>(op.slot[I + 1])...};
        const auto compute = [&](Bits<R>* result) {
            // An input may be the result's own row, but no lane reads another's.
            WARPBOOK_INDEPENDENT
            for (unsigned lane = 0; lane < kWarpSize; ++lane)
                result[lane] = to_bits<R>(F(from_bits<A>(std::get<I>(inputs)[lane])...));
        };
        if (Directly && warp.active == kAllLanes) return compute(warp.whole_row<Bits<R>>(op.slot[0]));
        Lanes<Bits<R>> result;
        compute(result.data());
        warp.out(op.slot[0], result);
    }(F, std::make_index_sequence<arity(F)>{});
}

}  // namespace wb::cpu

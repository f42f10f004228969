#include "analysis/findings.hpp"

#include <fmt/ranges.h>

#include <bit>

#include "analysis/causes.hpp"
#include "analysis/formatting.hpp"
#include "ptx/declared_arrays.hpp"
#include "text/dialect.hpp"
#include "trace/limits.hpp"

namespace wb::analysis {
namespace {

// Whether `symptom` is only another face of the race `cause`.
bool accounts_for(const Fault& cause, const Fault& symptom) {
    // A GPU looks for printf's missing value at a null pointer.
    if (cause.kind == FaultKind::PrintFormat)
        return symptom.kind == FaultKind::OutOfBounds && symptom.actor.line == cause.actor.line &&
               symptom.subject.empty() && symptom.offset == 0;
    // After threads have collided or strayed for a known reason, unwritten cells are no news.
    if (cause.cause && symptom.kind == FaultKind::UninitializedRead && cause.subject == symptom.subject) return true;
    if (cause.kind != FaultKind::Race || cause.subject != symptom.subject) return false;
    const bool actor_reads = cause.actor.access == Access::Read;
    if (!actor_reads && cause.other.access != Access::Read) return false;
    const uint32_t reader = (actor_reads ? cause.actor : cause.other).line,
                   writer = (actor_reads ? cause.other : cause.actor).line;
    // The read came before the write that it should have waited for.
    if (symptom.kind == FaultKind::UninitializedRead) return symptom.actor.line == reader && reader != writer;
    // In x += 1 the writes race with each other as well as with the reads.
    const bool both_write = symptom.actor.access != Access::Read && symptom.other.access != Access::Read;
    return symptom.kind == FaultKind::Race && both_write && reader == writer && symptom.actor.line == writer &&
           symptom.other.line == writer;
}

bool is_race_in_warp(const Fault& fault) {
    return fault.kind == FaultKind::Race && fault.space == Space::Shared && fault.within_warp;
}

// The textbook's last warp of a reduction, whose lines each read a neighbour and write with nothing between. It has a
// race for every pair of its lines.
bool relies_on_lockstep(const Trace& trace, const Fault& fault) {
    const auto alike = [&](const Fault& other) { return is_race_in_warp(other) && other.subject == fault.subject; };
    const auto on_one_line = [&](const Fault& other) {
        return alike(other) && other.actor.line == other.other.line &&
               (other.actor.access == Access::Read) != (other.other.access == Access::Read);
    };
    const auto collides = [&](const Fault& other) {
        return alike(other) && other.actor.access != Access::Read && other.other.access != Access::Read;
    };
    return is_race_in_warp(fault) && !dialect_is_opencl() && std::ranges::none_of(trace.faults, collides) &&
           std::ranges::count_if(trace.faults, on_one_line) >= (trace.shape.block_warps() > 1 ? 1 : 2);
}

// Whether one repair ends both.
bool is_same_mistake(const Trace& trace, const Fault& a, const Fault& b) {
    if (a.cause && a.cause.kind == b.cause.kind && a.cause.line == b.cause.line &&
        a.cause.kind != Cause::Kind::NoGuard && a.cause.kind != Cause::Kind::Neighbour)
        return true;
    if (a.detail == FaultDetail::UnsetVariable && a.detail == b.detail)
        return !a.subject.empty() && a.subject == b.subject;
    return a.subject == b.subject && relies_on_lockstep(trace, a) && relies_on_lockstep(trace, b);
}

class Describer {
public:
    Describer(const Trace& trace, const Fault& fault) : trace_(trace), f_(fault) {
        // Where no cell is declared, the access itself is the best guide.
        cell_size_ = fault.buffer >= 0           ? size_of(trace.buffers[static_cast<size_t>(fault.buffer)].spec.type)
                     : !fault.dimensions.empty() ? fault.element_bytes
                                                 : std::max(fault.size, 1U);
        cell_ = fault.offset >> std::countr_zero(cell_size_);
        finding = {.fault = fault, .line = fault.actor.line};
        if (fault.buffer >= 0) finding.cell = cell_;
        switch (fault.kind) {
            case FaultKind::OutOfBounds:
                out_of_bounds();
                break;
            case FaultKind::Misaligned:
                misaligned();
                break;
            case FaultKind::Race:
                race();
                break;
            case FaultKind::UninitializedRead:
                unwritten();
                break;
            case FaultKind::BarrierDivergence:
                barrier();
                break;
            case FaultKind::EndlessLoop:
                endless_loop();
                break;
            case FaultKind::DivisionByZero:
                say(tr("An integer is divided by zero"), tr("{} divides by zero.", who()) + repeats(),
                    tr("A GPU reports no error, and gives a number that means nothing."));
                break;
            case FaultKind::PrintFormat:
                print_format();
                break;
            case FaultKind::Assert:
                assertion();
                break;
            case FaultKind::Texture:
                texture();
                break;
        }
        if (const CauseText cause = describe(fault.cause); fault.cause) finding.advice = cause.why + " " + cause.repair;
        std::erase(finding.advice, '`');
        if (finding.message.starts_with(who()))
            finding.message.replace(0, who().size(), format_thread(trace_.shape, f_.actor.thread, true));
    }

    Finding finding;

private:
    std::string who() const { return format_thread(trace_.shape, f_.actor.thread); }
    std::string other() const { return format_thread(trace_.shape, f_.other.thread); }
    std::string where() const {
        if (!f_.dimensions.empty())
            return f_.subject +
                   ptx::DeclaredArray{.element_bytes = f_.element_bytes, .dimensions = f_.dimensions}.subscripts(
                       f_.offset);
        return f_.space == Space::Local ? tr("byte {} of its local arrays", f_.offset)
                                        : fmt::format("{}[{}]", f_.subject, cell_);
    }
    static std::string does(Access access) {
        return access == Access::Read ? tr("reads") : access == Access::Write ? tr("writes") : tr("atomically updates");
    }
    std::string repeats() const { return f_.count == 1 ? "" : tr(" This happens {} times.", format_count(f_.count)); }
    std::string threads() const { return f_.count == 1 ? "" : tr(" {} threads do so.", format_count(f_.count)); }
    void say(std::string title, std::string message, std::string advice) {
        finding.title = std::move(title);
        finding.message = std::move(message);
        finding.advice = std::move(advice);
    }

    void out_of_bounds() {
        const bool reads = f_.actor.access == Access::Read;
        if (f_.detail == FaultDetail::LeavesRow) return leaves_row();
        if (f_.size == 0)
            return say(tr("Call through a bad pointer"), tr("{} calls an address where there is no function.", who()),
                       tr("An object with virtual functions must be constructed in device code."));
        if (f_.subject.empty() && f_.space != Space::Local)
            return say(
                reads ? tr("Read through a bad pointer") : tr("Write through a bad pointer"),
                tr("{} {} an address that belongs to no buffer or variable.", who(), does(f_.actor.access)) + repeats(),
                tr("The pointer may be null or never set. A GPU ends the launch with an illegal memory access."));
        const bool early = f_.offset < 0;
        if (!early && static_cast<uint64_t>(f_.offset) + f_.size <= f_.extent)
            return say(tr("Write to constant memory"), tr("{} writes {}.", who(), where()) + repeats(),
                       tr("Kernels can only read constant memory."));
        const std::string size =
            f_.space == Space::Local ? tr(", which take {} bytes.", format_count(f_.extent))
            : f_.dimensions.size() > 1
                ? tr(", but {} has {} cells.", f_.subject, fmt::format("{}", fmt::join(f_.dimensions, " × ")))
                : tr_count(f_.extent / cell_size_, ", but {1} has {0} cell.", ", but {1} has {0} cells.", f_.subject);
        std::string advice = reads
                                 ? tr("A GPU often reports no error and returns the data that is at that address.")
                                 : tr("A GPU often reports no error and overwrites the data that is at that address.");
        if (constexpr int64_t kWrap = int64_t{1} << 32; cell_ < kWrap && cell_ > kWrap - kWrap / 256)
            advice += tr(" The index is an unsigned number, in which {} becomes {}.", cell_ - kWrap, cell_);
        if (f_.space == Space::Shared && f_.extent == 0)
            advice += tr(" An extern __shared__ array gets its size from the launch's third number.");
        say(reads ? (early ? tr("Read before the start") : tr("Read past the end"))
                  : (early ? tr("Write before the start") : tr("Write past the end")),
            tr("{} {} {}", who(), does(f_.actor.access), where()) + size + repeats(), advice);
    }

    void leaves_row() {
        say(tr("An index leaves its row"),
            tr("{} {} column {} of {}, whose rows have {} columns.", who(), does(f_.actor.access),
               f_.offset / static_cast<int64_t>(f_.size), f_.subject.empty() ? tr("an array") : f_.subject,
               format_count(f_.extent / f_.size)) +
                repeats(),
            tr("The access goes to another row of the array, so a GPU reports no error. Keep the column index inside "
               "the row, or make the rows longer."));
    }

    void print_format() {
        if (f_.detail == FaultDetail::TooManyArguments)
            return say(tr("printf has too many arguments"), tr("{} passes more than 32 values to printf.", who()),
                       tr("On a GPU, printf takes at most 32. Split it into two calls."));
        if (f_.subject.find_first_of("zjtLh*") == std::string::npos)
            return say(tr("printf lacks a value for {}", f_.subject),
                       tr("{} uses {} in printf, but passes no value that a GPU can print for it.", who(), f_.subject),
                       tr("Pass a value for each % in the format. To print the sign itself, write %%."));
        say(tr("printf on a GPU does not know {}", f_.subject),
            tr("{} prints with {}, so this value and those after it come out wrong.", who(), f_.subject),
            f_.subject.find('*') != std::string::npos
                ? tr("Write the width and the precision into the format as numbers, as in %.2f.")
                : tr("Use %llu for a size_t, and cast the value to unsigned long long. %d, %u, %lld, %f and %s work "
                     "too."));
    }

    void misaligned() {
        if (f_.detail == FaultDetail::Underaligned)
            return say(tr("An array is not aligned for this access"),
                       tr("{} {} {} bytes of {} at once, but its declaration aligns it to only {}.", who(),
                          does(f_.actor.access), f_.size, f_.subject, f_.extent),
                       tr("Depending on the array's address, a GPU may end the launch with a misaligned address error. "
                          "Declare the array with {}.",
                          dialect_is_opencl() ? fmt::format("__attribute__((aligned({})))", f_.size)
                                              : fmt::format("__align__({})", f_.size)));
        say(tr("Misaligned access"),
            tr("{} {} {} bytes at byte {} of {}.", who(), does(f_.actor.access), f_.size, f_.offset,
               f_.subject.empty() ? tr("its local arrays") : f_.subject) +
                repeats(),
            tr("The address must be a multiple of {}. A GPU ends the launch with a misaligned address error.",
               f_.size));
    }

    std::string both_accesses() const {
        const std::string elsewhere =
            f_.other.line == f_.actor.line || f_.other.line == 0 ? "" : tr(" on line {}", f_.other.line);
        return tr("{} {} {}. {} {} the same cell{}.", who(), does(f_.actor.access), where(),
                  format_thread(trace_.shape, f_.other.thread, true), does(f_.other.access), elsewhere);
    }

    void race() {
        const Shape& shape = trace_.shape;
        const bool both_write = f_.actor.access != Access::Read && f_.other.access != Access::Read;
        std::string advice =
            both_write ? tr("CUDA does not say which write comes last, so either value may stay.")
                       : tr("CUDA does not say which comes first, so the read may get the old value or the new one.");
        // No barrier helps where the threads go on to write the same cell, as in x += 1.
        const bool updates_collide = std::ranges::any_of(trace_.faults, [&](const Fault& other) {
            return other.kind == FaultKind::Race && accounts_for(f_, other);
        });
        if (relies_on_lockstep(trace_, f_))
            return say(tr("The code assumes that a warp runs in step"), both_accesses(),
                       tr("CUDA does not promise that a warp runs in step, and volatile does not change that. In each "
                          "step, read into "
                          "a variable, call __syncwarp(), write, and call __syncwarp() again. Or add with "
                          "__shfl_down_sync."));
        // Where threads only overwrite each other, an atomic would hide the race and leave the result as wrong.
        if (updates_collide)
            advice += tr(" Give each thread a cell of its own, or use an atomic.");
        else if (both_write && f_.other.line == f_.actor.line)
            advice += tr(" Only one thread may write each cell.");
        else if (shape.block_of(f_.actor.thread) != shape.block_of(f_.other.thread))
            advice += f_.other.line == f_.actor.line
                          ? tr(" A barrier works only inside one block, so write the results to a second array.")
                          : tr(" A barrier works only inside one block, so do the later step in a second launch.");
        else if (f_.other.line == f_.actor.line)
            advice +=
                tr(" Read into a variable, and write after a __syncthreads(). In a loop, the next read needs a "
                   "__syncthreads() before it too.");
        else
            advice += tr(" Put a __syncthreads() between them.");
        say(both_write ? tr("Two threads write one cell") : tr("A read races with a write"),
            both_accesses() + repeats(), advice);
    }

    void unwritten() {
        if (f_.detail == FaultDetail::UnsetVariable)
            return say(tr("A variable is used before it is set"),
                       f_.subject.empty() ? tr("{} uses a variable before giving it a value.", who())
                                          : tr("{} uses {} before giving it a value.", who(), f_.subject),
                       tr("A local variable does not start at zero. Give it a value where it is declared."));
        if (f_.detail == FaultDetail::AbsentLane)
            return say(
                tr("A shuffle reads from a lane that takes no part"),
                tr("{} goes on to use a value from lane {}, which has returned, is not in the mask or does not exist.",
                   who(), f_.offset),
                tr("That value is undefined. Let all 32 lanes take part, with a neutral value in the spare ones, or "
                   "use the result only where the other lane is one that takes part."));
        say(tr("Read of unwritten memory"), tr("{} reads {}, which nothing has written.", who(), where()) + repeats(),
            f_.space == Space::Global
                ? tr("Memory from cudaMalloc starts with unknown values. Fill the buffer or copy data into it first.")
                : tr("Shared and local memory start with unknown values, not zeros. Write the cell before you read "
                     "it."));
    }

    void barrier() {
        if (f_.detail == FaultDetail::GridBarrier)
            return say(
                tr("A block skips a grid-wide barrier"),
                tr("{} waits at this grid.sync(), but the block of {} has ended without reaching it.", who(), other()),
                tr("On a GPU the launch never ends. Every block must call grid.sync() equally often, so do not "
                   "return before it, or put it in a branch that only some blocks take."));
        const std::string advice =
            tr("Every thread of a block must reach the same __syncthreads(), or the GPU may hang or give wrong "
               "results. Move it out of the branch.");
        if (f_.detail == FaultDetail::OtherBarrier)
            say(tr("Threads wait at different barriers"),
                tr("{} waits here, while {} waits on line {}.", who(), other(), f_.other.line), advice);
        else if (f_.detail == FaultDetail::SkippedBarrier && dialect_is_opencl() && f_.other.line == 0)
            say(tr("Some threads skip a barrier"),
                tr("{} waits here, while {} has already returned.", who(), other()) + threads(), advice);
        else if (f_.detail == FaultDetail::SkippedBarrier)
            say(tr("Some threads skip a barrier"),
                tr("{} waits at this barrier, but {} skips it and continues.", who(), other()) + threads(), advice);
        else if (f_.other.thread == f_.actor.thread)
            say(tr("A lane is missing from its own mask"),
                tr("{} calls a _sync function, but its own lane is not in the mask.", who()),
                tr("The mask of a _sync function must name exactly the lanes that call it. Get it with __ballot_sync "
                   "before the branch."));
        else
            say(tr("A lane in the mask never arrives"),
                tr("{} waits here for {}, which is waiting somewhere else.", who(), other()),
                tr("The mask of a _sync function must name exactly the lanes that call it. Get it with __ballot_sync "
                   "before the branch."));
    }

    void endless_loop() {
        if (f_.detail == FaultDetail::StackOverflow)
            say(tr("Recursion overflows the stack"),
                tr("{} fills its stack of {} bytes, at a depth of {}.", who(), format_count(f_.size),
                   format_count(f_.extent + 1)),
                tr("Check the case that ends the recursion. If it has to go this deep, write it as a loop, or raise "
                   "the limit "
                   "with cudaDeviceSetLimit(cudaLimitStackSize, bytes)."));
        else if (f_.detail == FaultDetail::CallDepth)
            say(tr("Recursion goes too deep"),
                tr("{} is inside {} nested calls, so the launch was stopped.", who(), format_count(f_.extent)),
                tr("Check the case that ends the recursion. If the recursion must be this deep, Warpbook cannot run "
                   "it."));
        else if (f_.detail == FaultDetail::AbsentBlocks)
            say(tr("Blocks wait while others cannot start"),
                tr("{} keeps waiting in this loop. The GPU holds {} of the {} blocks at once, and the rest start only "
                   "when "
                   "these end.",
                   who(), format_count(f_.extent), format_count(trace_.shape.blocks())),
                tr("Blocks can wait for each other only if all of them fit at once. Launch fewer, or end the kernel "
                   "here and "
                   "go on in a second launch."));
        else
            say(tr("A loop does not end"),
                tr("{} was still in this loop when Warpbook reached its limit of steps, so the launch was stopped.",
                   who()),
                tr("Check that its condition can become false. If the loop is only very long, this is Warpbook's "
                   "limit: try a smaller size."));
    }

    void texture() {
        if (f_.detail == FaultDetail::NoTexture)
            say(tr("A texture object is not valid"),
                tr("{} reads a texture object that was never created, or has been destroyed.", who()) + repeats(),
                tr("Check what cudaCreateTextureObject returns, and destroy the object only after the last launch that "
                   "reads it."));
        else if (f_.detail == FaultDetail::NeedsFetch || f_.detail == FaultDetail::NeedsArray)
            say(tr("A texture is read with the wrong function"),
                (f_.detail == FaultDetail::NeedsFetch
                     ? tr("{} calls tex1D or tex2D on a texture of linear memory.", who())
                     : tr("{} calls tex1Dfetch on a texture of a CUDA array or of pitched memory.", who())) +
                    repeats(),
                tr("A GPU reports no error and gives 0. Use tex1Dfetch with cudaResourceTypeLinear, and tex1D or tex2D "
                   "with the other kinds of resource."));
        else
            say(tr("A texture is read as the wrong type"),
                (f_.detail == FaultDetail::TexelsAreFloats
                     ? tr("{} reads integers from a texture that gives floats.", who())
                     : tr("{} reads floats from a texture that gives integers.", who())) +
                    repeats(),
                tr("A GPU hands over the bits without converting them. A texture of integers gives floats only with "
                   "cudaReadModeNormalizedFloat."));
    }

    void assertion() {
        if (f_.detail == FaultDetail::NotCooperative)
            return say(tr("grid.sync() needs a cooperative launch"),
                       tr("{} synchronises the whole grid, but the launch is not cooperative.", who()),
                       tr("A GPU ends the launch with an unspecified launch failure. Start the kernel with "
                          "cudaLaunchCooperativeKernel in the place of <<<>>>."));
        say(f_.detail == FaultDetail::Trap ? tr("The kernel traps") : tr("An assertion fails"),
            (f_.detail == FaultDetail::Trap ? tr("{} reaches a trap.", who())
                                            : tr("{} finds that {} is false.", who(), f_.subject)) +
                threads(),
            tr("A GPU ends the launch, and every later CUDA call in the program fails."));
    }

    const Trace& trace_;
    const Fault& f_;
    uint32_t cell_size_;
    int64_t cell_;
};

}  // namespace

std::string_view kind_name(FaultKind kind) {
    static constexpr std::array<std::string_view, 10> kNames = {
        "out-of-bounds",    "misaligned",    "race",   "uninitialized-read", "barrier-divergence", "runaway", "assert",
        "division-by-zero", "printf-format", "texture"};
    return kNames[static_cast<size_t>(kind)];
}

Finding describe(const Trace& trace, const Fault& fault) { return Describer(trace, fault).finding; }

std::vector<Finding> findings_of(const Trace& trace) {
    std::vector<Finding> findings;
    for (const Fault& fault : trace.faults)
        if (std::ranges::none_of(trace.faults, [&](const Fault& other) { return accounts_for(other, fault); }) &&
            std::ranges::none_of(findings,
                                 [&](const Finding& known) { return is_same_mistake(trace, known.fault, fault); }))
            findings.push_back(describe(trace, fault));
    return findings;
}

}  // namespace wb::analysis

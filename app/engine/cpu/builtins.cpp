#include "engine/cpu/builtins.hpp"

#include <fmt/format.h>
#include <fmt/printf.h>

#include <charconv>
#include <cstdio>

#include "engine/cpu/block.hpp"
#include "engine/cpu/memory.hpp"
#include "text/encoding.hpp"

namespace wb::cpu {
namespace {

std::byte* param_of(Warp& warp, size_t lane, const Extent& extent) {
    return &warp.frame->params[lane * warp.frame->function->param_bytes + extent.offset];
}

uint64_t pointer_argument(Warp& warp, const Op& op, unsigned lane, size_t index) {
    const std::vector<Extent>& arguments = warp.block.run.program.calls[op.aux].arguments;
    const bool present = index < arguments.size() && arguments[index].bytes == sizeof(uint64_t);
    return present ? read_as<uint64_t>(param_of(warp, lane, arguments[index])) : 0;
}

std::string_view string_at(Warp& warp, unsigned lane, uint64_t address) {
    const std::span<std::byte> bytes = memory_from(warp, lane, address);
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return text.substr(0, text.find('\0'));
}

// One lane's printf. Its arguments lie one after another, each aligned to its size.
class Printer {
public:
    Printer(Warp& warp, unsigned lane, uint64_t arguments)
        : warp_(warp), lane_(lane), arguments_(memory_from(warp, lane, arguments)) {}

    std::string format(std::string_view rest) {
        std::string text;
        for (size_t at = 0; (at = rest.find('%')) != std::string_view::npos;) {
            const size_t end = rest.find_first_not_of("-+ #0123456789.*hlzjtLv", at + 1);
            if (end == std::string_view::npos) break;
            text += rest.substr(0, at);
            const std::string_view written = rest.substr(at, end - at);
            text += written.find('v') == std::string_view::npos ? convert(written, rest[end])
                                                                : convert_vector(written, rest[end]);
            rest.remove_prefix(end + 1);
        }
        return text += rest;
    }
    uint32_t used = 0;

private:
    template <class T>
    T next() {
        ++used;
        at_ = (at_ + sizeof(T) - 1) / sizeof(T) * sizeof(T) + sizeof(T);
        return at_ <= arguments_.size() ? read_as<T>(&arguments_[at_ - sizeof(T)]) : T{};
    }

    // OpenCL's %v4hlf. Nothing in a vector is promoted, and three components take the room of four.
    std::string convert_vector(std::string_view written, char conversion) try {
        const size_t v = written.find('v'), letters = std::min(written.find_first_of("hl", v), written.size());
        const std::string_view length = written.substr(letters);
        const size_t size = length == "hh" ? 1 : length == "h" ? 2 : length == "l" ? 8 : 4;
        size_t count = 2;
        std::from_chars(written.data() + v + 1, written.data() + letters, count);
        count = std::clamp<size_t>(count, 2, 16);
        const size_t room = std::bit_ceil(count) * size, start = (at_ + room - 1) / room * room;
        const std::string spec = std::string(written.substr(0, std::min<size_t>(v, 8))) + conversion;
        const bool real = std::string_view("fFeEgGaA").find(conversion) != std::string_view::npos;
        const bool is_signed = conversion == 'd' || conversion == 'i';
        const auto type = real ? (size == 8 ? Scalar::Double : Scalar::Float)
                               : static_cast<Scalar>(2 * std::countr_zero(size) + (is_signed ? 0 : 1));
        std::string text;
        at_ = start;
        for (size_t i = 0; i < count; ++i)
            text +=
                (i == 0 ? "" : ",") + visit_scalar(type, [&]<class T>(T) { return fmt::sprintf(spec, +next<T>()); });
        at_ = start + room;
        return text;
    } catch (const fmt::format_error&) {
        return std::string(written) + conversion;
    }

    // A GPU hands its arguments to the host's C library, and so does this. Only flags and short numbers reach it.
    std::string convert(std::string_view written, char conversion) {
        constexpr size_t kWidestField = 4;  // digits
        std::string spec;
        const auto append = [&](std::string_view part) {
            for (const char c : part)
                if (c < '0' || c > '9' || spec.size() - spec.find_last_not_of("0123456789") <= kWidestField) spec += c;
        };
        bool wide = false;
        for (const char c : written) {
            if (c == '*')
                append(std::to_string(std::clamp(next<int32_t>(), spec.ends_with('.') ? 0 : -9999, 9999)));
            else if (std::string_view("lzjtL").find(c) != std::string_view::npos)
                wide = true;
            else
                append({&c, 1});
        }
        const auto is = [&](std::string_view letters) { return letters.find(conversion) != std::string_view::npos; };
        if (is("%")) return "%";
        if (is("diuoxX") && wide) return printed(spec + "ll" + conversion, next<long long>());
        if (is("diuoxXc")) return printed(spec + conversion, next<int>());
        if (is("fFeEgGaA")) return printed(spec + conversion, next<double>());
        if (!is("sp")) return std::string(written) + conversion;
        const auto pointer = next<uint64_t>();
        if (pointer == 0) return printed(spec + 's', is("s") ? "(null)" : "(nil)");
        const std::string text =
            is("p") ? fmt::format("{:#x}", pointer) : std::string(string_at(warp_, lane_, pointer));
        return printed(spec + 's', text.c_str());
    }

    static std::string printed(const std::string& spec, auto value) {
        std::string text(static_cast<size_t>(std::max(std::snprintf(nullptr, 0, spec.c_str(), value), 0)), '\0');
        std::snprintf(text.data(), text.size() + 1, spec.c_str(), value);
        return text;
    }

    Warp& warp_;
    unsigned lane_;
    std::span<std::byte> arguments_;
    size_t at_ = 0;
};

}  // namespace

void call_printf(Warp& warp, const Op& op) {
    constexpr uint64_t kStepsForALine = 64;
    for_lanes(warp.active, [&](unsigned lane) {
        Printer printer(warp, lane, pointer_argument(warp, op, lane, 1));
        const std::string text = printer.format(string_at(warp, lane, pointer_argument(warp, op, lane, 0)));
        warp.block.worker.print(text);
        warp.block.worker.steps += kStepsForALine + text.size();
        // Unlike the host's, the device's printf returns the number of arguments.
        for (const Extent& result : warp.block.run.program.calls[op.aux].results)
            if (result.bytes == sizeof printer.used) write_as(param_of(warp, lane, result), printer.used);
    });
    if (warp.block.run.program.has_barrier) warp.note_progress(op);
}

void call_assert_fail(Warp& warp, const Op& op) {
    const unsigned lane = first_lane(warp.active);
    warp.block.worker.report(
        {.kind = FaultKind::Assert,
         .actor = {warp.thread(lane), warp.line_at(op)},
         .subject = as_utf8(std::string(string_at(warp, lane, pointer_argument(warp, op, lane, 0)))),
         .count = static_cast<uint64_t>(std::popcount(warp.active))});
}

void call_malloc(Warp& warp, const Op& op) {
    constexpr uint64_t kStepsForACall = 16;
    Attempt& run = warp.block.run;
    if (run.plan.parallel) run.try_again_in_order();
    const uint32_t index = run.program.heap_region;
    for_lanes(warp.active, [&](unsigned lane) {
        const uint64_t bytes = pointer_argument(warp, op, lane, 0);
        const uint64_t pointer = warp.block.worker.heap.allocate(run.regions[index], run.plan.regions[index], bytes);
        warp.block.worker.steps += kStepsForACall + (pointer != 0 ? bytes / kRowBytes : 0);
        for (const Extent& result : run.program.calls[op.aux].results)
            if (result.bytes == sizeof pointer) write_as(param_of(warp, lane, result), pointer);
    });
}

// Freeing what is not allocated counts as a write to freed memory, which is what it does to a GPU's heap.
void call_free(Warp& warp, const Op& op) {
    for_lanes(warp.active, [&](unsigned lane) {
        const uint64_t pointer = pointer_argument(warp, op, lane, 0);
        if (pointer == 0 || warp.block.worker.heap.release(pointer)) return;
        warp.block.worker.report({.kind = FaultKind::OutOfBounds,
                                  .actor = {warp.thread(lane), warp.line_at(op), Access::Write},
                                  .subject = Heap::kFreedName,
                                  .size = 1});
    });
}

}  // namespace wb::cpu

#include "engine/cpu/printing.hpp"

#include <fmt/format.h>
#include <fmt/printf.h>

#include <charconv>
#include <cstdio>

#include "engine/cpu/block.hpp"
#include "engine/cpu/memory.hpp"
#include "text/encoding.hpp"

namespace wb::cpu {
namespace {

constexpr std::string_view kRealLetters = "fFeEgGaA";

// They lie one after another, each aligned to its size.
struct Arguments {
    Warp& warp;
    unsigned lane;
    std::span<std::byte> bytes;
    size_t at = 0;
    uint32_t taken = 0;

    template <class T>
    T next() {
        ++taken;
        at = (at + sizeof(T) - 1) / sizeof(T) * sizeof(T) + sizeof(T);
        return at <= bytes.size() ? read_as<T>(&bytes[at - sizeof(T)]) : T{};
    }
};

std::string printed(const std::string& spec, auto value) {
    std::string text(static_cast<size_t>(std::max(std::snprintf(nullptr, 0, spec.c_str(), value), 0)), '\0');
    std::snprintf(text.data(), text.size() + 1, spec.c_str(), value);
    return text;
}

// A GPU hands its arguments to the host's C library, and so does this. Only flags and short numbers reach it.
std::string convert(auto& arguments, std::string_view written, char conversion) {
    constexpr size_t kWidestField = 4;  // digits
    std::string spec;
    const auto append = [&](std::string_view part) {
        for (const char c : part)
            if (c < '0' || c > '9' || spec.size() - spec.find_last_not_of("0123456789") <= kWidestField) spec += c;
    };
    bool wide = false;
    for (const char c : written) {
        if (c == '*')
            append(
                std::to_string(std::clamp(arguments.template next<int32_t>(), spec.ends_with('.') ? 0 : -9999, 9999)));
        else if (std::string_view("lzjtL").find(c) != std::string_view::npos)
            wide = true;
        else
            append({&c, 1});
    }
    const auto is = [&](std::string_view letters) { return letters.find(conversion) != std::string_view::npos; };
    if (is("%")) return "%";
    if (is("diuoxX") && wide) return printed(spec + "ll" + conversion, arguments.template next<long long>());
    if (is("diuoxXc")) return printed(spec + conversion, arguments.template next<int>());
    if (is(kRealLetters)) return printed(spec + conversion, arguments.template next<double>());
    if (!is("sp")) return std::string(written) + conversion;
    const auto pointer = arguments.template next<uint64_t>();
    if (pointer == 0) return printed(spec + 's', is("s") ? "(null)" : "(nil)");
    const std::string text =
        is("p") ? fmt::format("{:#x}", pointer) : std::string(string_at(arguments.warp, arguments.lane, pointer));
    return printed(spec + 's', text.c_str());
}

// OpenCL's %v4hlf. Nothing in a vector is promoted, and three components take the room of four.
std::string convert_vector(Arguments& arguments, std::string_view written, char conversion) try {
    const size_t v = written.find('v'), letters = std::min(written.find_first_of("hl", v), written.size());
    const std::string_view length = written.substr(letters);
    const size_t size = length == "hh" ? 1 : length == "h" ? 2 : length == "l" ? 8 : 4;
    size_t count = 2;
    std::from_chars(written.data() + v + 1, written.data() + letters, count);
    count = std::clamp<size_t>(count, 2, 16);
    const size_t room = std::bit_ceil(count) * size, start = (arguments.at + room - 1) / room * room;
    const std::string spec = std::string(written.substr(0, std::min<size_t>(v, 8))) + conversion;
    const bool real = kRealLetters.find(conversion) != std::string_view::npos;
    const bool is_signed = conversion == 'd' || conversion == 'i';
    const auto type = real ? (size == 8 ? Scalar::Double : Scalar::Float)
                           : static_cast<Scalar>(2 * std::countr_zero(size) + (is_signed ? 0 : 1));
    std::string text;
    arguments.at = start;
    for (size_t i = 0; i < count; ++i)
        text += (i == 0 ? "" : ",") +
                visit_scalar(type, [&]<class T>(T) { return fmt::sprintf(spec, +arguments.next<T>()); });
    arguments.at = start + room;
    return text;
} catch (const fmt::format_error&) {
    return std::string(written) + conversion;
}

// The first conversion in a format, up to but without its letter; empty if there is none.
std::string_view next_conversion(std::string_view format) {
    const size_t at = format.find('%');
    const size_t end = at == std::string_view::npos ? at : format.find_first_not_of("-+ #0123456789.*hlzjtLv", at + 1);
    return end == std::string_view::npos ? std::string_view() : format.substr(at, end - at);
}

// As the C library would, with OpenCL's vectors if the arguments lie in memory.
template <class Source>
std::string formatted(std::string_view rest, Source& arguments) {
    std::string text;
    for (std::string_view written; !(written = next_conversion(rest)).empty();) {
        const size_t at = rest.find('%');
        text += rest.substr(0, at);
        rest.remove_prefix(at + written.size());
        if (written.find('v') == std::string_view::npos)
            text += convert(arguments, written, rest[0]);
        else if constexpr (std::is_same_v<Source, Arguments>)
            text += convert_vector(arguments, written, rest[0]);
        rest.remove_prefix(1);
    }
    return text += rest;
}

// What the driver passes to the host's printf for one conversion. Whatever else that asks for is left over in the
// processor's registers, and is 0 here.
struct Passed {
    Warp& warp;
    unsigned lane;
    std::vector<uint64_t> integers;
    double real = 0;
    size_t at = 0;

    template <class T>
    T next() {
        if constexpr (std::is_floating_point_v<T>)
            return std::exchange(real, 0);
        else
            return static_cast<T>(at < integers.size() ? integers[at++] : 0);
    }
};

// A conversion as CUDA reads it: flags, a width or *, a precision in digits, h, l or ll, and a letter.
struct DeviceConversion {
    DeviceConversion(std::string_view written, char conversion) : letter(conversion) {
        const auto skip = [&](std::string_view characters) {
            written.remove_prefix(std::min(written.find_first_not_of(characters), written.size()));
        };
        written.remove_prefix(1);
        skip("-+ #0");
        has_star = written.starts_with('*');
        if (has_star)
            written.remove_prefix(1);
        else
            skip("0123456789");
        if (written.starts_with('.')) {
            written.remove_prefix(1);
            skip("0123456789");
        }
        length = written;
    }

    bool is_one_of(std::string_view letters) const { return letters.find(letter) != std::string_view::npos; }
    bool is_known() const {
        return (length.empty() || length == "h" || length == "l" || length == "ll") &&
               (is_one_of("diuoxXcsp") || is_one_of(kRealLetters));
    }

    char letter;
    bool has_star = false;
    std::string_view length;
};

// The GPU takes an argument for each conversion that it knows. The driver then cuts the format after each of those and
// has the host print the piece, with that argument alone. So an unknown conversion takes the argument of the next known
// one, and after the last it is printed as it stands.
class DevicePrinter {
public:
    DevicePrinter(const Op& op, const Arguments& arguments) : op_(op), arguments_(arguments) {}

    Printed print(uint64_t address) {
        if (address == 0) return {.arguments = UINT32_MAX};
        if (!is_readable(address)) return {};
        const std::string_view format = string_at(arguments_.warp, arguments_.lane, address);
        std::string text;
        size_t start = 0;  // of the piece
        for (size_t at = 0;;) {
            const std::string_view written = next_conversion(format.substr(at));
            if (written.empty()) break;
            const size_t begin = format.find('%', at);
            at = begin + written.size() + 1;
            const DeviceConversion conversion(written, format[at - 1]);
            const std::string_view whole = format.substr(begin, at - begin);
            if (whole == "%%") {
                text += format.substr(start, begin + 1 - start);
                start = at;
            } else if (!conversion.is_known()) {
                // "50% yield" and "50%!" come out as they were meant.
                if (std::isalpha(static_cast<unsigned char>(conversion.letter)) != 0 && whole[1] != ' ')
                    report_format(whole);
            } else {
                std::optional<Passed> passed = take(conversion, whole);
                if (!passed) return {};
                // The host takes %llf for a long double, which was never passed.
                if (conversion.length == "ll" && conversion.is_one_of(kRealLetters)) {
                    report_format(whole);
                    passed->real = -NAN;
                }
                text += formatted(format.substr(start, at - start), *passed);
                start = at;
            }
        }
        return {text += format.substr(start), std::min(arguments_.taken, kMostArguments)};
    }

private:
    static constexpr uint32_t kMostArguments = 32;

    // Nothing if the GPU would fault.
    std::optional<Passed> take(const DeviceConversion& conversion, std::string_view whole) {
        Passed passed{arguments_.warp, arguments_.lane};
        // A call without arguments passes a null pointer, and "100% done" has the conversion "% d".
        if (arguments_.bytes.empty()) {
            report_format(whole);
            report_unreadable(0);
            return std::nullopt;
        }
        if (conversion.has_star) passed.integers.push_back(arguments_.next<uint32_t>());
        const bool wide =
            conversion.is_one_of("sp") || (conversion.length.starts_with('l') && conversion.letter != 'c');
        if (conversion.is_one_of(kRealLetters))
            passed.real = arguments_.next<double>();
        else
            passed.integers.push_back(wide ? arguments_.next<uint64_t>() : arguments_.next<uint32_t>());
        if (arguments_.taken > kMostArguments) {
            if (!std::exchange(overflowed_, true)) report_format(whole, FaultDetail::TooManyArguments);
            return Passed{arguments_.warp, arguments_.lane};
        }
        if (conversion.letter == 's' && passed.integers.back() != 0 && !is_readable(passed.integers.back()))
            return std::nullopt;
        return passed;
    }

    bool is_readable(uint64_t address) const {
        const bool readable = !memory_from(arguments_.warp, arguments_.lane, address).empty();
        if (!readable) report_unreadable(address);
        return readable;
    }

    ThreadAccess actor() const { return {arguments_.warp.thread(arguments_.lane), arguments_.warp.line_at(op_)}; }

    void report_unreadable(uint64_t address) const {
        arguments_.warp.block.worker.report(
            {.kind = FaultKind::OutOfBounds, .actor = actor(), .offset = static_cast<int64_t>(address), .size = 1});
    }

    void report_format(std::string_view conversion, FaultDetail detail = FaultDetail::None) const {
        const Block& block = arguments_.warp.block;
        if (!block.run.launch.checks) return;
        block.worker.report({.kind = FaultKind::PrintFormat,
                             .detail = detail,
                             .actor = actor(),
                             .subject = as_utf8(std::string(conversion))});
    }

    const Op& op_;
    Arguments arguments_;
    bool overflowed_ = false;
};

}  // namespace

std::string_view string_at(Warp& warp, unsigned lane, uint64_t address) {
    const std::span<std::byte> bytes = memory_from(warp, lane, address);
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return text.substr(0, text.find('\0'));
}

Printed print(Warp& warp, const Op& op, unsigned lane, uint64_t format, uint64_t arguments) {
    Arguments list{warp, lane, memory_from(warp, lane, arguments)};
    if (!warp.block.run.program.module->opencl) return DevicePrinter(op, list).print(format);
    std::string text = formatted(string_at(warp, lane, format), list);
    return {std::move(text), list.taken};
}

}  // namespace wb::cpu

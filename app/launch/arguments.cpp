#include "launch/arguments.hpp"

#include <absl/strings/charconv.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <charconv>
#include <cmath>
#include <optional>

#include "engine/cpu/decode/rounding.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::launch {
namespace {

template <class T, class... Base>
std::optional<T> parse_whole(std::string_view text, Base... base) {
    T value{};
    const char *begin = std::to_address(text.begin()), *end = begin + text.size();
    const auto is_whole = [&](auto read) { return read.ec == std::errc{} && read.ptr == end; };
    // The browser's C++ library reads only integers.
    if constexpr (std::is_floating_point_v<T>)
        return is_whole(absl::from_chars(begin, end, value)) ? std::optional(value) : std::nullopt;
    else
        return is_whole(std::from_chars(begin, end, value, base...)) ? std::optional(value) : std::nullopt;
}

template <class T>
Bytes bytes_of(T value) {
    Bytes bytes(sizeof value);
    write_as(bytes.data(), value);
    return bytes;
}

template <class T>
T parse_real(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
    std::optional<T> value = parse_whole<T>(digits);
    if (!value && digits.ends_with('f')) value = parse_whole<T>(digits.substr(0, digits.size() - 1));
    if (!value) throw InputError(tr("'{}' is not a number that fits. Write decimals with a point, as in 2.5.", text));
    return *value;
}

// As in C, a value may be given signed or unsigned: -1 and 4294967295 are the same 32 bits.
template <class T>
T parse_integer(std::string_view text) {
    if (text == "true" || text == "false") return text == "true" ? 1 : 0;
    const bool negative = text.starts_with('-');
    const std::string_view digits = text.substr(negative || text.starts_with('+') ? 1 : 0);
    const auto magnitude =
        digits.starts_with("0x") ? parse_whole<uint64_t>(digits.substr(2), 16) : parse_whole<uint64_t>(digits);
    constexpr uint64_t kMax = std::numeric_limits<std::make_unsigned_t<T>>::max();
    if (!magnitude || *magnitude > (negative ? kMax / 2 + 1 : kMax))
        throw InputError(tr("'{}' is not a whole number that fits in {} bits.", text, 8 * sizeof(T)));
    return static_cast<T>(negative ? 0 - *magnitude : *magnitude);
}

Bytes parse_number(std::string_view text, Scalar type) {
    return visit_scalar(type, [&]<class T>(T) {
        if constexpr (std::is_floating_point_v<T>)
            return bytes_of(parse_real<T>(trimmed(text)));
        else
            return bytes_of(parse_integer<T>(trimmed(text)));
    });
}

BufferSpec with_random_fill(BufferSpec spec, const std::string& fill) {
    static const RE2 form(
        fmt::format(R"(random\s*\(\s*({0})\s*,\s*({0})\s*(?:,\s*(\d{{1,9}})\s*)?\))", R"(-?\d{1,12}(?:\.\d{1,12})?)"));
    std::string low, high, seed;
    if (!RE2::FullMatch(fill, form, &low, &high, &seed) || parse_real<double>(low) > parse_real<double>(high))
        throw InputError(tr("Write random(LOW, HIGH) or random(LOW, HIGH, SEED) with numbers, not '{}'.", fill));
    for (const std::string& end : {low, high}) parse_number(end, spec.type);
    spec.low = parse_real<double>(low);
    spec.high = parse_real<double>(high);
    spec.fill = fill.find('.') == std::string::npos ? Fill::Random : Fill::Fractions;
    spec.constant = parse_whole<uint64_t>(seed).value_or(0);
    return spec;
}

BufferSpec parse_buffer(std::string_view text, const std::string& name) {
    static const RE2 form(R"((\w+)\s*\[([^\]]*)\]\s*(?:=\s*(.+))?)");
    std::string type, extent, fill;
    if (!RE2::FullMatch(text, form, &type, &extent, &fill))
        throw InputError(
            tr("{} is a pointer, so it needs a buffer such as int[64] or float[8x8]=iota, not '{}'.", name, text));
    const auto known = std::ranges::find(kScalarNames, type);
    if (known == kScalarNames.end())
        throw InputError(tr("'{}' is not one of the types {}.", type, fmt::format("{}", fmt::join(kScalarNames, " "))));
    if (extent.find(',') != std::string::npos)
        throw InputError(tr("Write a buffer's size without commas, as in int[1024] or int[32x32]."));
    BufferSpec spec{name, static_cast<Scalar>(known - kScalarNames.begin()), parse_extent(extent)};
    if (spec.cells() == 0) throw InputError(tr("The buffer {} needs at least one cell.", name));
    if (fill.starts_with("random")) return with_random_fill(spec, fill);
    spec.fill = fill.empty() ? Fill::None : fill == "iota" ? Fill::Iota : Fill::Constant;
    if (spec.fill == Fill::Constant)
        std::memcpy(&spec.constant, parse_number(fill, spec.type).data(), size_of(spec.type));
    return spec;
}

// Each field is typed as a C literal is, and aligned to its size. Fields that are left out are zero.
Bytes parse_struct(std::string_view text, const signature::Parameter& parameter) {
    if (parameter.type == "__half") return bytes_of(cpu::double_to_half(parse_real<double>(text)));
    if (!text.starts_with('{') || !text.ends_with('}'))
        throw InputError(tr("{} is a struct, so it needs its fields in braces, as in {{1, 2.5f}}.", parameter.name));
    Bytes bytes;
    for (std::string_view field : split(text.substr(1, text.size() - 2), ',')) {
        field = trimmed(field);
        if (field.empty()) continue;
        Scalar type = field.find('.') == std::string_view::npos ? Scalar::Int
                      : field.ends_with('f')                    ? Scalar::Float
                                                                : Scalar::Double;
        if (field.ends_with('L')) type = Scalar::Long;
        if (parameter.cells_each > 1) type = parameter.scalar;
        const Bytes value = parse_number(field.substr(0, field.find('L')), type);
        bytes.resize((bytes.size() + value.size() - 1) / value.size() * value.size());
        bytes.insert(bytes.end(), value.begin(), value.end());
    }
    if (bytes.size() > parameter.bytes)
        throw InputError(
            tr("{} has {} bytes, and these fields take {}.", parameter.name, parameter.bytes, bytes.size()));
    bytes.resize(parameter.bytes);
    return bytes;
}

// OpenCL gives a __local parameter only a size.
Bytes parse_local_size(std::string_view text, const std::string& name) {
    const std::optional<uint32_t> bytes = parse_whole<uint32_t>(text);
    if (bytes == 0U || (!bytes && !text.ends_with(']')))
        throw InputError(tr("{} is __local, so it needs only a size, such as float[64] or a number of bytes, not '{}'.",
                            name, text));
    if (bytes) return bytes_of<uint64_t>(*bytes);
    const BufferSpec spec = parse_buffer(text, name);
    return bytes_of(std::min<uint64_t>(spec.cells(), UINT32_MAX) * size_of(spec.type));
}

uint64_t infer_integer(const std::string& name, Dim3 extent) {
    const auto named = [&](const char* pattern) {
        return RE2::FullMatch(name, RE2(std::string("(?i)") + pattern, RE2::Latin1));
    };
    if (named("w|k|nx|ld[abc]?|.*(width|cols|columns|pitch)")) return extent.x;
    if (named("h|ny|.*(height|rows)") || (named("m") && extent.y > 1)) return extent.y;
    if (named("d|nz|.*depth")) return extent.z;
    if (named("n|dim") && extent.rank() == 2 && extent.x == extent.y) return extent.x;
    if (named("n|m|num.*|.*(size|count|len|length|total|elements|cells)")) return extent.count();
    return named(".*(offset|start|first)") ? 0 : 1;
}

}  // namespace

Dim3 parse_extent(std::string_view text) {
    // Every way in which Warpbook itself prints a size is taken.
    static const RE2 bracketed(R"(^\s*(?:dim3)?\s*(?:\((.*)\)|\{(.*)\})\s*$)");
    std::string list(text);
    RE2::Replace(&list, bracketed, R"(\1\2)");
    RE2::GlobalReplace(&list, "×|X", "x");
    const std::vector<std::string_view> parts = split(list, list.find('x') != std::string::npos ? 'x' : ',');
    Dim3 extent;
    for (size_t axis = 0; axis < parts.size(); ++axis) {
        const std::string_view digits = trimmed(parts[axis]);
        const std::optional<uint32_t> size = parse_whole<uint32_t>(digits);
        if (!size || axis > 2)
            throw InputError(tr("'{}' is not one to three whole numbers from 0 to {}.", text, UINT32_MAX));
        if (digits.size() > 1 && digits.starts_with('0'))
            throw InputError(tr("In '{}' a comma separates dimensions. Write thousands without one.", text));
        extent[static_cast<int>(axis)] = *size;
    }
    return extent;
}

Argument parse_argument(std::string_view text, const signature::Parameter& parameter) {
    text = trimmed(text);
    if (parameter.form == signature::Parameter::Form::Struct) return parse_struct(text, parameter);
    if (parameter.form == signature::Parameter::Form::Local) return parse_local_size(text, parameter.name);
    if (parameter.form == signature::Parameter::Form::Pointer)
        return text == "0" ? Argument(Bytes(parameter.bytes)) : parse_buffer(text, parameter.name);
    if (text.find('[') != std::string_view::npos)
        throw InputError(tr("{} is not a pointer, so it needs a number, not '{}'.", parameter.name, text));
    return parse_number(text, parameter.scalar);
}

std::vector<Argument> parse_arguments(const std::vector<std::string>& texts, const signature::Kernel& kernel) {
    if (texts.size() != kernel.parameters.size()) {
        std::vector<std::string_view> names(kernel.parameters.size());
        std::ranges::transform(kernel.parameters, names.begin(),
                               [](const signature::Parameter& p) -> std::string_view { return p.name; });
        throw InputError(tr_count(names.size(), "{1}({2}) takes {0} argument, and the launch gives {3}.",
                                  "{1}({2}) takes {0} arguments, and the launch gives {3}.", kernel.name,
                                  fmt::format("{}", fmt::join(names, ", ")), texts.size()));
    }
    std::vector<Argument> arguments;
    arguments.reserve(texts.size());
    for (size_t i = 0; i < texts.size(); ++i) arguments.push_back(parse_argument(texts[i], kernel.parameters[i]));
    return arguments;
}

std::string infer_argument(const signature::Parameter& p, Dim3 extent) {
    const bool is_struct = p.form == signature::Parameter::Form::Struct;
    if (is_struct ? p.use.addressed : std::ranges::count(p.type, '*') > 1)
        throw Unsupported(
            tr("{} holds pointers, and Warpbook can only make buffers for pointers that are parameters themselves.",
               p.name));
    if (is_struct)
        return p.type == "__half" ? "2"
               : p.type == "dim3" ? fmt::format("{{{}, {}, {}}}", extent.x, extent.y, extent.z)
                                  : "{}";
    if (p.form == signature::Parameter::Form::Number) {
        if (p.scalar >= Scalar::Float) return "2";
        return std::to_string(p.bytes < 4 ? 1 : std::min<uint64_t>(infer_integer(p.name, extent), INT32_MAX));
    }
    std::string size = std::to_string(std::min<uint64_t>(uint64_t{extent.x} * p.cells_each, UINT32_MAX));
    for (int axis = 1; axis < extent.rank(); ++axis) size += "x" + std::to_string(extent[axis]);
    return fmt::format("{}[{}]{}", name_of(p.scalar), size, p.use.atomic ? "=0" : p.use.read ? "=iota" : "");
}

Bytes parse_contents(std::string_view text, const signature::Variable& variable) {
    const uint64_t room = uint64_t{variable.cells} * size_of(variable.scalar);
    if (variable.cells > limits::kCells)
        throw Unsupported(
            tr("{} has more than {} cells, which is too many to fill.", variable.name, format_count(limits::kCells)));
    text = trimmed(text);
    Bytes bytes;
    const auto require_room = [&](uint64_t cells, Scalar type) {
        if (cells > room / size_of(type))
            throw InputError(
                tr("'{}' does not fit in {}, which has {} bytes.", text, variable.name, format_count(room)));
    };
    if (text.starts_with('{') && text.ends_with('}')) {
        std::string list(text);
        std::erase_if(list, [](char c) { return c == '{' || c == '}'; });
        for (const std::string_view item : split(list, ','))
            if (!trimmed(item).empty())
                std::ranges::copy(parse_number(item, variable.scalar), std::back_inserter(bytes));
        require_room(bytes.size(), Scalar::Char);
    } else {
        const BufferSpec spec =
            parse_buffer(text.find('[') != std::string_view::npos
                             ? std::string(text)
                             : fmt::format("{}[{}]={}", name_of(variable.scalar), variable.cells, text),
                         variable.name);
        require_room(spec.cells(), spec.type);
        bytes.resize(spec.bytes());
        fill_cells(spec, bytes, 0, spec.cells());
    }
    bytes.resize(room);
    return bytes;
}

std::string infer_contents(const signature::Variable& variable, Dim3 extent) {
    if (!variable.is_input) return {};
    if (variable.is_array) return fmt::format("{}[{}]=iota", name_of(variable.scalar), variable.cells);
    return infer_argument({.name = variable.name, .bytes = size_of(variable.scalar), .scalar = variable.scalar},
                          extent);
}

}  // namespace wb::launch

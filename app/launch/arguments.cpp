#include "launch/arguments.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <cmath>
#include <optional>

#include "engine/cpu/decode/rounding.hpp"
#include "launch/data/given_cells.hpp"
#include "launch/data/numbers.hpp"
#include "launch/data/roles.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::launch {
namespace {

BufferSpec with_random_fill(BufferSpec spec, const std::string& fill) {
    static const RE2 form(
        fmt::format(R"(random\s*\(\s*({0})\s*,\s*({0})\s*(?:,\s*(\d{{1,9}})\s*)?\))", R"(-?\d{1,12}(?:\.\d{1,12})?)"));
    std::string low, high, seed;
    if (!RE2::FullMatch(fill, form, &low, &high, &seed) || parse_double(low) > parse_double(high))
        throw InputError(tr("Write random(LOW, HIGH) or random(LOW, HIGH, SEED) with numbers, not '{}'.", fill));
    for (const std::string& end : {low, high}) parse_number(end, spec.type);
    spec.low = parse_double(low);
    spec.high = parse_double(high);
    spec.fill = fill.find('.') == std::string::npos ? Fill::Random : Fill::Fractions;
    spec.constant = parse_whole<uint64_t>(seed).value_or(0);
    return spec;
}

bool is_vector_type(const std::string& type) { return type.back() >= '2' && type.back() <= '4'; }

// The cells after a list are zero, as in C. A file must fill its buffer, since another size is most likely a slip.
BufferSpec with_given_cells(BufferSpec spec, const BufferText& text, const DataFiles& files) {
    GivenCells given = given_cells(text, spec.type, files);
    const uint64_t cells = given.extent.count();
    if (text.size.empty() || (spec.extent.rank() == 1 && spec.extent.count() == cells)) spec.extent = given.extent;
    if (spec.extent.count() == 0) throw InputError(tr("The buffer {} needs at least one cell.", spec.name));
    if (text.has_list() ? cells > spec.extent.count() : cells != spec.extent.count())
        throw InputError(
            tr("The data has {0} numbers, and the size of {1} is {2}. Leave the size empty, and the data "
               "gives it.",
               format_count(cells), spec.name, format_count(spec.extent.count())));
    if (spec.extent.count() > limits::kCells)
        throw InputError(
            tr("Warpbook traces at most {} cells, in all buffers together.", format_count(limits::kCells)));
    given.bytes.resize(spec.bytes());
    spec.fill = Fill::Given;
    spec.contents = std::make_shared<const Bytes>(std::move(given.bytes));
    return spec;
}

BufferSpec parse_buffer(const BufferText& text, const std::string& name, const ArgumentScope& scope) {
    if (text.type.empty() || (text.size.empty() && !text.has_data()))
        throw InputError(tr("{} is a pointer, so it needs a buffer such as int[64] or float[8x8]=iota, not '{}'.", name,
                            text.text()));
    const bool is_vector = is_vector_type(text.type);
    const auto known = std::ranges::find(kScalarNames, text.type.substr(0, text.type.size() - (is_vector ? 1 : 0)));
    if (known == kScalarNames.end())
        throw InputError(
            tr("'{}' is not one of the types {}.", text.type, fmt::format("{}", fmt::join(kScalarNames, " "))));
    BufferSpec spec{name, static_cast<Scalar>(known - kScalarNames.begin())};
    if (!text.size.empty()) spec.extent = evaluate_size(text.size, scope.names);
    const uint64_t cells_each = is_vector ? static_cast<uint64_t>(text.type.back() - '0') : 1;
    spec.extent.x = static_cast<uint32_t>(std::min<uint64_t>(spec.extent.x * cells_each, UINT32_MAX));
    if (spec.extent.count() == 0) throw InputError(tr("The buffer {} needs at least one cell.", name));
    if (text.has_data()) return with_given_cells(spec, text, scope.files);
    if (text.fill.starts_with("random")) return with_random_fill(spec, text.fill);
    spec.fill = text.fill.empty() ? Fill::None : text.fill == "iota" ? Fill::Iota : Fill::Constant;
    if (spec.fill == Fill::Constant)
        std::memcpy(&spec.constant, parse_number(text.fill, spec.type).data(), size_of(spec.type));
    return spec;
}

// Each field is typed as a C literal is, and aligned to its size. Fields that are left out are zero.
Bytes parse_struct(std::string_view text, const signature::Parameter& parameter) {
    if (parameter.type == "__half") return bytes_of(cpu::double_to_half(parse_double(text)));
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
Bytes parse_local_size(std::string_view text, const std::string& name, const ArgumentScope& scope) {
    const std::optional<uint32_t> bytes = parse_whole<uint32_t>(text);
    if (bytes == 0U || (!bytes && !text.ends_with(']')))
        throw InputError(tr("{} is __local, so it needs only a size, such as float[64] or a number of bytes, not '{}'.",
                            name, text));
    if (bytes) return bytes_of<uint64_t>(*bytes);
    const BufferSpec spec = parse_buffer(BufferText::of(text), name, scope);
    return bytes_of(std::min<uint64_t>(spec.extent.count(), UINT32_MAX) * size_of(spec.type));
}

uint64_t infer_integer(const std::string& name, Dim3 extent) {
    switch (role_of(name)) {
        case Role::Width:
            return extent.x;
        case Role::Height:
            return extent.y;
        case Role::Depth:
            return extent.z;
        case Role::Rows:
            return extent.y > 1 ? extent.y : extent.count();
        case Role::Side:
        case Role::SideOrCount:
            if (extent.rank() == 2 && extent.x == extent.y) return extent.x;
            return role_of(name) == Role::Side ? 1 : extent.count();
        case Role::Count:
            return extent.count();
        case Role::MaskWidth:
            return 3;
        case Role::Offset:
            return 0;
        default:
            return 1;
    }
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

std::string size_text(Dim3 extent, uint32_t cells_each) {
    std::string size = std::to_string(std::min<uint64_t>(uint64_t{extent.x} * cells_each, UINT32_MAX));
    for (int axis = 1; axis < extent.rank(); ++axis) size += "x" + std::to_string(extent[axis]);
    return size;
}

ArgumentScope scope_of(const LaunchConfig& config, const signature::Kernel& kernel,
                       const std::vector<std::string>& texts) {
    ArgumentScope scope{{config.shape, config.source.text}, config.extent, config.files};
    for (size_t i = 0; i < std::min(texts.size(), kernel.parameters.size()); ++i) {
        const signature::Parameter& parameter = kernel.parameters[i];
        if (parameter.form != signature::Parameter::Form::Number || parameter.scalar >= Scalar::Float) continue;
        const Bytes bytes = std::get<Bytes>(parse_argument(texts[i], parameter));
        scope.names.numbers[parameter.name] =
            visit_scalar(parameter.scalar, [&]<class T>(T) { return static_cast<int64_t>(read_as<T>(bytes.data())); });
    }
    return scope;
}

Argument parse_argument(std::string_view text, const signature::Parameter& parameter, const ArgumentScope& scope) {
    text = trimmed(text);
    if (parameter.form == signature::Parameter::Form::Struct) return parse_struct(text, parameter);
    if (parameter.form == signature::Parameter::Form::Local) return parse_local_size(text, parameter.name, scope);
    if (parameter.form == signature::Parameter::Form::Pointer) {
        if (text == "0") return Bytes(parameter.bytes);
        BufferText buffer = BufferText::of(text);
        if (buffer.type.empty() && buffer.has_data()) buffer.type = name_of(parameter.scalar);
        if (!buffer.type.empty() && buffer.size.empty() && !buffer.has_data())
            buffer.size = size_text(scope.extent, is_vector_type(buffer.type) ? 1 : parameter.cells_each);
        return parse_buffer(buffer, parameter.name, scope);
    }
    if (text.find('[') != std::string_view::npos)
        throw InputError(tr("{} is not a pointer, so it needs a number, not '{}'.", parameter.name, text));
    return parse_number(text, parameter.scalar);
}

void require_count(size_t given, const signature::Kernel& kernel) {
    if (given == kernel.parameters.size()) return;
    throw InputError(tr_count(kernel.parameters.size(), "{1}({2}) takes {0} argument, and the launch gives {3}.",
                              "{1}({2}) takes {0} arguments, and the launch gives {3}.", kernel.name,
                              fmt::format("{}", fmt::join(kernel.parameter_names(), ", ")), given));
}

std::vector<Argument> parse_arguments(const std::vector<std::string>& texts, const signature::Kernel& kernel,
                                      const ArgumentScope& scope) {
    require_count(texts.size(), kernel);
    std::vector<Argument> arguments;
    arguments.reserve(texts.size());
    for (size_t i = 0; i < texts.size(); ++i)
        arguments.push_back(parse_argument(texts[i], kernel.parameters[i], scope));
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
    return fmt::format("{}[{}]{}", name_of(p.scalar), size_text(extent, p.cells_each),
                       p.use.atomic ? "=0"
                       : p.use.read ? "=iota"
                                    : "");
}

Bytes parse_contents(std::string_view text, const signature::Variable& variable, const ArgumentScope& scope) {
    const uint64_t room = uint64_t{variable.cells} * size_of(variable.scalar);
    if (variable.cells > limits::kCells)
        throw Unsupported(
            tr("{} has more than {} cells, which is too many to fill.", variable.name, format_count(limits::kCells)));
    BufferText buffer = BufferText::of(text);
    if (buffer.fill == "{}") buffer.fill = "0";
    if (buffer.type.empty()) buffer.type = name_of(variable.scalar);
    if (buffer.size.empty() && !buffer.has_data()) buffer.size = std::to_string(variable.cells);
    const BufferSpec spec = parse_buffer(buffer, variable.name, scope);
    if (spec.extent.count() > room / size_of(spec.type))
        throw InputError(
            tr("'{}' does not fit in {}, which has {} bytes.", trimmed(text), variable.name, format_count(room)));
    Bytes bytes(static_cast<size_t>(room));
    fill_cells(spec, bytes, 0, spec.cells());
    return bytes;
}

std::string infer_contents(const signature::Variable& variable, Dim3 extent) {
    if (!variable.is_input) return {};
    if (variable.is_array) return fmt::format("{}[{}]=iota", name_of(variable.scalar), variable.cells);
    return infer_argument({.name = variable.name, .bytes = size_of(variable.scalar), .scalar = variable.scalar},
                          extent);
}

}  // namespace wb::launch

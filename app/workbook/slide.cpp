#include "workbook/slide.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "text/text.hpp"

namespace wb::workbook {
namespace {

using platform::DataTable;
using platform::toml_text;

constexpr std::array<std::string_view, 6> kDepthNames = {"grid", "timeline", "counters", "occupancy", "ptx", "race"};
constexpr std::array<std::string_view, 4> kPinKeys = {"", "pin_cell", "pin_thread", "pin_block"};

void read_extent(const DataTable& table, std::string_view key, int64_t least, Dim3& extent) {
    if (!table.has(key)) return;
    std::vector<int64_t> sizes = table.numbers(key);
    if (sizes.empty() || sizes.size() > 3 || std::ranges::min(sizes) < least || std::ranges::max(sizes) > UINT32_MAX)
        table.fail(key, tr("must list one to three sizes, each from {} to {}", least, UINT32_MAX));
    sizes.resize(3, 1);
    for (int axis = 0; axis < 3; ++axis) extent[axis] = static_cast<uint32_t>(sizes[static_cast<size_t>(axis)]);
}

uint32_t whole(const DataTable& table, std::string_view key, uint32_t fallback = 0) {
    return static_cast<uint32_t>(table.number_within(key, 0, UINT32_MAX, fallback));
}

void read_flag(const DataTable& table, std::string_view key, bool& flag) {
    if (table.has(key)) flag = table.flag(key);
}

void read_setup(const DataTable& table, Setup& setup) {
    setup.kernel = table.text_or("entry", setup.kernel);
    read_extent(table, "grid", 0, setup.shape.grid);
    read_extent(table, "block", 0, setup.shape.block);
    read_extent(table, "buffer", 1, setup.extent);
    for (const auto& [name, text] : table.text_map("arguments")) setup.arguments[name] = text;
    if (table.has("shared")) setup.shared_bytes = whole(table, "shared");
    setup.seed = whole(table, "seed", setup.seed);
}

void read_view(const DataTable& table, View& view) {
    if (table.has("colour")) view.colour = static_cast<ColourBy>(table.choice("colour", kColourNames));
    if (table.has("memory")) view.memory = {table.text("memory")};
    if (table.has("in_block")) view.memory.block = whole(table, "in_block");
    read_flag(table, "reads", view.memory.reads);
    read_flag(table, "flat", view.flat);
    read_flag(table, "hidden", view.hidden);
    if (table.has("show")) view.depth = static_cast<Depth>(table.choice("show", kDepthNames));
    view.step = whole(table, "step");
    view.pinned = {};
    for (size_t kind = 1; kind < kPinKeys.size(); ++kind)
        if (table.has(kPinKeys[kind])) view.pinned = {static_cast<Focus::Kind>(kind), table.number(kPinKeys[kind])};
}

}  // namespace

Slide read_slide(const DataTable& table, Slide base, std::vector<std::string_view> own_keys) {
    own_keys.insert(own_keys.end(), {"label",  "point", "entry",  "grid",     "block",      "buffer",   "arguments",
                                     "shared", "seed",  "colour", "memory",   "in_block",   "reads",    "flat",
                                     "hidden", "show",  "step",   "pin_cell", "pin_thread", "pin_block"});
    table.allow_only(own_keys);
    base.label = table.text_or("label");
    base.point = table.text_or("point");
    read_setup(table, base.setup);
    read_view(table, base.view);
    return base;
}

std::string slide_keys(const Slide& slide) {
    std::string text;
    const auto put = [&](bool wanted, std::string_view key, const auto& value) {
        if (wanted) text += fmt::format("{} = {}\n", key, value);
    };
    const auto put_text = [&](std::string_view key, std::string_view value) {
        put(!value.empty(), key, toml_text(std::string(value)));
    };
    const Setup& setup = slide.setup;
    put_text("label", slide.label);
    put_text("point", slide.point);
    put_text("entry", setup.kernel);
    for (const auto& [key, extent] :
         {std::pair("grid", setup.shape.grid), {"block", setup.shape.block}, {"buffer", setup.extent}}) {
        const std::array sizes = {extent.x, extent.y, extent.z};
        put(true, key, std::span(sizes).first(static_cast<size_t>(extent.rank())));
    }
    for (const auto& [name, value] : setup.arguments) put(true, "arguments." + toml_text(name), toml_text(value));
    put(setup.shared_bytes.has_value(), "shared", setup.shared_bytes.value_or(0));
    put(setup.seed != 0, "seed", setup.seed);

    const View& view = slide.view;
    put_text("colour", kColourNames[static_cast<size_t>(view.colour)]);
    put_text("memory", view.memory.name);
    put(view.memory.block.has_value(), "in_block", view.memory.block.value_or(0));
    put(view.memory.reads, "reads", true);
    put(view.flat, "flat", true);
    put(view.hidden, "hidden", true);
    put_text("show", view.depth == Depth::None ? "" : kDepthNames[static_cast<size_t>(view.depth)]);
    put(view.step != 0, "step", view.step);
    put(static_cast<bool>(view.pinned), kPinKeys[static_cast<size_t>(view.pinned.kind)], view.pinned.number);
    return text;
}

}  // namespace wb::workbook

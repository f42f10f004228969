#include "ui/explore/toolbar.hpp"

#include <algorithm>

#include "picture/colouring.hpp"
#include "text/text.hpp"
#include "ui/kit/keys.hpp"

namespace wb::ui {
namespace {

using workbook::ColourBy;

size_t colourings(const Bench& bench) {
    const auto& device = bench.book.results.device();
    return device && device->usable() ? workbook::kColourNames.size() : static_cast<size_t>(ColourBy::Multiprocessor);
}

void draw_colour_pills(Bench& bench) {
    row_label(tr("Colour by"));
    for (size_t i = 0; i < colourings(bench); ++i) {
        const auto by = static_cast<ColourBy>(i);
        const bool counts_reads = by == ColourBy::Writes && bench.viewer.memory().reads;
        if (next_pill(counts_reads ? tr("Reads") : picture::name_of(by), by == bench.viewer.colour(),
                      counts_reads ? tr("How many times each cell was read.") : picture::help_for(by)))
            bench.viewer.colour_by(by);
    }
    if (bench.viewer.sheet()->buffer.spec.extent.rank() == 1) return;
    const std::string flat = tr("Flat layout");
    // Where the row is full, it goes beside the picture's caption.
    const ImVec2 below = ImGui::GetCursorScreenPos();
    beside_if_room(pill_width(flat));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room() - pill_width(flat));
    if (pill(
            flat, bench.viewer.flat,
            tr("Memory has only one dimension. This also shows the buffer as it really lies, with each row outlined.")))
        bench.viewer.flat ^= true;
    ImGui::SetCursorScreenPos(below);
}

// A buffer that the kernel only reads opens on its reads.
void choose(Bench& bench, size_t index) {
    replay::Memory memory = bench.viewer.memories()[index];
    const auto& coverage = bench.book.results.last_good()->traced.coverage;
    memory.reads = index < coverage.size() && !coverage[index].touched();
    if (memory.block) memory.block = bench.viewer.memory().block.value_or(0);
    bench.viewer.show(memory);
    bench.viewer.pinned = {};
}

void show_reads(workbook::Viewer& viewer, bool reads) {
    viewer.show({viewer.memory().name, viewer.memory().block, reads});
}

}  // namespace

void Toolbar::take_keys(Bench& bench) {
    workbook::Viewer& viewer = bench.viewer;
    if (pressed(ImGuiKey_C))
        viewer.colour_by(static_cast<ColourBy>((static_cast<size_t>(viewer.colour()) + 1) % colourings(bench)));
    if (pressed(ImGuiKey_L)) viewer.flat ^= true;
    if (pressed(ImGuiKey_R)) show_reads(viewer, !viewer.memory().reads);
    const std::vector<replay::Memory>& all = viewer.memories();
    if (pressed(ImGuiKey_M) && !all.empty())
        choose(bench, static_cast<size_t>(std::ranges::find(all, viewer.memory().name, &replay::Memory::name) -
                                          all.begin() + 1) %
                          all.size());
}

void Toolbar::draw_memories(Bench& bench) {
    workbook::Viewer& viewer = bench.viewer;
    const Trace& trace = bench.book.results.last_good()->traced.trace;
    const replay::Memory shown = viewer.memory();
    const bool reads_any = std::ranges::count(trace.traffic, Access::Read, &LineTraffic::access) != 0;
    if (viewer.memories().size() < 2 && !reads_any && !shown.reads) return;
    row_label(tr("Memory"));
    ImGui::PushID("memories");
    for (size_t i = 0; i < viewer.memories().size(); ++i) {
        const replay::Memory& memory = viewer.memories()[i];
        if (next_pill(memory.block ? tr("{} · shared", memory.name) : memory.name, memory.name == shown.name,
                      memory.block ? tr("Shared memory: each block has a copy of its own.")
                                   : tr("A buffer in global memory, which all blocks see.")))
            choose(bench, i);
    }
    ImGui::PopID();
    if (shown.block && trace.shape.blocks() > 1) {
        beside_if_room(em(8.5));
        row_label(tr("of block"));
        ImGui::SameLine();
        if (const auto change =
                block_.draw(tr("Shown block"), *shown.block, em(4.6), theme().grid, false, {0, pill_height()}))
            viewer.show({shown.name,
                         static_cast<uint32_t>(std::clamp<int64_t>(change->value, 0, trace.shape.blocks() - 1)),
                         shown.reads});
    }
    const std::string written = tr("Written"), read = tr("Read");
    const float width = pill_width(written) + pill_width(read) + ImGui::GetStyle().ItemSpacing.x;
    beside_if_room(width);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room() - width);
    if (pill(written, !shown.reads, tr("Show who wrote each cell (R)"))) show_reads(viewer, false);
    ImGui::SameLine();
    if (pill(read, shown.reads, tr("Show who read each cell (R)"))) show_reads(viewer, true);
}

void Toolbar::draw(Bench& bench) {
    if (bench.viewer.hidden && bench.in_lesson) return;
    draw_memories(bench);
    draw_colour_pills(bench);
}

}  // namespace wb::ui

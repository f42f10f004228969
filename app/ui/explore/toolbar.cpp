#include "ui/explore/toolbar.hpp"

#include <algorithm>

#include "picture/colouring.hpp"
#include "text/text.hpp"
#include "ui/kit/keys.hpp"

namespace wb::ui {
namespace {

using view::ColourBy;

size_t colourings(const ExploreContext& state) {
    const auto& device = state.book.pipeline.device();
    return device && device->usable() ? view::kColourNames.size() : static_cast<size_t>(ColourBy::Multiprocessor);
}

void draw_colour_pills(ExploreContext& state) {
    row_label(tr("Colour by"));
    for (size_t i = 0; i < colourings(state); ++i) {
        const auto by = static_cast<ColourBy>(i);
        const bool counts_reads = by == ColourBy::Writes && state.viewer.memory().reads;
        if (next_pill(counts_reads ? tr("Reads") : picture::name_of(by), by == state.viewer.colour(),
                      counts_reads ? tr("How many times each cell was read.") : picture::help_for(by)))
            state.viewer.colour_by(by);
    }
    if (state.viewer.memory_view()->buffer.spec.extent.rank() == 1) return;
    const std::string flat = tr("Flat layout");
    // Where the row is full, it goes beside the picture's caption.
    const ImVec2 below = ImGui::GetCursorScreenPos();
    beside_if_room(pill_width(flat));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + available_width() - pill_width(flat));
    if (pill(
            flat, state.viewer.flat,
            tr("Memory has only one dimension. This also shows the buffer as it really lies, with each row outlined.")))
        state.viewer.flat ^= true;
    ImGui::SetCursorScreenPos(below);
}

// A buffer that the kernel only reads opens on its reads.
void choose(ExploreContext& state, size_t index) {
    replay::MemoryRef memory = state.viewer.memories()[index];
    const auto& coverage = state.book.pipeline.last_good()->traced.coverage;
    memory.reads = index < coverage.size() && !coverage[index].touched();
    if (memory.block) memory.block = state.viewer.memory().block.value_or(0);
    state.viewer.show(memory);
    state.viewer.pinned = {};
}

void show_reads(workbook::Viewer& viewer, bool reads) {
    viewer.show({viewer.memory().name, viewer.memory().block, reads});
}

}  // namespace

void Toolbar::handle_keys(ExploreContext& state) {
    workbook::Viewer& viewer = state.viewer;
    if (pressed(ImGuiKey_C))
        viewer.colour_by(static_cast<ColourBy>((static_cast<size_t>(viewer.colour()) + 1) % colourings(state)));
    if (pressed(ImGuiKey_L)) viewer.flat ^= true;
    if (pressed(ImGuiKey_R)) show_reads(viewer, !viewer.memory().reads);
    const std::vector<replay::MemoryRef>& all = viewer.memories();
    if (pressed(ImGuiKey_M) && !all.empty())
        choose(state, static_cast<size_t>(std::ranges::find(all, viewer.memory().name, &replay::MemoryRef::name) -
                                          all.begin() + 1) %
                          all.size());
}

void Toolbar::draw_memories(ExploreContext& state) {
    workbook::Viewer& viewer = state.viewer;
    const Trace& trace = state.book.pipeline.last_good()->traced.trace;
    const replay::MemoryRef shown = viewer.memory();
    const bool reads_any = std::ranges::count(trace.traffic, Access::Read, &LineTraffic::access) != 0;
    if (viewer.memories().size() < 2 && !reads_any && !shown.reads) return;
    row_label(tr("Memory"));
    ImGui::PushID("memories");
    for (size_t i = 0; i < viewer.memories().size(); ++i) {
        const replay::MemoryRef& memory = viewer.memories()[i];
        if (next_pill(memory.block ? tr("{} · shared", memory.name) : memory.name, memory.name == shown.name,
                      memory.block ? tr("Shared memory: each block has a copy of its own.")
                                   : tr("A buffer in global memory, which all blocks see.")))
            choose(state, i);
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
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + available_width() - width);
    if (pill(written, !shown.reads, tr("Show who wrote each cell (R)"))) show_reads(viewer, false);
    ImGui::SameLine();
    if (pill(read, shown.reads, tr("Show who read each cell (R)"))) show_reads(viewer, true);
}

void Toolbar::draw(ExploreContext& state) {
    if (state.viewer.hidden && state.in_lesson) return;
    draw_memories(state);
    draw_colour_pills(state);
}

}  // namespace wb::ui

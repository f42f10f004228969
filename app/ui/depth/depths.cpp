#include "ui/depth/depths.hpp"

#include "text/text.hpp"
#include "ui/kit/keys.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

struct Choice {
    Depth depth;
    ImGuiKey key;
    std::string name, about;

    std::string help() const { return about + " (" + ImGui::GetKeyName(key) + ")"; }
};

std::array<Choice, 5> choices() {
    return {
        {{Depth::Timeline, ImGuiKey_I, tr("Timeline"), tr("Watch the launch step by step, forwards and backwards.")},
         {Depth::Counters, ImGuiKey_O, tr("Counters"),
          tr("What each line asks of warps and memory. Modelled from the PTX, not measured.")},
         {Depth::Occupancy, ImGuiKey_A, tr("Occupancy"),
          tr("How many warps one multiprocessor of a GPU can keep in hand.")},
         {Depth::Ptx, ImGuiKey_V, tr("PTX"), tr("The instructions that NVIDIA's compiler made of each line.")},
         {Depth::Race, ImGuiKey_None, tr("One race, two orders"),
          tr("CUDA does not say which of two racing threads goes first.")}}};
}

void toggle(Bench& bench, Depth depth) { bench.go_to(bench.depth == depth ? Depth::None : depth); }

}  // namespace

void Depths::draw_choices(Bench& bench) {
    heading(tr("GO DEEPER"));
    const float width = std::floor((room() - ImGui::GetStyle().ItemSpacing.x) / 2);
    for (const Choice& choice : choices()) {
        if (choice.key == ImGuiKey_None) continue;
        if (choice.depth == Depth::Counters || choice.depth == Depth::Ptx) ImGui::SameLine();
        if (pill(choice.name, bench.depth == choice.depth, choice.help(), width)) toggle(bench, choice.depth);
    }
}

void Depths::draw_choices_in_a_row(Bench& bench) {
    for (const Choice& choice : choices()) {
        if (choice.key == ImGuiKey_None) continue;
        if (choice.depth != Depth::Timeline) ImGui::SameLine();
        if (pill(choice.name, bench.depth == choice.depth, choice.help())) toggle(bench, choice.depth);
    }
}

void Depths::take_keys(Bench& bench) {
    for (const Choice& choice : choices())
        if (choice.key != ImGuiKey_None && pressed(choice.key)) toggle(bench, choice.depth);
    timeline.take_keys(bench);
}

void Depths::draw(Bench& bench) {
    const Depth depth = bench.depth;
    const Choice choice = choices()[static_cast<size_t>(depth) - 1];
    verbatim(choice.name, kTitle);
    const std::string back = tr("Back to the grid");
    to_right(pill_width(back));
    if (pill(back, false, tr("Esc"))) bench.go_to(Depth::None);
    const workbook::Slide* suggestion = bench.slide();
    note(suggestion != nullptr && !bench.in_lesson && suggestion->view.depth == Depth::Counters &&
                 depth == Depth::Counters
             ? std::string(translated(suggestion->point)) + tr(" Counts are modelled from the PTX.")
             : choice.about);
    const Pane pane("depth", rest_of_pane(), picture::kClear,
                    depth == Depth::Occupancy ? Pane::Scroll::Yes : Pane::Scroll::No, {});
    if (depth == Depth::Counters) counters_.draw(bench);
    if (depth == Depth::Occupancy) occupancy_.draw(bench);
    if (depth == Depth::Ptx) ptx_.draw(bench);
    if (depth == Depth::Race) race_.draw(bench);
}

}  // namespace wb::ui

// A random clicker and typist, who waits for nothing. WARPBOOK_ACTIONS makes the run longer.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>
#include <set>

#include "support/ui_driver.hpp"
#include "text/text.hpp"
#include "translations/languages.hpp"
#include "ui/kit/controls.hpp"

namespace wb::test {
namespace {

class Clicker : public UiDriver {
public:
    explicit Clicker(uint32_t seed) : random_(seed) {}

    void act() {
        // Choosing files could write anywhere.
        if (sees(tr("File name"))) return tap(ImGuiKey_Escape);
        const size_t choice = below(100);
        if (choice < 50)
            press_at(any_control());
        else if (choice < 60)
            press_at(anywhere());
        else if (choice < 85)
            tap(any_key());
        else if (choice < 95)
            ImGui::GetIO().AddInputCharactersUTF8(kTyped[below(kTyped.size())]);
        else if (choice < 99)
            ImGui::GetIO().AddMouseWheelEvent(0, static_cast<float>(below(7)) - 3);
        else
            ImGui::GetIO().DisplaySize = {static_cast<float>(900 + below(1100)), static_cast<float>(540 + below(600))};
        drain();
        keep_small();
    }

    std::set<std::string> clicked;

private:
    static constexpr std::array kTyped = {"1", "7", "0", "32", "x", ";", "{", "é", "-", "+", "`**", "%s", " "};

    size_t below(size_t count) { return random_() % count; }

    ImVec2 anywhere() {
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        return {static_cast<float>(below(static_cast<size_t>(size.x))),
                static_cast<float>(below(static_cast<size_t>(size.y)))};
    }

    ImVec2 any_control() {
        std::vector<std::pair<std::string, ImRect>> shown;
        std::ranges::copy_if(ui::control_boxes(), std::back_inserter(shown), [](const auto& each) {
            return ImRect({}, ImGui::GetIO().DisplaySize).Contains(each.second.GetCenter());
        });
        if (shown.empty()) return {};
        const auto& [name, box] = shown[below(shown.size())];
        clicked.insert(name);
        return box.GetCenter();
    }

    ImGuiKeyChord any_key() {
        constexpr std::array<ImGuiKeyChord, 22> kOthers = {ImGuiKey_Escape,
                                                           ImGuiKey_Escape,
                                                           ImGuiKey_Escape,
                                                           ImGuiKey_Enter,
                                                           ImGuiKey_Tab,
                                                           ImGuiKey_Backspace,
                                                           ImGuiKey_Space,
                                                           ImGuiKey_Period,
                                                           ImGuiKey_Comma,
                                                           ImGuiKey_UpArrow,
                                                           ImGuiKey_DownArrow,
                                                           ImGuiKey_RightArrow,
                                                           ImGuiKey_PageDown,
                                                           ImGuiKey_PageDown,
                                                           ImGuiKey_PageUp,
                                                           ImGuiKey_F3,
                                                           ImGuiMod_Ctrl | ImGuiKey_Z,
                                                           ImGuiMod_Ctrl | ImGuiKey_Enter,
                                                           ImGuiMod_Ctrl | ImGuiKey_0,
                                                           ImGuiMod_Ctrl | ImGuiKey_1,
                                                           ImGuiMod_Ctrl | ImGuiKey_2,
                                                           ImGuiMod_Shift | ImGuiKey_UpArrow};
        return below(2) == 0 ? kOthers[below(kOthers.size())] : ImGuiKey_A + static_cast<int>(below(26));
    }

    void drain() {
        do frame();
        while (!ImGui::GetCurrentContext()->InputEventsQueue.empty());
    }

    void press_at(ImVec2 at) {
        ImGuiIO& io = ImGui::GetIO();
        io.AddMousePosEvent(at.x, at.y);
        frame();
        io.AddMouseButtonEvent(ImGuiMouseButton_Left, true);
        if (below(10) == 0)
            io.AddMousePosEvent(at.x + static_cast<float>(below(200)) - 100,
                                at.y + static_cast<float>(below(200)) - 100);
        io.AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    }

    void tap(ImGuiKeyChord chord) {
        for (const bool down : {true, false}) {
            hold(chord, down);
            drain();
        }
    }

    // Huge launches are slow, and have tests of their own.
    void keep_small() const {
        constexpr uint64_t kMax = 100'000;
        const launch::LaunchConfig& config = book().config();
        if (std::max({config.shape.grid.count(), config.extent.count()}) > kMax ||
            config.shape.grid.count() * std::min(config.shape.block.count(), kMax) > kMax)
            book().change([](launch::LaunchConfig& next) { next.shape.grid = next.extent = {4}; });
    }

    std::mt19937 random_;
};

TEST_CASE("random clicks and keys break nothing") {
    constexpr int kActionsOfAWindow = 1000;
    const char* asked = std::getenv("WARPBOOK_ACTIONS");
    const int windows = (asked != nullptr ? std::stoi(asked) : 2000) / kActionsOfAWindow;
    std::set<std::string> clicked;
    for (int seed = 1; seed <= windows; ++seed) {
        CAPTURE(seed);
        Clicker clicker(static_cast<uint32_t>(seed));
        for (int i = 0; i < kActionsOfAWindow; ++i) REQUIRE_NOTHROW(clicker.act());
        clicked.merge(clicker.clicked);
    }
    set_language(translations::language("en"));
    CHECK(clicked.size() > 100);
}

}  // namespace
}  // namespace wb::test

// Uses the interface as a person would, but with no window. Each action lets the interface settle.
#pragma once

#include <map>

#include "ui/interface.hpp"

namespace wb::test {

struct Windowless final : ui::Shell {
    ImTextureID make_texture(std::span<const picture::Colour> texels, uint32_t side) override;
    void drop_texture(ImTextureID texture) override { textures.erase(texture); }
    void set_full_screen(bool full) override { full_screen = full; }
    void wake() override {}

    std::map<ImTextureID, std::vector<picture::Colour>> textures;
    ImTextureID last_texture = 0;
    bool full_screen = false;
};

class Pilot {
public:
    // It stores its settings and progress in `home`, or else in a folder of its own.
    explicit Pilot(ImVec2 size = {1280, 720}, const std::filesystem::path& home = {});
    ~Pilot();
    Pilot(const Pilot&) = delete;
    Pilot& operator=(const Pilot&) = delete;

    void frame();
    void settle();  // until nothing is left to arrive

    static bool sees(const std::string& control);
    static ImVec2 place_of(const std::string& control);  // throws if it is not on screen
    ImVec2 place_of_cell(int64_t cell) const;
    ImVec2 place_of_thread(int64_t thread) const;

    void point(ImVec2 at);
    void click(ImVec2 at);
    void click(const std::string& control) { click(place_of(control)); }
    void drag(ImVec2 from, ImVec2 by);
    void scroll(float notches);
    void press(ImGuiKeyChord chord);
    static void hold(ImGuiKeyChord chord, bool down);  // does not settle
    void type(const std::string& text);
    void write(const std::string& code);  // in the place of all that the editor holds

    workbook::Workbook& book() const { return bench().book; }
    workbook::Viewer& viewer() const { return bench().viewer; }
    ui::Bench& bench() const { return explore().bench; }
    ui::Explore& explore() const {
        return interface->on_screen() != nullptr ? *interface->on_screen() : interface->explore;
    }

    // A member and not a base, since background threads call it while a fixture is still being made.
    Windowless shell;
    std::unique_ptr<ui::Interface> interface;

private:
    platform::TemporaryFolder own_home_;
};

}  // namespace wb::test

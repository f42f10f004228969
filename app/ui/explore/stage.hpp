// The middle of Explore: the sentence, the memory grid, the thread grid and their legends.
#pragma once

#include "picture/scenes.hpp"
#include "text/language.hpp"
#include "ui/canvas/canvas.hpp"
#include "ui/depth/depths.hpp"
#include "ui/explore/toolbar.hpp"

namespace wb::ui {

class Stage {
public:
    explicit Stage(Shell& shell) : memory(shell), threads(shell), depths(shell) {}

    void take_keys(Bench& bench);
    // When presenting, only the sentence and the memory grid.
    void draw(Bench& bench, const ImRect& whole, bool presenting);

    Canvas memory, threads;
    Depths depths;

private:
    struct Shown {
        picture::ColouringPointer colouring;
        workbook::SheetPointer target;
        bool flat = false;
        picture::Room memory_room, thread_room;
        bool operator==(const Shown&) const = default;
    };
    using Key = std::vector<picture::LegendEntry>;

    void recolour(const workbook::Viewer& viewer);
    void listen(Bench& bench, const ImRect& memory_box, const ImRect* thread_box);
    void draw_grids(Bench& bench, const ImRect& box, bool presenting);
    void refresh(const Bench& bench, const ImRect& memory_box, const ImRect& thread_box);

    Toolbar toolbar_;
    Shown shown_;
    picture::ColouringPointer colouring_;
    Key memory_key_, thread_key_;
    const Language* keyed_in_ = nullptr;
    double thread_share_ = 0.3;  // of the height
};

}  // namespace wb::ui

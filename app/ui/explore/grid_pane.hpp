// The middle of Explore: the sentence, the memory grid, the thread grid and their legends.
#pragma once

#include "picture/scenes.hpp"
#include "text/language.hpp"
#include "ui/canvas/canvas.hpp"
#include "ui/detail/detail_views.hpp"
#include "ui/explore/toolbar.hpp"

namespace wb::ui {

class GridPane {
public:
    explicit GridPane(Backend& backend) : memory(backend), threads(backend), details(backend) {}

    void handle_keys(ExploreContext& state);
    void handle_picture_keys(ExploreContext& state);  // only those that colour it or zoom
    // When presenting, only the sentence and the memory grid.
    void draw(ExploreContext& state, const ImRect& whole, bool presenting);

    Canvas memory, threads;
    DetailViews details;

private:
    struct SceneInputs {
        picture::ColouringPointer colouring;
        view::MemoryViewPointer target;
        bool flat = false;
        picture::SizeInEms memory_room, thread_room;
        bool operator==(const SceneInputs&) const = default;
    };
    using Key = std::vector<picture::LegendEntry>;

    void recolour(const workbook::Viewer& viewer);
    void handle_pointer(ExploreContext& state, const ImRect& memory_box, const ImRect* thread_box);
    void draw_grids(ExploreContext& state, const ImRect& box, bool presenting);
    void refresh(const ExploreContext& state, const ImRect& memory_box, const ImRect& thread_box);

    Toolbar toolbar_;
    SceneInputs shown_;
    picture::ColouringPointer colouring_;
    Key memory_key_, thread_key_;
    const Language* keyed_in_ = nullptr;
    double thread_share_ = 0.3;  // of the height
};

}  // namespace wb::ui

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
    // A slide has no toolbar, and larger words. Beside code it leaves the timeline's bar to be drawn beneath that.
    // An inset is only the sentence and one array.
    enum class Use : uint8_t { Window, Slide, SlideBesideCode, Inset };
    void draw(ExploreContext& state, const ImRect& whole, Use use);

    Canvas memory, threads;
    DetailViews details;
    double thread_share = 0.3;  // of the height

private:
    struct SceneInputs {
        std::shared_ptr<const picture::DisplayPicture> picture;
        view::MemoryViewPointer target;
        picture::SizeInEms memory_room, thread_room;
        bool operator==(const SceneInputs&) const = default;
    };
    using Key = std::vector<picture::LegendEntry>;

    void recolour(const workbook::Viewer& viewer);
    void handle_pointer(ExploreContext& state, const ImRect& memory_box, const ImRect* thread_box);
    void draw_grids(ExploreContext& state, const ImRect& box, Use use);
    void refresh(const ExploreContext& state, const ImRect& memory_box, const ImRect& thread_box);

    Toolbar toolbar_;
    SceneInputs shown_;
    std::shared_ptr<const picture::DisplayPicture> picture_;
    Key memory_key_, thread_key_;
    const Language* keyed_in_ = nullptr;
};

}  // namespace wb::ui

// The counters of each line, with a picture of the one that is chosen, and the totals beside those of a pinned launch.
#pragma once

#include "picture/counter_picture.hpp"
#include "ui/explore/explore_context.hpp"

namespace wb::ui {

class CountersView {
public:
    void draw(ExploreContext& state);

private:
    struct Pinned {
        std::string launch;
        std::vector<launch::Counters::Total> totals;
    };

    void refresh(const launch::LaunchResultPointer& result, const replay::Timeline& timeline);
    void draw_totals();
    void draw_line(uint32_t number, std::string_view code, const launch::LineCounters& line);

    launch::LaunchResultPointer of_;
    launch::Counters counters_;
    picture::CounterChoice chosen_;
    bool reveals_choice_ = false;
    std::optional<Pinned> pinned_;
};

}  // namespace wb::ui

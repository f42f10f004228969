// The counters of each line, with a picture of the one that is chosen, and the totals beside those of a pinned launch.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

class CountersView {
public:
    void draw(ExploreContext& state);

private:
    struct Choice {
        uint32_t line = 0;
        int traffic = -1;  // or the line's warps
        bool operator==(const Choice&) const = default;
    };
    struct Pinned {
        std::string launch;
        std::vector<launch::Counters::Total> totals;
    };

    void refresh(const launch::LaunchResultPointer& result, const replay::Timeline& timeline);
    void draw_totals();
    void draw_line(uint32_t number, std::string_view code, const launch::LineCounters& line);
    void draw_picture() const;

    launch::LaunchResultPointer of_;
    launch::Counters counters_;
    Choice chosen_;
    bool reveals_choice_ = false;
    std::optional<Pinned> pinned_;
};

}  // namespace wb::ui

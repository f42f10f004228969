// A program's calls from top to bottom, between a host and a device column. They may be of a run here or a recorded
// one.
#pragma once

#include <functional>
#include <span>

#include "workbook/timeline_row.hpp"

namespace wb::ui {

struct CallRow {
    workbook::TimelineRow row;
    std::string name;  // of its control
    std::string help;  // follows the row's own words in its tooltip
    bool opens = false, selected = false;
};

struct CallRows {
    size_t count = 0;
    std::span<const uint32_t> streams;   // in rising order
    std::function<CallRow(size_t)> row;  // only asked for those that are in view

    float height() const;
    // The columns' names, and the calls in the rest of this pane. Returns the one that was clicked, if any.
    std::optional<size_t> draw(std::optional<size_t> scroll_to = {}) const;
};

}  // namespace wb::ui

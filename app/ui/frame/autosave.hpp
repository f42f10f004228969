// Keeps Explore's unsaved work in a draft, as it changes.
#pragma once

#include <optional>
#include <string>

#include "storage/user_data.hpp"
#include "workbook/explore_state.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::ui {

class Autosave {
public:
    explicit Autosave(storage::UserData& user_data) : user_data_(user_data) {}

    void keep(const workbook::ExploreState& state);  // once a frame
    // Work of an earlier window is on screen. If a draft holds it already, it gets no other until it changes.
    void resume(const workbook::ExploreState& state);

private:
    struct Unsaved {
        bool code = false, list = false;
        bool operator==(const Unsaved&) const = default;
    };

    storage::UserData& user_data_;
    workbook::WorkbookFile drafted_;
    Unsaved unsaved_;
    compile::Source starter_ = workbook::starter();
};

}  // namespace wb::ui

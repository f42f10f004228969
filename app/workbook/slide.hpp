// A launch with the way of looking at it and a few words: an example, a step of a lesson, or an item of a teacher's
// list. All of them are written with the same keys, which docs/workbook-files.md lists.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "launch/launch_config.hpp"
#include "platform/toml_table.hpp"
#include "view/view_options.hpp"

namespace wb::workbook {

struct Slide {
    std::string label;
    std::string point;  // what to look for
    launch::LaunchConfig config;
    view::ViewOptions view;

    // Any other caption waits for the answer, which it may give away.
    bool asks() const { return view.hidden && point.ends_with('?'); }
    bool operator==(const Slide&) const = default;
};

// `base` with what the table changes, but for the source. `own_keys` are the others that the table may have.
Slide read_slide(const platform::TomlTable& table, Slide base, std::vector<std::string_view> own_keys = {});
// The lines of a table that `read_slide` reads back.
std::string slide_keys(const Slide& slide);
// The oldest format of workbook files that has all of those keys.
int oldest_format(const Slide& slide);

}  // namespace wb::workbook

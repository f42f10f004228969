// Keeps work that is not saved in the learner's drafts, as it changes. Each `keep` is called once a frame.
#pragma once

#include <optional>
#include <string>

#include "course/home.hpp"
#include "program/session.hpp"
#include "ui/explore/bench.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::ui {

class Drafts {
public:
    explicit Drafts(course::Home& home) : home_(home) {}

    void keep(const Bench& bench);
    void keep(const program::Session& session);

private:
    struct Unsaved {
        bool code = false, list = false;
        bool operator==(const Unsaved&) const = default;
    };

    course::Home& home_;
    workbook::WorkbookFile drafted_;
    Unsaved unsaved_;
    std::optional<std::string> drafted_program_;
    compile::Source starter_ = workbook::starter();
};

}  // namespace wb::ui

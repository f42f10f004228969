// One launch of a program, in an Explore of its own.
#pragma once

#include <string>

#include "ui/explore/explore.hpp"

namespace wb::ui {

class LaunchView {
public:
    explicit LaunchView(Backend& backend) : book([&backend] { backend.wake(); }), explore(book, backend) {}

    struct Navigation {
        bool back = false;
        int move = 0;  // to the saved launch before or after
    };

    void show(const launch::LaunchConfig& config, std::string title);

    Navigation draw(const ImRect& box, bool has_earlier, bool has_later);

    workbook::Workbook book;
    Explore explore;

private:
    launch::LaunchConfig original_;
    std::string title_;
};

}  // namespace wb::ui

// One launch of a program, in an Explore of its own.
#pragma once

#include <string>

#include "ui/explore/explore.hpp"

namespace wb::ui {

class LaunchView {
public:
    explicit LaunchView(Shell& shell) : book([&shell] { shell.wake(); }), explore(book, shell) {}

    struct Request {
        bool back = false;
        int move = 0;  // to the kept launch before or after
    };

    void show(const workbook::Setup& setup, std::string title);

    Request draw(const ImRect& box, bool has_earlier, bool has_later);

    workbook::Workbook book;
    Explore explore;

private:
    workbook::Setup original_;
    std::string title_;
};

}  // namespace wb::ui

// The bar along the bottom of the window, which says what was saved and what could not be.
#pragma once

#include <deque>
#include <string>

#include "ui/kit/layout.hpp"

namespace wb::ui {

struct Notice {
    std::string text;
    bool failed = false;
};

class NoticeBar {
public:
    // A failure stays until the user dismisses it, and later notices wait behind it. A success gives way to any other.
    void add(Notice notice);
    const std::deque<Notice>& notices() const { return notices_; }  // the one on screen comes first
    float draw(const ImRect& box);                                  // returns its height

private:
    std::deque<Notice> notices_;
    float height_ = 0;
};

}  // namespace wb::ui

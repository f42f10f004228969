// Taking what is on screen elsewhere: as a link, a workbook, a picture, a web page or a program.
#pragma once

#include <optional>
#include <string>

#include "ui/explore/explore_context.hpp"
#include "ui/frame/notice_bar.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::ui {

class ShareMenu {
public:
    ShareMenu(Backend& backend, NoticeBar& notices)
        : backend_(backend), notices_(notices), exports_([&backend] { backend.wake(); }) {}

    // Beneath the last control.
    void draw(ExploreContext& state, bool opened);
    void ask_to_save_workbook(ExploreContext& state, const std::function<void()>& then = [] {});
    void update() { exports_.update(); }
    bool busy() const { return exports_.busy(); }

private:
    void ask_to_export(const ExploreContext& state, const std::string& title, const std::string& extension);

    Backend& backend_;
    NoticeBar& notices_;
    tasks::JobQueue exports_;
};

}  // namespace wb::ui

// The My program tab, as the application sees it. Whole programs are an optional part: ui/program implements this, and
// a build without them gets a tab that says so.
#pragma once

#include "storage/user_data.hpp"
#include "ui/explore/explore.hpp"

namespace wb::ui {

class ProgramTab {
public:
    // What the tab wants the application to show.
    struct Messages {
        std::string page_to_open, error_message;
    };

    virtual ~ProgramTab() = default;

    virtual void draw(const ImRect& box) = 0;
    virtual void handle_keys() {}
    // Both are called in every frame, whichever tab is shown: before the tabs are drawn, and after.
    virtual Messages update() { return {}; }
    virtual void end_frame() {}

    // False if the file is no whole program. Runs nothing. Throws InputError.
    virtual bool open_if_program(const std::filesystem::path& /*file*/) { return false; }
    virtual std::filesystem::path file() const { return {}; }    // of the program, if it has one
    virtual std::string unsaved_file() const { return {}; }      // the name of the program, if it has unsaved changes
    virtual void save(const std::function<void()>& /*then*/) {}  // `then` is called once the code has been written

    virtual std::string headline() const { return {}; }  // the tab's one sentence, unless that is a launch's
    virtual bool saving() const { return false; }
    virtual bool settled() const { return true; }
    virtual Explore* explored_launch() { return nullptr; }  // null unless a launch is being shown
};

std::unique_ptr<ProgramTab> make_program_tab(Backend& backend, storage::UserData& user_data);

}  // namespace wb::ui

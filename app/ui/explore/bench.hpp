// What the parts of Explore share: the workbook, the way it is being looked at, and requests from one part to another.
#pragma once

#include <set>

#include "course/lesson.hpp"
#include "ui/file_dialog.hpp"
#include "ui/kit/editor.hpp"
#include "ui/shell.hpp"
#include "workbook/viewer.hpp"

namespace wb::ui {

using workbook::Depth;

// What a lesson's task adds to the stage.
struct Quiz {
    std::string question;  // in the place of the sentence, while the result is hidden
    bool picking = false;  // clicks then choose cells
    std::set<int64_t> picks;
    int64_t last_pick = 0;
    std::vector<int64_t> right;     // the cells that should have been picked, once that is revealed
    std::vector<int64_t> threads;   // that the question is about
    workbook::SheetPointer target;  // the picture to match, in the place of the threads

    void pick(int64_t cell, bool up_to);  // one, or all from the last pick to this
};

struct Bench {
    workbook::Workbook& book;
    Shell& shell;
    workbook::Viewer viewer;
    Editor editor;
    FileDialog files;
    Depth depth = Depth::None;
    size_t race = 0;  // the finding that Depth::Race shows
    bool wide_code = false;
    uint32_t current_line = 0;         // that the stage points at, in this frame
    std::optional<replay::Step> step;  // that the timeline has just taken

    std::optional<int64_t> byte_to_reveal;  // of the viewer's memory, once its sheet is there
    std::optional<Actor> step_to_find;
    std::string page_to_open;                        // an error page's cause
    const course::Lesson* lesson_to_open = nullptr;  // of the built-in course
    std::string complaint;

    std::vector<workbook::Slide> list;        // to step through: a teacher's, or a lesson's
    std::vector<workbook::Slide> saved_list;  // as a workbook file last held it
    size_t at = 0;
    std::optional<compile::Source> own_code;  // takes the place of a slide's code of the same name
    Quiz quiz;
    bool in_lesson = false;
    std::function<std::vector<std::filesystem::path>()> drafts;  // may be empty

    workbook::Slide snapshot() const;
    const workbook::Slide* slide() const;  // of the list or the examples, if that is what is shown
    void look(const workbook::View& view);
    void follow(const workbook::Slide& slide);
    bool shows_example() const;  // in the place of the code that a lesson will check
    void go_to_slide(size_t index);
    void add_to_list();
    void save_workbook(const std::filesystem::path& file);  // throws InputError
    void hide(bool wanted);
    void open(const std::filesystem::path& file);  // code or a workbook; throws InputError

    void follow(const workbook::Example& example, const workbook::Slide& suggestion);
    void start_afresh();  // on code that has just been opened
    void go_to(Depth wanted);
    void show(const analysis::Finding& finding);

    void ask_to_open(const std::filesystem::path& folder = {});
    void save(bool under_new_name, const std::function<void()>& then = [] {});
};

}  // namespace wb::ui

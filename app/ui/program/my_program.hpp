// The My program tab: a whole program with its run, or one of that run's launches.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "ui/program/launch_view.hpp"
#include "ui/program/results_pane.hpp"
#include "ui/program/source_pane.hpp"
#include "workbook/background.hpp"

namespace wb::ui {

class MyProgram {
public:
    explicit MyProgram(Shell& shell);

    static bool is_program(const std::filesystem::path& file);  // a .cu file with a main; throws InputError
    void open(const std::filesystem::path& file);               // throws InputError; runs nothing
    void update();                                              // in every frame, whichever tab is shown
    void take_keys(FileDialog& files);
    void draw(const ImRect& box, FileDialog& files);
    bool settled() const;
    // False if nothing would be lost. Otherwise `then` is called once the code has been saved or given up.
    bool ask_to_save(std::function<void()> then);
    void draw_dialog(FileDialog& files);

    // Null unless a launch is being shown.
    LaunchView* launch() { return showing_ ? launch_.get() : nullptr; }

    Desk desk;

private:
    struct Loaded {
        workbook::Setup setup;
        std::string title, error;
    };
    void open_step(const program::Record& record);
    void draw_overview(const ImRect& box, const program::Record* record, FileDialog& files);
    void draw_launch(const ImRect& box, const program::Record& record);

    Shell& shell_;
    SourcePane source_;
    ResultsPane results_;
    std::unique_ptr<LaunchView> launch_;  // made when first needed
    bool showing_ = false, asking_ = false;
    std::function<void()> after_asking_;
    uint32_t awaited_launch_ = 0;  // that the program is being run again for
    double left_ems_ = 29, right_ems_ = 21;
    workbook::Background<Loaded> loading_;
};

}  // namespace wb::ui

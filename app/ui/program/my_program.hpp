// The My program tab: a whole program with its run, or one of that run's launches.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "tasks/latest_job.hpp"
#include "ui/frame/program_tab.hpp"
#include "ui/program/launch_view.hpp"
#include "ui/program/nvcc_installer.hpp"
#include "ui/program/results_pane.hpp"
#include "ui/program/source_pane.hpp"

namespace wb::ui {

class MyProgram final : public ProgramTab {
public:
    MyProgram(Backend& backend, storage::UserData& user_data);

    void draw(const ImRect& box) override;
    void handle_keys() override;
    Messages update() override;
    void end_frame() override;

    bool open_if_program(const std::filesystem::path& file) override;
    std::filesystem::path file() const override {
        return state.open_program.has_file() ? state.open_program.path() : "";
    }
    std::string unsaved_file() const override;
    void save(const std::function<void()>& then) override { SourcePane::save(state, files_, false, then); }

    bool saving() const override { return state.open_program.saving(); }
    bool settled() const override;
    Explore* explored_launch() override { return showing_ ? &launch_->explore : nullptr; }

    // Null unless a launch is being shown.
    LaunchView* launch() { return showing_ ? launch_.get() : nullptr; }

    ProgramState state;

private:
    struct Loaded {
        launch::LaunchConfig config;
        std::string title;
    };
    void open(const std::filesystem::path& file);                   // throws InputError
    void replace_program(const std::function<void()>& open_other);  // after asking, if changes would be lost
    void load_options();
    void draw_dialog();
    void autosave();
    void open_step(const program::RunRecord& record);
    void draw_overview(const ImRect& box, const program::RunRecord* record);
    void draw_launch(const ImRect& box, const program::RunRecord& record);

    Backend& backend_;
    FilePicker& files_ = backend_.file_picker();
    storage::DraftFile& draft_;
    storage::StoredFile<storage::ProgramSettings>& settings_;
    std::pair<std::string, storage::ProgramOptions> stored_options_;  // with the program's path
    std::optional<std::string> drafted_;
    SourcePane source_;
    ResultsPane pipeline_;
    std::unique_ptr<LaunchView> launch_;  // made when first needed
    bool showing_ = false, asking_ = false;
    std::function<void()> after_asking_;
    uint32_t awaited_launch_ = 0;  // that the program is being run again for
    double left_ems_ = 29, right_ems_ = 21;
    tasks::LatestJob<Loaded> loading_;
    NvccInstaller installer_;
};

}  // namespace wb::ui

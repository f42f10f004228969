// Keeps what is on screen for the next start, each file's launch, and the list of recent files.
#pragma once

#include "storage/user_data.hpp"
#include "ui/backend/backend.hpp"
#include "workbook/explore_state.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::ui {

class SessionKeeper {
public:
    SessionKeeper(storage::UserData& user_data, Backend& backend, workbook::ExploreState& state);
    ~SessionKeeper() { flush(); }
    SessionKeeper(const SessionKeeper&) = delete;
    SessionKeeper& operator=(const SessionKeeper&) = delete;

    // Once a frame, with all of the session that Explore does not know. A change is written a moment later.
    void keep(storage::Session session);
    void flush();      // writes what waits
    void keep_last();  // as the window closes, also if another has written since its last change

    // Explore's code, launch and view. No file is changed, and code whose file has changed since is not tied to it.
    void restore_explore();

    void note_opened(const std::filesystem::path& file);
    std::vector<std::filesystem::path> recent_files() const;

private:
    // All that the next write needs, so that it can come after other code has been opened.
    struct Shown {
        storage::Session session;
        workbook::WorkbookFile contents;
        launch::LaunchOrigin origin;
        bool operator==(const Shown&) const = default;
    };

    std::optional<launch::GuessedLaunch> recall(const std::filesystem::path& file, const compile::Source& source);
    void remember_launch();

    storage::UserData& user_data_;
    Backend& backend_;
    workbook::ExploreState& state_;
    std::optional<Shown> shown_;
    bool waiting_ = false, launch_changed_ = false;
    tasks::LatestJob<bool> pause_;
};

}  // namespace wb::ui

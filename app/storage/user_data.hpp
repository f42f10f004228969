// All that Warpbook stores for a user: settings, progress, drafts and the last session. docs/stored-files.md gives the
// formats.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "storage/draft_file.hpp"
#include "storage/program_settings.hpp"
#include "storage/session.hpp"
#include "storage/stored_file.hpp"
#include "tasks/latest_job.hpp"

namespace wb::storage {

struct Settings {
    static constexpr int kFormat = 1;
    static constexpr int64_t kMinText = 50, kMaxText = 300;

    std::string language;  // empty to follow the system
    bool light = false;
    int64_t text_percent = 100;
    std::vector<std::string> packs;  // the folders of teachers' packs
    std::string lesson;              // the last one opened, as PACK/LESSON

    static Settings read(const platform::TomlTable& table);
    std::string keys() const;
};

struct Progress {
    static constexpr int kFormat = 1;

    bool passed = false;
    int64_t hints = 0;                 // that have been shown
    std::optional<std::string> code;   // nothing until the starter is changed
    std::vector<std::string> earlier;  // code that another window, or starting again, replaced

    bool operator==(const Progress&) const = default;
    void set_aside(const std::string& text);
    static Progress read(const platform::TomlTable& table);
    std::string keys() const;
};

// All calls come from the window's thread, which only reads: every write and every lock is left to a queue.
class UserData {
public:
    // `wake` is called, from any thread, when `update` has something to take in.
    explicit UserData(Folders folders, std::function<void()> wake = [] {});
    ~UserData() { finish_writes(); }
    UserData(const UserData&) = delete;
    UserData& operator=(const UserData&) = delete;

    StoredFile<Progress>& progress(const std::string& lesson);  // as PACK/LESSON
    std::set<std::string> known_lessons() const;                // those that are stored, or have been asked for
    // `seen` is the code that this window had before. Any other that the file holds is set aside, not lost.
    void store_code(const std::string& lesson, const std::string& seen, const std::string& code);
    StoredFile<FileLaunch>& launch_of(const std::string& path);

    void update();  // in every frame; what could not be written is tried again every two seconds
    void finish_writes() { writes_.finish(); }
    bool writing() const { return writes_.busy(); }
    void save();         // tries again what could not be written
    bool saved() const;  // false while some change has not been written

    std::vector<std::string> unsaved_lessons() const;  // as PACK/LESSON

private:
    tasks::LatestJob<bool> retry_;
    tasks::JobQueue writes_;

public:
    Notices notices;
    StoredFile<Settings> settings;
    StoredFile<ProgramSettings> programs;
    DraftFile workbook_draft, program_draft, errors_draft;  // of Explore, of My program and of Errors
    StoredFile<Session> session;
    StoredFile<RecentFiles> recent;

private:
    std::filesystem::path work_;
    std::map<std::string, StoredFile<Progress>> progress_;
    std::map<std::string, StoredFile<FileLaunch>> launches_;
};

}  // namespace wb::storage

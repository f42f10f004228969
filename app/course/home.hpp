// All that Warpbook stores for a user: settings, progress and drafts. docs/stored-files.md gives the formats.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/draft.hpp"
#include "course/lesson.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::course {

struct Settings {
    static constexpr int kFormat = 1;
    static constexpr int64_t kLeastText = 50, kMostText = 300;

    std::string language;  // empty to follow the system
    bool light = false;
    int64_t text_percent = 100;
    std::vector<std::string> packs;  // the folders of teachers' packs
    std::string lesson;              // the last one opened, as PACK/LESSON

    static Settings read(const platform::DataTable& table);
    std::string keys() const;
};

struct Progress {
    static constexpr int kFormat = 1;

    bool passed = false;
    int64_t hints = 0;                 // that have been shown
    std::optional<std::string> code;   // nothing until the starter is changed
    std::vector<std::string> earlier;  // code that another window, or starting again, replaced

    void set_aside(const std::string& text);
    static Progress read(const platform::DataTable& table);
    std::string keys() const;
};

struct Folders {
    std::filesystem::path settings = platform::settings_folder(), work = platform::work_folder();
};

class Home {
public:
    explicit Home(Folders folders = {})
        : settings(folders.settings / "settings.toml", notices),
          workbook_draft(folders.work / "drafts", workbook::kWorkbookExtension, notices),
          program_draft(folders.work / "drafts", ".cu", notices),
          work_(std::move(folders.work)) {}

    Kept<Progress>& progress(const Lesson& lesson);
    // `seen` is the code that this window had before. Any other that the file holds is set aside, not lost.
    void keep_code(const Lesson& lesson, const std::string& seen, const std::string& code);

    bool save();  // tries again what could not be written; false if some still cannot

    Notices notices;
    Kept<Settings> settings;
    Draft workbook_draft, program_draft;  // of Explore and of My program

private:
    std::filesystem::path work_;
    std::map<std::filesystem::path, Kept<Progress>> progress_;
};

}  // namespace wb::course

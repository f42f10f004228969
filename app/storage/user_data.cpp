#include "storage/user_data.hpp"

#include <algorithm>
#include <utility>

#include "storage/drafts.hpp"
#include "text/encoding.hpp"

namespace wb::storage {

using platform::toml_list;
using platform::toml_text;

Settings Settings::read(const platform::TomlTable& table) {
    table.allow_only({"format", "language", "light", "text_percent", "packs", "lesson"});
    std::vector<std::string> folders = table.texts("packs");
    std::ranges::transform(folders, folders.begin(), original_bytes);
    return {table.text_or("language"), table.flag("light"),
            table.number_within("text_percent", kMinText, kMaxText, Settings().text_percent), folders,
            table.text_or("lesson")};
}

std::string Settings::keys() const {
    return fmt::format("language = {}\nlight = {}\ntext_percent = {}\npacks = {}\nlesson = {}\n", toml_text(language),
                       light, text_percent, toml_list(packs), toml_text(lesson));
}

void Progress::set_aside(const std::string& text) {
    std::erase(earlier, text);
    earlier.push_back(text);
}

Progress Progress::read(const platform::TomlTable& table) {
    table.allow_only({"format", "passed", "hints", "code", "earlier"});
    return {table.flag("passed"), table.number_within("hints", 0, INT32_MAX, 0),
            table.has("code") ? std::optional(table.text("code")) : std::nullopt, table.texts("earlier")};
}

std::string Progress::keys() const {
    return fmt::format("passed = {}\nhints = {}\n{}earlier = {}\n", passed, hints,
                       code ? "code = " + toml_text(*code) + "\n" : "", toml_list(earlier));
}

UserData::UserData(Folders folders, std::function<void()> wake)
    : retry_(wake),
      writes_(std::move(wake)),
      settings(folders.settings / "settings.toml", writes_, notices),
      programs(folders.settings / "programs.toml", writes_, notices),
      workbook_draft(folders.work / "drafts", {".warpbook"}, writes_, notices),
      program_draft(folders.work / "drafts", {ProgramDraft::kExtension, ProgramDraft::kPlainExtension}, writes_,
                    notices),
      errors_draft(folders.work / "drafts", {ErrorsDraft::kExtension}, writes_, notices),
      session(folders.work / "session.toml", writes_, notices, OnFailure::KeepQuiet),
      recent(folders.work / "recent.toml", writes_, notices, OnFailure::KeepQuiet),
      work_(std::move(folders.work)) {}

StoredFile<Progress>& UserData::progress(const std::string& lesson) {
    return progress_.try_emplace(lesson, work_ / "progress" / (lesson + ".toml"), writes_, notices).first->second;
}

StoredFile<FileLaunch>& UserData::launch_of(const std::string& path) {
    return launches_
        .try_emplace(path, work_ / "launches" / (digest_of(path) + ".toml"), writes_, notices, OnFailure::KeepQuiet)
        .first->second;
}

std::set<std::string> UserData::known_lessons() const {
    std::set<std::string> lessons;
    for (const auto& [lesson, file] : progress_) lessons.insert(lesson);
    for (const std::filesystem::path& pack : store::list(work_ / "progress"))
        for (const std::filesystem::path& file : store::list(pack))
            if (file.extension() == ".toml") lessons.insert((pack.filename() / file.stem().stem()).string());
    return lessons;
}

void UserData::store_code(const std::string& lesson, const std::string& seen, const std::string& code) {
    progress(lesson).change([seen, code](Progress& kept) {
        if (kept.code && kept.code != seen && kept.code != code) kept.set_aside(*kept.code);
        kept.code = code;
    });
}

void UserData::update() {
    constexpr std::chrono::seconds kBetweenTries{2};
    writes_.update();
    if (retry_.take()) save();
    if (!writing() && !retry_.busy() && !saved())
        retry_.submit([=](const std::stop_token& cancel) { return tasks::pause(kBetweenTries, cancel); });
}

std::vector<std::string> UserData::unsaved_lessons() const {
    std::vector<std::string> lessons;
    for (const auto& [lesson, file] : progress_)
        if (!file.saved()) lessons.push_back(lesson);
    return lessons;
}

void UserData::save() {
    settings.save();
    programs.save();
    errors_draft.save();
    workbook_draft.save();
    program_draft.save();
    for (auto& [lesson, file] : progress_) file.save();
    session.save();
    recent.save();
    for (auto& [path, file] : launches_) file.save();
}

bool UserData::saved() const {
    return settings.saved() && programs.saved() && workbook_draft.saved() && program_draft.saved() &&
           errors_draft.saved() && unsaved_lessons().empty();
}

}  // namespace wb::storage

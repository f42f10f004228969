#include "storage/user_data.hpp"

#include <algorithm>
#include <utility>

namespace wb::storage {
namespace {

using platform::toml_text;

std::string toml_list(const std::vector<std::string>& texts) {
    std::string items;
    for (const std::string& text : texts) items += toml_text(text) + ",\n";
    return items.empty() ? "[]" : "[\n" + items + "]";
}

}  // namespace

Settings Settings::read(const platform::TomlTable& table) {
    table.allow_only({"format", "language", "light", "text_percent", "packs", "lesson"});
    return {table.text_or("language"), table.flag("light"),
            table.number_within("text_percent", kMinText, kMaxText, Settings().text_percent), table.texts("packs"),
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
    : writes_(std::move(wake)),
      settings(folders.settings / "settings.toml", writes_, notices),
      workbook_draft(folders.work / "drafts", ".warpbook", writes_, notices),
      program_draft(folders.work / "drafts", ".cu", writes_, notices),
      work_(std::move(folders.work)) {}

StoredFile<Progress>& UserData::progress(const std::string& lesson) {
    return progress_.try_emplace(lesson, work_ / "progress" / (lesson + ".toml"), writes_, notices).first->second;
}

void UserData::store_code(const std::string& lesson, const std::string& seen, const std::string& code) {
    progress(lesson).change([seen, code](Progress& kept) {
        if (kept.code && kept.code != seen && kept.code != code) kept.set_aside(*kept.code);
        kept.code = code;
    });
}

void UserData::save() {
    settings.save();
    workbook_draft.save();
    program_draft.save();
    for (auto& [lesson, file] : progress_) file.save();
}

bool UserData::saved() const {
    return settings.saved() && workbook_draft.saved() && program_draft.saved() &&
           std::ranges::all_of(progress_, [](const auto& each) { return each.second.saved(); });
}

}  // namespace wb::storage

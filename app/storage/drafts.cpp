#include "storage/drafts.hpp"

#include <fmt/format.h>

#include "platform/toml_table.hpp"
#include "storage/store.hpp"
#include "text/encoding.hpp"

namespace wb::storage {
namespace {

using platform::toml_text;

constexpr int kDraftFormat = 1;

platform::TomlTable read_draft(const std::filesystem::path& file, const std::vector<std::string_view>& keys) {
    platform::TomlTable table = platform::TomlTable::parse(store::read(file), file, kDraftFormat);
    table.allow_only(keys);
    return table;
}

}  // namespace

ProgramDraft ProgramDraft::read(const std::filesystem::path& file) {
    if (file.extension() == kPlainExtension) return {file.filename(), store::read(file)};
    const platform::TomlTable table = read_draft(file, {"format", "path", "code"});
    return {original_bytes(table.text("path")), table.text("code")};
}

std::string ProgramDraft::text() const {
    return fmt::format("format = {}\npath = {}\ncode = {}\n", kDraftFormat, toml_text(path), toml_text(code));
}

ErrorsDraft ErrorsDraft::read(const std::filesystem::path& file) {
    const platform::TomlTable table = read_draft(file, {"format", "log", "code"});
    return {table.text("log"), table.text("code")};
}

std::string ErrorsDraft::text() const {
    // The log may be very long, so it is not copied into a format's result.
    return fmt::format("format = {}\nlog = ", kDraftFormat) + toml_text(log) +
           fmt::format("\ncode = {}\n", toml_text(code));
}

}  // namespace wb::storage

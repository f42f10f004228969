// What the drafts of My program and of Errors hold. Explore's is a workbook. `read` throws InputError.
#pragma once

#include <filesystem>
#include <string>

namespace wb::storage {

struct ProgramDraft {
    static constexpr std::string_view kExtension = ".program";
    static constexpr std::string_view kPlainExtension = ".cu";  // of a draft that is only the code

    std::filesystem::path path;  // that the code came from; only a name if it had no file
    std::string code;

    static ProgramDraft read(const std::filesystem::path& file);
    std::string text() const;
};

struct ErrorsDraft {
    static constexpr std::string_view kExtension = ".errors";

    std::string log, code;

    static ErrorsDraft read(const std::filesystem::path& file);
    std::string text() const;
};

}  // namespace wb::storage

#include "program/build_request.hpp"

#include <re2/re2.h>

#include "platform/system.hpp"
#include "program/object_record.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::program {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxSources = 64;

// Returns the words that are nvcc's.
std::vector<std::string> take_own_words(BuildRequest& request, std::span<const std::string> words) {
    std::vector<std::string> others;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        if (word == "--") {
            request.arguments.assign(words.begin() + static_cast<ptrdiff_t>(i) + 1, words.end());
            break;
        }
        if (std::string value; RE2::FullMatch(word, RE2("(?s)--?seed(?:=(.*))?", RE2::Latin1), &value)) {
            if (value.empty() && ++i == words.size()) throw InputError(tr("{} needs a value.", word));
            if (value.empty()) value = words[i];
            if (!RE2::FullMatch(value, R"((\d+))", &request.seed))
                throw InputError(tr("'{}' is not a usable value for {}.", value, "--seed"));
        } else if (word == "--no-checks") {
            request.checks = false;
        } else {
            others.push_back(word);
        }
    }
    return others;
}

}  // namespace

void add_words(BuildRequest& request, std::span<const std::string> words, const fs::path& folder) {
    const std::vector<std::string> others = take_own_words(request, words);
    if (others.empty()) return;
    request.folder = fs::absolute(folder.empty() ? "." : folder);
    if (request.sources.empty() && others.size() == 1 && is_built_program(folder / others.front())) {
        request.program = fs::absolute(folder / others.front());
        return;
    }
    NvccCommand& command = request.nvcc;
    add_nvcc_words(command, others, folder);
    if (!command.strays.empty())
        throw InputError(
            tr("'{}' is not a .cu, .cpp or .c file. The program's own arguments go after --.", command.strays.front()));
    if (command.goal != NvccCommand::Goal::Program)
        throw InputError(tr("With {}, nvcc makes no program to run. Use warpbook nvcc for that.", command.goal_flag));
    if (request.arguments.empty()) request.arguments = command.run_arguments;
    for (const std::string& source : std::exchange(command.sources, {})) {
        const fs::path file = fs::absolute(folder / source);
        // A whole command from a README also names the file that is open in the window.
        if (!request.sources.empty() && request.sources.front().path.lexically_normal() == file.lexically_normal())
            continue;
        if (request.sources.size() == kMaxSources)
            throw InputError(tr("A program can have at most {} source files.", kMaxSources));
        request.sources.push_back({file, platform::read_text(folder / source, limits::kSourceBytes)});
    }
}

SourceFile first_program() {
    const fs::path name = "first_program.cu";
    return {name, platform::read_text(platform::data_path("programs" / name), limits::kSourceBytes)};
}

}  // namespace wb::program

#include "explain/own_file.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <optional>

#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::explain {
namespace {

std::string_view base_name(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

bool is_system_file(std::string_view path) {
    static const RE2 system(R"((?i)(?:^/usr|cuda|conda|targets|msvc|windows kits|clang).*[/\\]include[/\\]|tmpxft_)",
                            RE2::Latin1);
    return RE2::PartialMatch(path, system);
}

// 2 if the message quotes `code`, -2 if it quotes something else, and 1 if it only has a name from it.
int agreement(const Message& message, std::string_view code) {
    static const RE2 word(R"((\w+))", RE2::Latin1), quoted_name(R"(['"](\w\w+)['"(])", RE2::Latin1);
    std::string_view name;
    if (message.context.find('^') == std::string::npos)
        return RE2::PartialMatch(message.text, quoted_name, &name) && code.find(name) != std::string_view::npos ? 1 : 0;
    // nvcc quotes the line with its macros expanded, so only most of the words need be there.
    int words = 0, found = 0;
    for (; RE2::FindAndConsume(&code, word, &name); ++words)
        found += message.context.find(name) != std::string::npos ? 1 : 0;
    if (words == 0) return 0;
    return 2 * found >= words ? 2 : -2;
}

// Headers, and the kernels that a host program builds as it runs, are the source only on evidence. What it includes
// never is.
int first_score(const Message& message, std::string_view source) {
    static const RE2 header(R"(\.(?:h|hpp|hxx|cuh|inl|tcc)$)", RE2::Latin1);
    static const RE2 built_at_run_time(R"(\.cl$|^(?:<.*>|\d*|CompileSource|default_program)$)", RE2::Latin1);
    static const RE2 host(R"(\b(?:clCreateProgram|clBuildProgram|cl::Program|pyopencl|nvrtcCreateProgram|pycuda|cupy))",
                          RE2::Latin1);
    const std::string_view name = base_name(message.file);
    const RE2 included(R"(#\s*include\s*["<](?:.*/)?)" + RE2::QuoteMeta(name) + R"([">])", RE2::Latin1);
    if (RE2::PartialMatch(source, included) || is_system_file(message.file)) return -1000;
    const bool is_kernel = message.from_compiler && RE2::PartialMatch(name, built_at_run_time);
    return RE2::PartialMatch(name, header) || (is_kernel && RE2::PartialMatch(source, host)) ? -2 : 0;
}

std::optional<std::string> own_name(const std::vector<Message>& messages, std::string_view source,
                                    std::string_view source_name) {
    constexpr size_t kMaxFiles = 64;
    constexpr int kMaxWitnesses = 16;  // of one file
    struct File {
        std::string_view name;
        int score = 0, witnesses = 0;
    };
    const std::string code = without_comments(source);
    const std::vector<std::string_view> lines = lines_of(code);
    std::vector<File> files;
    for (const Message& message : messages) {
        if (message.line == 0 || (message.file.empty() && !message.from_compiler)) continue;
        const std::string_view name = base_name(message.file);
        if (!name.empty() && name == base_name(source_name)) return std::string(name);
        if (message.role == Message::Role::Note) continue;
        auto file = std::ranges::find(files, name, &File::name);
        if (file == files.end() && files.size() < kMaxFiles)
            file = files.insert(file, {name, first_score(message, code)});
        if (file == files.end() || file->witnesses++ >= kMaxWitnesses) continue;
        if (message.line <= lines.size())
            file->score += agreement(message, lines[message.line - 1]);
        else if (message.line > lines.size() + 1)
            file->score -= 2;
    }
    const auto best = std::ranges::max_element(files, {}, &File::score);
    if (best == files.end() || best->score < 0) return std::nullopt;
    return std::string(best->name);
}

}  // namespace

void set_other_files_apart(std::vector<Message>& messages, std::string_view source, std::string_view source_name) {
    const std::optional<std::string> own = source.empty() ? std::nullopt : own_name(messages, source, source_name);
    for (Message& message : messages) {
        if (message.line == 0 || (message.file.empty() && !message.from_compiler)) continue;
        if (source.empty() ? is_system_file(message.file) : own != base_name(message.file))
            std::swap(message.line, message.line_elsewhere);
    }
}

}  // namespace wb::explain

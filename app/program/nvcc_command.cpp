#include "program/nvcc_command.hpp"

#include <re2/re2.h>

#include <map>

#include "compile/capability.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::program {
namespace {

using Goal = NvccCommand::Goal;

// Each option goes by its short name here. These are the ones whose value Warpbook reads, or could take for a file or
// for another option.
constexpr auto kValuedOptions =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"output-file", "o"},
                                                                  {"output-directory", "odir"},
                                                                  {"include-path", "I"},
                                                                  {"define-macro", "D"},
                                                                  {"library", "l"},
                                                                  {"library-path", "L"},
                                                                  {"compiler-bindir", "ccbin"},
                                                                  {"x", "x"},
                                                                  {"std", "std"},
                                                                  {"gpu-architecture", "arch"},
                                                                  {"gpu-code", "code"},
                                                                  {"generate-code", "gencode"},
                                                                  {"run-args", "run-args"},
                                                                  {"relocatable-device-code", "rdc"},
                                                                  {"options-file", "optf"},
                                                                  {"dependency-output", "MF"},
                                                                  {"cudart", "cudart"},
                                                                  {"dependency-target-name", "MT"},
                                                                  {"cudadevrt", "cudadevrt"},
                                                                  {"compress-mode", "compress-mode"},
                                                                  {"pre-include", "include"},
                                                                  {"compiler-options", "Xcompiler"},
                                                                  {"ptxas-options", "Xptxas"},
                                                                  {"linker-options", "Xlinker"},
                                                                  {"Xfatbin", "Xfatbin"},
                                                                  {"nvlink-options", "Xnvlink"},
                                                                  {"Xcudafe", "Xcudafe"},
                                                                  {"archive-options", "Xarchive"},
                                                                  {"Xcicc", "Xcicc"},
                                                                  {"system-include", "isystem"},
                                                                  {"keep-dir", "keep-dir"}});

bool matches(std::string_view word, const char* pattern) { return RE2::FullMatch(word, RE2(pattern, RE2::Latin1)); }

bool is_toolkit_library(std::string_view name) {
    if (name.ends_with("_static")) name.remove_suffix(std::string_view("_static").size());
    return std::ranges::count(toolkit_libraries(), name) != 0;
}

class WordReader {
public:
    WordReader(NvccCommand& command, std::filesystem::path folder) : command_(command), folder_(std::move(folder)) {}

    void read(std::span<const std::string> words) {
        bool may_be_value = false;
        for (size_t i = 0; i < words.size(); ++i) {
            const std::string& word = words[i];
            const bool follows_flag = std::exchange(may_be_value, false);
            if (!word.starts_with('-') || word == "-") {
                take_bare(word, follows_flag);
            } else if (auto [option, value] = valued(word); !option.empty()) {
                if (!value && ++i == words.size()) throw InputError(tr("{} needs a value.", word));
                take_valued(option, value ? *value : words[i]);
            } else if (!take_switch(word)) {
                command_.flags.push_back(word);
                may_be_value = word.find('=') == std::string::npos;
            }
        }
    }

    // What -x means for a file is known only once all the words are read.
    void finish() {
        if (!command_.language.empty())
            std::ranges::move(std::exchange(command_.strays, {}), std::back_inserter(command_.sources));
        if (command_.capability == 0 && !unknown_architecture_.empty())
            compile::parse_capability(unknown_architecture_);
    }

private:
    // The short name, if the word is an option that takes a value, and the value, if it is in the same word.
    static std::pair<std::string, std::optional<std::string>> valued(const std::string& word) {
        const size_t start = word.starts_with("--") ? 2 : 1, equals = word.find('=');
        const std::string name = word.substr(start, equals - start);
        for (const auto& [long_name, short_name] : kValuedOptions)
            if (name == long_name || name == short_name)
                return {std::string(short_name),
                        equals == std::string::npos ? std::nullopt : std::optional(word.substr(equals + 1))};
        if (matches(word, "(?s)-[IDLl].+") && !matches(word, "-(lib|link|lineinfo|lto|ltoir|ldir)(=.*)?"))
            return {word.substr(1, 1), word.substr(2)};
        return {};
    }

    void take_bare(const std::string& word, bool follows_flag) {
        static const RE2 library(R"((?s)(?:.*/)?lib(\w+)\.(?:a|so[.\d]*))", RE2::Latin1);
        if (std::string name; RE2::FullMatch(word, library, &name) && is_toolkit_library(name)) return;
        std::error_code missing;
        if (matches(extension_of(word), R"(\.(cu|cpp|cc|cxx|c))"))
            command_.sources.push_back(word);
        else if (matches(word, R"((?s).*\.(o|obj|a|lib|so[.\d]*))"))
            command_.objects.push_back(word);
        else if (follows_flag && !std::filesystem::is_regular_file(folder_ / word, missing))
            command_.flags.push_back(word);
        else if (!word.empty())
            command_.strays.push_back(word);
    }

    bool take_switch(const std::string& word) {
        const auto aim_at = [&](Goal goal) {
            if (command_.goal == Goal::Other) return;
            command_.goal = goal;
            command_.goal_flag = word;
        };
        if (matches(word, "-c|--compile|-dc|--device-c|-dw|--device-w")) {
            aim_at(Goal::Objects);
            command_.relocatable |= word == "-dc" || word == "--device-c";
        } else if (matches(word, "--?lib")) {
            aim_at(Goal::Archive);
        } else if (matches(word, "-dlink|--device-link")) {
            aim_at(Goal::DeviceLink);
        } else if (matches(word, "--?run")) {
            command_.runs = true;
        } else if (matches(word, "-MM?D|-MP|--generate-(.*-with-compile|dependency-targets)")) {
            command_.dependency_flags.push_back(word);
        } else if (word == "-pthread") {
            command_.flags.emplace_back("-Xcompiler=-pthread");
        } else if (matches(word,
                           "--?(cuda|cubin|fatbin|ptx|optix-ir|ltoir|dryrun|fdevice-syntax-only)|-(E|MM?|V|h|clean)|"
                           "--(preprocess|generate-(nonsystem-)?dependencies|version|help|clean-targets)")) {
            aim_at(Goal::Other);
            command_.flags.push_back(word);
        } else {
            // Optimisation at link time would leave the objects without PTX.
            return matches(word, "--?link|-dlto|--dlink-time-opt|--?lto|--?gen-opt-lto|--?no-compress");
        }
        return true;
    }

    void take_valued(const std::string& option, const std::string& value) {
        const std::map<std::string_view, std::string*> single = {
            {"o", &command_.output},           {"odir", &command_.output_folder},   {"x", &command_.language},
            {"MF", &command_.dependency_file}, {"MT", &command_.dependency_target}, {"ccbin", &command_.host_compiler}};
        if (single.contains(option)) {
            *single.at(option) = value;
        } else if (option == "D" && matches(value, R"([A-Za-z_]\w*([(=,][^\n]*)?)")) {
            command_.macros.push_back(value);
        } else if (option == "rdc" && (value == "true" || value == "false")) {
            command_.relocatable = value == "true";
        } else if (option == "D" || option == "rdc") {
            throw InputError(tr("'{}' is not a usable value for {}.", value, "-" + option));
        } else if (option == "std") {
            take_standard(value);
        } else if (option == "arch" || option == "code" || option == "gencode") {
            take_architectures(value);
        } else if (std::error_code missing; option == "I" && std::filesystem::exists(folder_ / value, missing)) {
            command_.include_folders.push_back(value);
        } else if (option == "I" || option == "l" || option == "optf" || option == "run-args") {
            for (const std::string_view item : split(value, ',')) take_item(option, std::string(item));
        } else if (!matches(option, "cudart|cudadevrt|compress-mode|Xfatbin")) {
            command_.flags.insert(command_.flags.end(), {"-" + option, value});
        }
    }

    void take_item(const std::string& option, const std::string& item) {
        constexpr int kMaxOptionFiles = 64;
        if (option == "I") {
            command_.include_folders.push_back(item);
        } else if (option == "run-args") {
            std::ranges::move(words_of(item), std::back_inserter(command_.run_arguments));
        } else if (option == "optf") {
            if (++option_files_ > kMaxOptionFiles)
                throw InputError(tr("The file of options {} names itself, or too many others.", item));
            read(words_of(platform::read_bytes(folder_ / item, limits::kSourceBytes)));
        } else if (!is_toolkit_library(item)) {
            command_.flags.push_back("-l" + item);
        }
    }

    void take_standard(const std::string& value) {
        const std::map<std::string, std::string> years = {{"98", "11"}, {"03", "11"}, {"0x", "11"},
                                                          {"1y", "14"}, {"1z", "17"}, {"2a", "20"}};
        std::string year;
        if (!RE2::FullMatch(value, R"((?:c|gnu)\+\+(\w\w))", &year))
            throw InputError(tr("'{}' is not a usable value for {}.", value, "-std"));
        command_.standard = "c++" + (years.contains(year) ? years.at(year) : year);
        command_.old_standard = year == "98" || year == "03" ? value : "";
    }

    // A list for many GPUs may hold one that this toolkit never had.
    void take_architectures(const std::string& value) {
        static const RE2 architecture(R"((?:sm|compute|lto)_([1-9]\d\d?)([af]?)\b)", RE2::Latin1);
        if (!RE2::PartialMatch(value, architecture)) {
            command_.capability = std::max(command_.capability, compile::parse_capability(value));
            return;
        }
        std::string_view rest = value;
        int capability = 0;
        for (std::string suffix; RE2::FindAndConsume(&rest, architecture, &capability, &suffix);) {
            if (capability < kDefaultCapability) {
                command_.old_architecture = fmt::format("sm_{}", capability);
            } else if (find_architecture(capability) == nullptr) {
                unknown_architecture_ = fmt::format("sm_{}", capability);
            } else if (std::pair(capability, suffix) > std::pair(command_.capability, command_.capability_suffix)) {
                command_.capability = capability;
                command_.capability_suffix = suffix;
            }
        }
    }

    NvccCommand& command_;
    std::filesystem::path folder_;
    std::string unknown_architecture_;
    int option_files_ = 0;
};

}  // namespace

bool NvccCommand::has_flag(const char* pattern) const {
    const RE2 wanted(pattern, RE2::Latin1);
    return std::ranges::any_of(flags, [&](const std::string& flag) { return RE2::PartialMatch(flag, wanted); });
}

void add_nvcc_words(NvccCommand& command, std::span<const std::string> words, const std::filesystem::path& folder) {
    WordReader reader(command, folder);
    reader.read(words);
    reader.finish();
}

std::vector<std::string> words_of(std::string_view line) {
    std::vector<std::string> words;
    char quote = 0;
    bool inside = false;
    for (size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        if (quote == 0 && (c == ' ' || c == '\t' || c == '\n' || c == '\r')) {
            inside = false;
            continue;
        }
        if (!std::exchange(inside, true)) words.emplace_back();
        if (c == '\\' && quote != '\'' && line.find_first_of("\"' ", i) == i + 1)
            words.back() += line[++i];
        else if (quote == 0 ? c == '"' || c == '\'' : c == quote)
            quote = quote == 0 ? c : '\0';
        else
            words.back() += c;
    }
    return words;
}

std::span<const std::string_view> toolkit_libraries() {
    static constexpr auto kNames = std::to_array<std::string_view>(
        {"cudart", "cudadevrt", "cuda",      "cublas", "cublasLt", "cublas_device", "curand",     "cufft",
         "cufftw", "cusparse",  "cusolver",  "cudnn",  "culibos",  "cupti",         "nvToolsExt", "nvtx3interop",
         "nvrtc",  "nvJitLink", "nvidia-ml", "nvjpeg", "nccl",     "nppc",          "npps"});
    return kNames;
}

}  // namespace wb::program

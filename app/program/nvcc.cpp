#include "program/nvcc.hpp"

#include <re2/re2.h>

#include <set>

#include "compile/desktop/toolchain.hpp"
#include "platform/supervise.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::program {
namespace {

namespace fs = std::filesystem;

bool is_usable_gcc(const std::string& compiler, int newest) try {
    constexpr int kOldest = 7;  // with C++17
    int version = 0;
    RE2::PartialMatch(platform::run_tool({compiler, "-dumpversion"}).output, R"(^(\d+))", &version);
    return version >= kOldest && version <= newest;
} catch (const platform::ProcessError&) {
    return false;
}

// Only the system's compiler sees the system's headers and libraries. But the C library that comes with g++ 15 declares
// functions that clash with CUDA 13.0's. A Makefile may also name a compiler of its own day, which is long gone.
std::string choose_host_compiler(const NvccCommand& command, const Nvcc::Options& options) {
    constexpr int kNewestByItself = 14, kNewestIfNamed = 99;
    std::error_code missing;
    if (const fs::path named = command.host_compiler; !named.empty()) {
        const fs::path found = named.has_parent_path() ? options.folder / named : named;
        const fs::path compiler = fs::is_directory(found, missing) ? found / "g++" : found;
        if (is_usable_gcc(compiler, kNewestIfNamed)) return compiler;
    }
    if (options.is_part_of_build || !command.objects.empty() || command.has_flag("^-l[^im]|^-lm."))
        if (const auto own = platform::find_on_path("g++"); own && is_usable_gcc(*own, kNewestByItself))
            return fs::absolute(*own);
    return compile::Toolchain::find().host_compiler;
}

}  // namespace

Nvcc::Nvcc(NvccCommand command, Options options) : command_(std::move(command)), options_(std::move(options)) {
    const fs::path& nvcc = compile::Toolchain::find().nvcc;
    if (nvcc.empty()) throw InputError(compile::why_no_nvcc());
    options_.folder = fs::weakly_canonical(options_.folder.empty() ? scratch_.path() : options_.folder);
    if (!fs::is_directory(options_.folder)) options_.folder = scratch_.path();
    host_compiler_ = choose_host_compiler(command_, options_);
}

fs::path Nvcc::new_folder() {
    const fs::path folder = plain_scratch_.path() / std::to_string(folders_++);
    fs::create_directory(folder);
    return folder;
}

std::string Nvcc::plain_name_for(const fs::path& path) {
    if (platform::is_plain_path(path.native())) return path;
    const fs::path link = new_folder() / (platform::is_plain_path(path.filename().native()) && path.has_filename()
                                              ? path.filename()
                                              : fs::path("input" + extension_of(path.native()).substr(0, 2)));
    fs::create_symlink(options_.folder / path, link);
    return link;
}

ToolResult Nvcc::run(const Words& words) const {
    ToolResult result;
    const auto on_output = [&](platform::Stream stream, std::string_view text) {
        std::string& all = stream == platform::Stream::Output ? result.output : result.log;
        if (all.size() < limits::kLogBytes || !options_.seconds) all += text;
    };
    const std::string name = fs::path(words[0]).filename();
    const auto on_tick = [&, began = std::chrono::steady_clock::now()] {
        if (options_.seconds) platform::ProcessLimits{std::chrono::seconds(*options_.seconds)}.check(name, began);
    };
    result.status = platform::supervise(
        {.command = words,
         .folder = options_.folder,
         .environment = {{"LC_ALL", "C"}, {"TMPDIR", plain_scratch_.path()}, {"PWD", options_.folder}},
         .memory = options_.seconds ? limits::kCompileBytes : 0,
         .on_output = on_output,
         .on_tick = on_tick},
        options_.cancel);
    if (options_.cancel.stop_requested() || platform::interrupt_caught() != 0)
        throw platform::Cancelled(tr("{} was cancelled.", name));
    result.log = as_utf8(std::move(result.log));
    if (!result.ok()) compile::require_finished(name, result.log, scratch_.path());
    return result;
}

void Nvcc::run_or_throw(const Words& words) const {
    if (const ToolResult result = run(words); !result.ok())
        throw platform::ProcessError(std::string(trimmed(result.log)));
}

Nvcc::Words Nvcc::start_of_command() const {
    Words words = {compile::Toolchain::find().nvcc, "-ccbin", host_compiler_};
    if (options_.openmp) words.emplace_back("-Xcompiler=-fopenmp");
    return words;
}

// The folder gets the headers that the flags name. One with old names may be added there later.
Nvcc::Words Nvcc::compile_flags(const fs::path& folder) {
    static const RE2 as_nvcc_takes_it(R"re(([^$`',]|\\,)*|\w+(=[\w.+-]*)?(,[A-Za-z_]\w*(=[\w.+-]*)?)*)re", RE2::Latin1);
    Words words = start_of_command();
    fs::create_directories(folder / "include/crt");
    words.push_back("-I" + (folder / "include").string());
    for (const std::string& each : command_.include_folders)
        // Another toolkit's headers do not fit this compiler.
        if (std::error_code missing; !fs::exists(options_.folder / each / "crt/host_config.h", missing))
            words.push_back("-I" + plain_name_for(each));
    fs::create_directory_symlink(platform::data_path("include"), folder / "stand-ins");
    words.push_back("-Xcompiler=-idirafter" + (folder / "stand-ins").string());
    std::string definitions;
    for (const std::string& macro : command_.macros) {
        const size_t equals = macro.find('=');
        if (RE2::FullMatch(macro, as_nvcc_takes_it))
            words.push_back("-D" + macro);
        else
            definitions += fmt::format("#define {} {}\n", macro.substr(0, equals),
                                       equals == std::string::npos ? "1" : macro.substr(equals + 1));
    }
    if (!definitions.empty()) {
        platform::write_scratch(folder / "macros.h", definitions);
        words.insert(words.end(), {"-include", folder / "macros.h"});
    }
    if (command_.relocatable) words.emplace_back("-rdc=true");
    if (!command_.language.empty()) words.insert(words.end(), {"-x", command_.language});
    words.insert(words.end(), command_.flags.begin(), command_.flags.end());
    return words;
}

// The compiler stops after the first of its passes that fails, so each attempt may show more.
CompiledObject Nvcc::accepting_old_code(const fs::path& folder, bool is_c,
                                        const std::function<ToolResult(const Words&)>& attempt) const {
    static const RE2 needs_newer(R"(error:? .*requires (at least )?C\+\+ ?1[47])", RE2::Latin1);
    CompiledObject made{.record = {.relocatable = command_.relocatable,
                                   .capability = command_.target(),
                                   .too_old_capability = command_.capability == 0 && !command_.old_architecture.empty(),
                                   .old_standard = is_c ? "" : command_.old_standard,
                                   .standard = is_c ? "" : command_.standard}};
    ObjectRecord& record = made.record;
    for (bool again = true; again;) {
        Words more;
        if (!record.standard.empty()) more.push_back("-std=" + record.standard);
        if (!record.old_names.empty()) {
            for (const auto& [name, text] : headers_with(record.old_names))
                platform::write_scratch(folder / "include" / name, text);
            more.insert(more.end(), {"-include", "cuda_runtime.h"});
        }
        made.result = attempt(more);
        if (made.result.ok()) break;
        again =
            !record.standard.empty() && record.standard < "c++17" && RE2::PartialMatch(made.result.log, needs_newer);
        if (again && record.old_standard.empty()) record.old_standard = record.standard;
        if (again) record.standard = "c++17";
        for (const OldNameUse& use : old_names_in(made.result.log))
            if (std::ranges::count(record.old_names, use) == 0) {
                record.old_names.push_back(use);
                again = true;
            }
    }
    return made;
}

CompiledObject Nvcc::hand_on() {
    const fs::path folder = new_folder();
    Words words = compile_flags(folder);
    words.push_back(fmt::format("-arch=sm_{}{}", command_.target(), command_.capability_suffix));
    if (command_.goal != NvccCommand::Goal::Other && !command_.goal_flag.empty()) words.push_back(command_.goal_flag);
    for (const auto& [option, value] : {std::pair{"-o", command_.output},
                                        {"-odir", command_.output_folder},
                                        {"-MF", command_.dependency_file},
                                        {"-MT", command_.dependency_target}})
        if (!value.empty()) words.insert(words.end(), {option, value});
    for (const Words& list : {command_.dependency_flags, command_.sources, command_.objects, command_.strays})
        words.insert(words.end(), list.begin(), list.end());
    for (const std::string& name : command_.sources)
        if ((options_.folder / name).native().find_first_of("$`\"\\") != std::string::npos)
            throw InputError(
                tr("nvcc cannot do this with {}, since its path has a quote, a backslash or a dollar sign.",
                   (options_.folder / name).string()));
    CompiledObject made = accepting_old_code(folder, false, [&](const Words& more) {
        Words all = words;
        all.insert(all.end(), more.begin(), more.end());
        return run(all);
    });
    // A rule for make must not name what is about to be removed.
    RE2::GlobalReplace(&made.result.output,
                       fmt::format(R"( \\\n +{}\S*)", RE2::QuoteMeta(plain_scratch_.path().native())), "");
    return made;
}

std::string without_statistics(std::string log) {
    static const RE2 statistics(R"((?m)^(ptxas info|\s+\d+ bytes stack frame).*\n)", RE2::Latin1);
    RE2::GlobalReplace(&log, statistics, "");
    return log;
}

std::string refusal_in(const std::string& log) {
    static const RE2 symbol(
        R"(undefined reference to `(?:__)?((?:cu(?:da|blas|fft|rand|sparse|solver|dnn)?|nppi?|nccl|nvml|nvrtc|nvtx)[A-Z]\w*?)(?:_v\d)?')"),
        on_device(R"(Undefined reference to '_*cuda(CDP|Launch|GetParameterBuffer))");
    if (std::string refusal = compile::refusal_of_library(log); !refusal.empty()) return refusal;
    if (RE2::PartialMatch(log, on_device))
        return tr("Warpbook cannot launch a kernel from a kernel (dynamic parallelism).");
    std::set<std::string> names;
    std::string_view rest = log;
    for (std::string name; RE2::FindAndConsume(&rest, symbol, &name);) names.insert(name);
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : ", ") + name;
    return list.empty() ? "" : tr("The program makes calls that Warpbook does not simulate: {}.", list);
}

// A program may have been built with other compilers than today's, so theirs are known by their shape.
bool is_learners_file(const fs::path& file) {
    static const RE2 of_system(R"(^/usr/(include|lib|lib64|local/include)/|/include/c\+\+/|/share/warpbook/include/)",
                               RE2::Latin1);
    std::error_code error;
    const fs::path real = fs::canonical(file, error);
    if (error || RE2::PartialMatch(real.native(), of_system)) return false;
    for (fs::path folder = real.parent_path(); folder.has_relative_path(); folder = folder.parent_path())
        if (fs::exists(folder / "crt/host_config.h", error) || fs::exists(folder / "conda-meta", error)) return false;
    return true;
}

}  // namespace wb::program

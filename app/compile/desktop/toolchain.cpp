#include "compile/desktop/toolchain.hpp"

#include <fcntl.h>
#include <re2/re2.h>
#include <unistd.h>

#include <atomic>

#include "platform/installation.hpp"
#include "platform/system.hpp"
#include "platform/toml_table.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::compile {
namespace {

namespace fs = std::filesystem;

// A tool that runs out of room does not always say so. It may leave a file cut short, which the next tool blames on
// the code. By then nvcc has removed its files, so the question is whether there is room for as much as it writes.
bool has_room(const fs::path& folder) {
    constexpr off_t kBytesOfACompilation = 16 << 20;
    static std::atomic<uint64_t> probes = 0;
    const fs::path probe = folder / fmt::format("room-{}", ++probes);
    const int descriptor = open(probe.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) return false;
    unlink(probe.c_str());
    const int error = posix_fallocate(descriptor, 0, kBytesOfACompilation);
    close(descriptor);
    return error != ENOSPC && error != EDQUOT && error != EFBIG;
}

fs::path installed_prefix() { return platform::cache_folder() / "nvcc-13.0"; }  // see third_party/install-nvcc.sh

bool is_installed() {
    std::error_code missing;
    return fs::exists(installed_prefix() / ".complete", missing);
}

// Warpbook itself may be on PATH under that name.
fs::path nvcc_on_path() {
    const std::string folders = platform::environment_variable("PATH");
    for (const std::string_view folder : split(folders, ':'))
        if (const fs::path nvcc = fs::path(folder) / "nvcc";
            access(nvcc.c_str(), X_OK) == 0 && fs::canonical(nvcc).filename() != "warpbook")
            return fs::absolute(nvcc);
    return {};
}

Toolchain look_for_tools() {
    Toolchain tools{.host_compiler = "g++", .include_folder = platform::data_path("cuda")};
    if (is_installed()) {
        const fs::path programs = fs::canonical(installed_prefix()) / "bin";
        tools.nvcc = programs / "nvcc";
        tools.host_compiler = programs / "x86_64-conda-linux-gnu-g++";
    } else {
        tools.nvcc = nvcc_on_path();
    }
    if (!tools.nvcc.empty()) {
        const fs::path toolkit = fs::weakly_canonical(tools.nvcc).parent_path().parent_path();
        for (const char* headers : {"include", "targets/x86_64-linux/include"})
            if (fs::exists(toolkit / headers / "cccl")) tools.include_folder = toolkit / headers;
    }
    if (const fs::path own = platform::library_path("clang/bin/clang-22"); fs::exists(own)) tools.clang = own;
    const fs::path list = platform::data_path("toolchain.toml");
    if (!fs::exists(list)) return tools;
    const auto built_with = platform::TomlTable::read(list, 1);
    if (fs::exists(built_with.text("clang"))) tools.clang = built_with.text("clang");
    if (!fs::exists(built_with.text("nvcc"))) return tools;
    return {built_with.text("nvcc"), tools.clang, built_with.text("host_compiler"), built_with.text("include")};
}

}  // namespace

const Toolchain& Toolchain::find() {
    static const Toolchain found = look_for_tools();
    if (!found.nvcc.empty() || !is_installed()) return found;
    static const Toolchain installed_since = look_for_tools();
    return installed_since;
}

// conda-forge's are beside its compiler, with the same start to their names.
std::string Toolchain::binary_utility(const std::string& name) const {
    const std::string beside = host_compiler.substr(0, host_compiler.size() - std::string_view("g++").size()) + name;
    return access(beside.c_str(), X_OK) == 0 ? beside : name;
}

std::string why_no_nvcc() {
    return tr(
        "nvcc is not installed. The command warpbook install-nvcc installs it, and so does a button in My program.");
}

platform::ProcessResult run_compiler(const std::vector<std::string>& command, const fs::path& folder,
                                     const std::stop_token& cancel) try {
    platform::ProcessResult finished = platform::run_tool(command, folder,
                                                          {.limit = std::chrono::seconds(limits::kCompileSeconds),
                                                           .cancel = cancel,
                                                           .memory = limits::kCompileBytes,
                                                           .temporary_files_in_folder = true});
    finished.output = as_utf8(std::move(finished.output));
    finished.errors = as_utf8(std::move(finished.errors));
    if (finished.status != 0) require_finished(fs::path(command[0]).filename(), finished.errors, folder);
    return finished;
} catch (const platform::TimedOut&) {
    refuse_as_too_slow(limits::kCompileSeconds);
}

void refuse_as_too_slow(int seconds) {
    throw platform::ProcessError(
        tr("Compiling this code takes more than the limit of {} seconds. Does a macro or a template grow without end?",
           seconds));
}

void require_finished(const std::string& compiler, std::string_view log, const fs::path& folder) {
    // Quoted source is indented, and the words of an #error follow a line number, so neither can match.
    static const RE2 exhausted(
        R"((?m)^(virtual memory exhausted|LLVM ERROR: out of memory|cc1plus: out of memory|)"
        R"(\S([^:\n]|:[^\d\n])*(error|fatal) *: ([Oo]ut of memory|Memory allocation failure)|terminate.*bad_alloc))",
        RE2::Latin1),
        full(R"((?m)^\S.*(No space left on device|Disk quota exceeded|File too large)'?$|^File size limit exceeded|)"
             R"(^\S+ ([Ff]atal )?error: (when writing output to|error (writing to|closing)|can't (write|close)) )",
             RE2::Latin1),
        killed(R"((?m)^(Killed$|\S.*(died due to signal 9|Killed signal terminated)))", RE2::Latin1);
    if (RE2::PartialMatch(log, exhausted))
        throw platform::ProcessError(
            tr("Compiling this code takes more than the limit of {} GB of memory. Does a macro or a template grow "
               "without end?",
               limits::kCompileBytes >> 30));
    if (!folder.empty() && (RE2::PartialMatch(log, full) || !has_room(folder)))
        throw platform::ProcessError(tr(
            "The compiler has no room for its temporary files. Free some, or let the environment variable TMPDIR name "
            "another place."));
    if (RE2::PartialMatch(log, killed)) throw platform::ProcessError(tr("{} ended unexpectedly.", compiler));
}

std::string refusal_of_library(std::string_view log) {
    static const RE2 header(
        R"(error: ((?:cu(?:blas|fft|sparse|solver|dnn|tensor|tlass|pti|file)|npp|nccl|nv(?:ml|tx|ToolsExt|jpeg|shmem))\S*|)"
        R"(curand(?:_kernel)?\.h): No such)",
        RE2::Latin1);
    std::string name;
    return RE2::PartialMatch(log, header, &name)
               ? tr("The code includes {}, which belongs to a library that Warpbook does not simulate.", name)
               : "";
}

}  // namespace wb::compile

// On the desktop NVRTC compiles first, because it is quick. nvcc takes what NVRTC cannot, and has the last word. Where
// there is no nvcc, clang and the translator stand in for it. OpenCL C goes to clang.
#include "compile/compiler.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cereal/types/string.hpp>

#include "compile/choice.hpp"
#include "compile/clang/pipeline.hpp"
#include "compile/desktop/clang.hpp"
#include "compile/desktop/nvrtc.hpp"
#include "compile/desktop/shared_types.hpp"
#include "compile/desktop/toolchain.hpp"
#include "platform/system.hpp"
#include "text/source.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::compile {
namespace {

namespace fs = std::filesystem;

// nvcc passes file names through a shell, so it sees a plain name and a link to the folder, whatever the learner's are.
CompileResult with_nvcc(const CompileRequest& request, std::vector<std::string> own_flags,
                        const std::stop_token& cancel) {
    constexpr const char* kSeparately = "-rdc=true";
    std::vector<std::string> flags = own_flags;
    const platform::TemporaryFolder folder;
    const std::string& name = request.source.name;
    std::string text = "#line 1 \"" + name + "\"\n" + for_compiler(request.source.text) + "\n";
    if (!request.instance.empty()) text += "void* warpbook_instance = (void*)&" + request.instance + ";\n";
    platform::write_scratch(folder.path() / "warpbook-input.cu", text);
    if (!request.source.folder.empty())
        fs::create_directory_symlink(fs::absolute(request.source.folder), folder.path() / "own");
    fs::create_directory_symlink(platform::data_path("include"), folder.path() / "stand-ins");

    std::vector<std::string> command = Toolchain::find().nvcc_command();
    // NVRTC knows printf and assert unasked, and a kernel that it accepts must not fail here for want of a header.
    flags.insert(flags.end(), {"-include", "stdio.h,assert.h,stdint.h", "-std=c++20", "-Iown", "-Istand-ins",
                               "warpbook-input.cu", "-o", "output"});
    command.insert(command.end(), flags.begin(), flags.end());
    const platform::ProcessResult finished = run_compiler(command, folder.path(), cancel);
    CompileResult result{.ok = finished.status == 0, .log = finished.errors + finished.output};
    if (const std::string refusal = refusal_of_library(result.log); !refusal.empty())
        throw platform::ProcessError(refusal);
    // A launch from a kernel is valid CUDA that only needs a flag.
    if (!result.ok && flags.front() != kSeparately && result.log.find("separate compilation") != std::string::npos &&
        result.log.find("must be configured") == std::string::npos) {
        own_flags.insert(own_flags.begin(), kSeparately);
        return with_nvcc(request, own_flags, cancel);
    }
    for (size_t at = 0; (at = result.log.find("warpbook-input.cu", at)) != std::string::npos; at += name.size())
        result.log.replace(at, std::string_view("warpbook-input.cu").size(), name);
    if (result.ok && std::ranges::count(flags, "-ptx") != 0)
        result.ptx = platform::read_text(folder.path() / "output", limits::kLogBytes);
    return result;
}

// Host code and the system's headers are no mistake, but NVRTC does not take them.
bool is_beyond_nvrtc(const std::string& log, const std::string& code) {
    static const RE2 system_header(
        R"re(open source file "[^"]+".*\n\s*#\s*include\s*(?:<|"(?:cuda|coop|curand|cublas|cufft|cuComplex|cub/|thrust/)))re",
        RE2::Latin1);
    // Where nothing launches or calls CUDA, an unmarked function is one that has forgotten its __device__.
    static const RE2 host_side(R"(<<<|\b(main|cuda[A-Z]\w*)\s*\()", RE2::Latin1);
    return RE2::PartialMatch(log, system_header) || (log.find("allowed in JIT mode") != std::string::npos &&
                                                     RE2::PartialMatch(without_comments(code), host_side));
}

}  // namespace

struct Compiler::State {
    Nvrtc nvrtc;
};

Compiler::Compiler() : state_(std::make_unique<State>()) {}
Compiler::~Compiler() = default;

bool has_nvcc() { return !Toolchain::find().nvcc.empty(); }

CompileResult Compiler::to_ptx(const CompileRequest& request, const std::stop_token& cancel) {
    if (is_clang_chosen()) return with_translator(request, cancel);
    // clang's own back end drops lines and variables even without optimisation.
    if (request.source.is_opencl())
        return request.mode == Mode::Debug ? with_translator(request, cancel) : with_clang(request, cancel);
    if (request.mode == Mode::Debug && request.source.text.find("__shared__") != std::string::npos) {
        CompileRequest described = request;
        described.source.text = with_shared_types(request.source.text);
        if (CompileResult result = state_->nvrtc.to_ptx(described, cancel); result.ok) return result;
    }
    CompileResult result = state_->nvrtc.to_ptx(request, cancel);
    if (result.ok) return result;
    if (!has_nvcc())
        return is_beyond_nvrtc(result.log, request.source.text) ? with_translator(request, cancel) : result;
    return with_nvcc(request,
                     {"-ptx", fmt::format("-arch=compute_{}", request.source.capability),
                      request.mode == Mode::Debug ? "-G" : "-lineinfo"},
                     cancel);
}

std::optional<CompileResult> check_with_nvcc(const CompileRequest& request, const std::stop_token& cancel) {
    if (!has_nvcc() || request.source.is_opencl()) return std::nullopt;
    return with_nvcc(request, {"-cubin", fmt::format("-arch=sm_{}", request.source.capability)}, cancel);
}

std::optional<Resources> resources_of(const std::string& ptx, const std::string& kernel, int capability,
                                      const std::stop_token& cancel) {
    if (!has_nvcc()) return std::nullopt;
    const platform::TemporaryFolder folder;
    platform::write_scratch(folder.path() / "input.ptx", ptx);
    std::vector<std::string> command = Toolchain::find().nvcc_command();
    command.insert(command.end(),
                   {"-cubin", "-arch=sm_" + std::to_string(capability), "--resource-usage", "input.ptx"});
    const platform::ProcessResult finished = run_compiler(command, folder.path(), cancel);
    const std::string log = finished.errors + finished.output;
    Resources used;
    std::string rest;
    if (!RE2::PartialMatch(log,
                           RE2("(?s)entry function '" + RE2::QuoteMeta(kernel) + R"('.*?Used (\d+) registers([^\n]*))"),
                           &used.registers, &rest))
        return std::nullopt;
    RE2::PartialMatch(rest, R"((\d+) bytes smem)", &used.shared_bytes);
    return used;
}

}  // namespace wb::compile

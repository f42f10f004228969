#include "compile/clang/sources.hpp"

#include <re2/re2.h>

#include "compile/clang/device_code.hpp"
#include "compile/clang/front_end.hpp"
#include "compile/clang/learners_log.hpp"
#include "compile/clang/nvcc_rules.hpp"
#include "compile/clang/prelude_parts.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::compile {
namespace {

// clang sees a plain name, and its messages have the learner's.
platform::ProcessResult run_front_end(const CompileRequest& request, const std::string& text,
                                      std::vector<std::string> arguments, const std::stop_token& cancel) {
    const Source& source = request.source;
    const std::string input = source.is_opencl() ? "warpbook-input.cl" : "warpbook-input.cu";
    add_words(arguments,
              "-triple nvptx64-nvidia-cuda -emit-llvm -disable-free -disable-llvm-verifier -relaxed-aliasing "
              "-fgnuc-version=4.2.1 "
              "-fno-threadsafe-statics -fdebug-compilation-dir=. -ferror-limit 100 -nostdsysteminc -nobuiltininc");
    if (!source.folder.empty()) arguments.emplace_back("-Iown");
    arguments.push_back(input);
    ClangJob job{std::move(arguments), {}, source.folder};
    if (!source.is_opencl()) job.files = macro_guards(text);
    job.files.emplace_back(input, "#line 1 \"" + source.name + "\"\n" + for_compiler(text) + "\n");
    platform::ProcessResult finished = run_clang(job, cancel);
    static const RE2 own_path(R"((?m)^(In file included from )?own/)", RE2::Latin1);
    std::string folder = source.folder;
    RE2::GlobalReplace(&folder, RE2(R"(\\)", RE2::Latin1), R"(\\\\)");
    RE2::GlobalReplace(&finished.errors, own_path, R"(\1)" + folder + "/");
    return finished;
}

// Anything else is a failure of clang itself.
bool blames_the_source(const platform::ProcessResult& step) {
    static const RE2 placed(R"(:\d+:\d+: (fatal )?error: )", RE2::Latin1);
    return step.status != 0 && RE2::PartialMatch(step.errors, placed);
}

}  // namespace

void add_words(std::vector<std::string>& arguments, std::string_view text) {
    for (const std::string_view word : split(text, ' ')) arguments.emplace_back(word);
}

void require_success(const platform::ProcessResult& step) {
    if (step.status != 0)
        throw platform::ProcessError(
            tr("Warpbook cannot turn this kernel into PTX: {}", split(step.errors, '\n').front()));
}

FrontEndResult read_cuda(const CompileRequest& request, const std::stop_token& cancel) {
    std::vector<std::string> arguments = {"-target-cpu", fmt::format("sm_{}", request.source.capability)};
    add_words(arguments,
              "-x cuda -std=c++20 -fcuda-is-device -aux-triple x86_64-unknown-linux-gnu -target-feature +ptx90 "
              "-fcuda-allow-variadic-functions -fcxx-exceptions -fexceptions -ffp-contract=fast");
    // What nvcc lets through must compile, and a mistake must stay in the code for the checks to find.
    add_words(
        arguments,
        "-Wno-error=c++11-narrowing -Wno-register -fno-strict-return -fno-finite-loops -fno-delete-null-pointer-checks "
        "-no-enable-noundef-analysis -fno-jump-tables -fno-builtin-malloc");
    // What nvcc warns of or refuses must not pass in silence.
    add_words(arguments, "-Wuninitialized -Wno-sometimes-uninitialized -Wcuda-compat -Werror=unicode-whitespace");
    add_words(arguments, request.mode == Mode::Debug ? "-O0 -debug-info-kind=limited"
                                                     : "-O2 -disable-llvm-passes -debug-info-kind=line-tables-only");
    DeviceCode code(request);
    platform::ProcessResult front;
    do {
        std::vector<std::string> all = prelude_flags(code.text());
        all.insert(all.end(), arguments.begin(), arguments.end());
        front = run_front_end(request, code.text(), std::move(all), cancel);
    } while (code.try_again(front));
    if (!code.refusal().empty()) throw platform::ProcessError(code.refusal());
    if (!blames_the_source(front)) require_success(front);
    CompileResult result{.ok = front.status == 0,
                         .log = code.missing_headers() + learners_log(front.errors, request.source.text, code.text())};
    apply_nvcc_rules(request.source, front.output, result);
    return {std::move(result), {std::move(front.output)}};
}

FrontEndResult read_opencl(const CompileRequest& request, const std::string& built_ins, const std::stop_token& cancel) {
    const bool stepping = request.mode == Mode::Debug;
    const auto read_as = [&](const std::string& version) {
        std::vector<std::string> arguments = {"-cl-std=" + version, "-mlink-builtin-bitcode", built_ins};
        add_words(
            arguments,
            "-x cl -target-cpu sm_75 -target-feature +ptx78 -D__OPENCL_VERSION__=120 -cl-kernel-arg-info "
            "-ffp-contract=on "
            "-cl-ext=+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,+cl_khr_fp16 -finclude-default-header "
            "-fdeclare-opencl-builtins -isystem warpbook/opencl -dwarf-version=2");
        // Without optimisation, C99's rules give no body to a function that is only marked `inline`.
        add_words(arguments, stepping ? "-O0 -disable-O0-optnone -debug-info-kind=limited -fgnu89-inline"
                                      : "-O2 -disable-llvm-passes -debug-info-kind=line-directives-only");
        // Whatever any device offers is declared, so that what Warpbook lacks is refused as its own limit.
        if (version != "CL1.2") add_words(arguments, "-cl-ext=+all -D__opencl_c_work_group_collective_functions");
        return run_front_end(request, request.source.text, std::move(arguments), cancel);
    };
    platform::ProcessResult front = read_as("CL1.2");
    bool needs_version_2 = false;
    // Drivers compile as 1.2 unless told otherwise, but a name that 2.0 brought is no mistake of the learner's.
    if (front.status != 0 && RE2::PartialMatch(front.errors, "undeclared identifier|unknown type name"))
        if (platform::ProcessResult newer = read_as("CL2.0"); newer.status == 0) {
            front = std::move(newer);
            needs_version_2 = true;
        }
    if (blames_the_source(front)) return {{.log = front.errors}};
    require_success(front);
    AdaptedIr ir = adapt_to_cuda(std::move(front.output), stepping);
    return {{.ok = true, .log = front.errors, .opencl = ptx::OpenClInfo{ir.kernels, needs_version_2}}, std::move(ir)};
}

}  // namespace wb::compile

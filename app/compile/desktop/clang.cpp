#include "compile/desktop/clang.hpp"

#include "compile/clang/front_end.hpp"
#include "compile/clang/sources.hpp"
#include "compile/desktop/toolchain.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"

namespace wb::compile {

platform::ProcessResult run_clang(const ClangJob& job, const std::stop_token& cancel) {
    namespace fs = std::filesystem;
    if (Toolchain::find().clang.empty())
        throw platform::ProcessError(tr("This code needs clang 22, which is not installed: see warpbook doctor."));
    const platform::TemporaryFolder folder;
    for (const auto& [name, text] : job.files) platform::write_scratch(folder.path() / name, text);
    fs::create_directory_symlink(platform::data_path("clang"), folder.path() / "warpbook");
    if (!job.own_folder.empty()) fs::create_directory_symlink(fs::absolute(job.own_folder), folder.path() / "own");
    std::vector<std::string> command = {Toolchain::find().clang, "-cc1", "-o", "-"};
    command.insert(command.end(), job.arguments.begin(), job.arguments.end());
    return run_compiler(command, folder.path(), cancel);
}

CompileResult with_clang(const CompileRequest& request, const std::stop_token& cancel) {
    auto [result, ir] = read_opencl(request, platform::data_path("opencl.bc"), cancel);
    if (!result.ok) return result;
    ClangJob job{.files = {{"input.ll", std::move(ir.text)}}};
    add_words(
        job.arguments,
        "-triple nvptx64-nvidia-cuda -S -target-cpu sm_75 -target-feature +ptx78 -disable-free -disable-llvm-verifier "
        "-mrelocation-model static -mframe-pointer=all -ffp-contract=on -no-integrated-as -fno-dwarf-directory-asm "
        "-fno-verbose-asm -x ir input.ll");
    add_words(job.arguments, "-O2 -vectorize-loops -vectorize-slp");
    platform::ProcessResult back = run_clang(job, cancel);
    require_success(back);
    result.ptx = with_local_arrays_declared(std::move(back.output), ir.float_arrays);
    return result;
}

}  // namespace wb::compile

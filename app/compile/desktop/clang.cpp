#include "compile/desktop/clang.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "compile/desktop/toolchain.hpp"
#include "compile/opencl_ir.hpp"
#include "platform/system.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::compile {
namespace {

// Every pass of -O1 but those that inline the built-ins and put variables into registers. What is left is what nvcc
// makes with -G: each access as written, and only arrays on the stack. Plain -O0 keeps every variable there.
constexpr const char* kWithoutOptimisations =
    "-opt-disable=adce,alignment-from-assumptions,bdce,called-value-propagation,constmerge,deadargelim,div-rem-pairs,"
    "early-cse,elim-avail-extern,float2int,function-attrs,globalopt,indvars,infer-alignment,inferattrs,inline,"
    "instcombine,instsimplify,ipsccp,libcalls-shrinkwrap,licm,loop-deletion,loop-distribute,loop-idiom,"
    "loop-instsimplify,loop-load-elim,loop-rotate,loop-simplifycfg,loop-sink,loop-unroll,loop-unroll-full,"
    "loop-vectorize,memcpyopt,reassociate,rpo-function-attrs,sccp,simple-loop-unswitch,simplifycfg,tailcallelim,"
    "vector-combine,globaldce";

class Clang {
public:
    Clang(const CompileRequest& request, const std::stop_token& cancel) : request_(request), cancel_(cancel) {
        platform::write_scratch(folder_.path() / "warpbook-input.cl",
                                "#line 1 \"" + request.source.name + "\"\n" + for_compiler(request.source.text) + "\n");
    }

    platform::ProcessResult to_ir(const std::string& version) const {
        std::vector<std::string> flags = {
            "-cl-std=" + version,
            "-D__OPENCL_VERSION__=120",
            "-Xclang",
            "-cl-ext=+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,+cl_khr_fp16",
            "-cl-kernel-arg-info",
            "-fno-discard-value-names",
            "-fno-strict-aliasing",
            "-gline-directives-only",
            "-fdebug-compilation-dir=.",
            "-Xclang",
            "-mlink-builtin-bitcode",
            "-Xclang",
            platform::data_path("opencl.bc"),
            "-emit-llvm",
            "warpbook-input.cl"};
        if (stepping())
            flags.insert(flags.end(), {"-O1", "-mllvm", kWithoutOptimisations});
        else
            flags.insert(flags.end(), {"-O2", "-Xclang", "-disable-llvm-passes"});
        // Whatever any device offers is declared, so that what Warpbook lacks is refused as its own limit.
        if (version != "CL1.2")
            flags.insert(flags.end(), {"-Xclang", "-cl-ext=+all", "-D__opencl_c_work_group_collective_functions"});
        if (!request_.source.folder.empty()) flags.push_back("-I" + request_.source.folder);
        return run(flags);
    }

    platform::ProcessResult to_ptx(const std::string& ir) const {
        platform::write_scratch(folder_.path() / "input.ll", ir);
        return run({stepping() ? "-O0" : "-O2", "-fno-dwarf-directory-asm", "-fno-verbose-asm", "input.ll"});
    }

    bool stepping() const { return request_.mode == Mode::Debug; }

private:
    platform::ProcessResult run(std::vector<std::string> command) const {
        command.insert(command.begin(),
                       {Toolchain::find().clang, "--no-default-config", "--target=nvptx64-nvidia-cuda", "-nogpulib",
                        "--cuda-path=.", "-march=sm_75", "--cuda-feature=+ptx78", "-Wno-unused-command-line-argument",
                        "-fno-crash-diagnostics", "-S", "-o", "-"});
        return run_compiler(command, folder_.path(), cancel_);
    }

    const CompileRequest& request_;
    const std::stop_token& cancel_;
    platform::TemporaryFolder folder_;
};

// For a failure that points at no place in the source.
void require_success(const platform::ProcessResult& step) {
    if (step.status != 0)
        throw platform::ProcessError(
            tr("Warpbook cannot turn this OpenCL kernel into PTX: {}", split(step.errors, '\n').front()));
}

}  // namespace

CompileResult with_clang(const CompileRequest& request, const std::stop_token& cancel) {
    if (Toolchain::find().clang.empty())
        throw platform::ProcessError(tr("OpenCL kernels need clang 22, which is not installed: see warpbook doctor."));
    const Clang clang(request, cancel);
    platform::ProcessResult front = clang.to_ir("CL1.2");
    bool needs_version_2 = false;
    // Drivers compile as 1.2 unless told otherwise, but a name that 2.0 brought is no mistake of the learner's.
    if (front.status != 0 && RE2::PartialMatch(front.errors, "undeclared identifier|unknown type name"))
        if (platform::ProcessResult newer = clang.to_ir("CL2.0"); newer.status == 0) {
            front = std::move(newer);
            needs_version_2 = true;
        }
    if (front.status != 0 && RE2::PartialMatch(front.errors, R"(:\d+:\d+: (fatal )?error: )"))
        return {.log = front.errors};
    require_success(front);

    const AdaptedIr ir = adapt_to_cuda(std::move(front.output), clang.stepping());
    platform::ProcessResult back = clang.to_ptx(ir.text);
    require_success(back);
    return {.ok = true,
            .ptx = with_local_arrays_declared(std::move(back.output), ir.float_arrays),
            .log = front.errors,
            .opencl = ptx::OpenClInfo{ir.kernels, needs_version_2}};
}

}  // namespace wb::compile

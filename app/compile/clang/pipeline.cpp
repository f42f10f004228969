#include "compile/clang/pipeline.hpp"

#include "compile/clang/front_end.hpp"
#include "compile/clang/sources.hpp"
#include "compile/clang/weak_variables.hpp"
#include "compile/translate/struct_copies.hpp"
#include "compile/translate/translate.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::compile {
namespace {

// The optimiser asks the target's back end what things cost, and only the desktop's clang has NVPTX's. So it runs apart
// from the front end, for a target that has no back end anywhere, and gives the same code on every platform.
std::string optimised(std::string ir, Mode mode, const std::stop_token& cancel) {
    std::vector<std::string> arguments;
    add_words(arguments, "-triple spir64 -x ir input.ll -emit-llvm -disable-free -disable-llvm-verifier -w");
    add_words(arguments, mode == Mode::Debug ? "-O0" : "-O2 -funroll-loops");
    for (const char* option : {
             // These copy branches, which parts a warp's lanes for longer; rename variables; or make byte copies of
             // loops.
             "-opt-disable=jump-threading,globalopt,loop-idiom,loop-vectorize,vector-combine,float2int,div-rem-pairs",
             // nvcc inlines almost everything, and unrolls long loops.
             "-inline-threshold=20000",
             "-unroll-threshold=1200",
             "-indvars-widen-indvars=false",
             "-instcombine-max-copied-from-constant-users=0",
             "-pick-merged-source-locations",
         })
        arguments.insert(arguments.end(), {"-mllvm", option});
    const WeakVariables variables(ir);
    platform::ProcessResult finished = run_clang({arguments, {{"input.ll", std::move(ir)}}}, cancel);
    require_success(finished);
    variables.restore(finished.output);
    return std::move(finished.output);
}

}  // namespace

CompileResult with_translator(const CompileRequest& request, const std::stop_token& cancel) {
    const bool is_opencl = request.source.is_opencl();
    auto [result, ir] = is_opencl ? read_opencl(request, "warpbook/opencl.bc", cancel) : read_cuda(request, cancel);
    if (!result.ok) return result;
    try {
        if (!is_opencl && request.mode == Mode::Optimised) ir.text = with_typed_copies(ir.text);
        // An OpenCL kernel's body has yet to be inlined into it.
        if (is_opencl || request.mode == Mode::Optimised) ir.text = optimised(std::move(ir.text), request.mode, cancel);
        result.ptx = translate(ir.text, request);
    } catch (const Unsupported& limit) {
        throw platform::ProcessError(limit.what());
    } catch (const std::logic_error& surprise) {
        throw platform::ProcessError(tr("Warpbook cannot turn this kernel into PTX: {}", surprise.what()));
    }
    if (is_opencl) result.ptx = with_local_arrays_declared(std::move(result.ptx), ir.float_arrays);
    return result;
}

}  // namespace wb::compile

#include "compile/opencl.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "compile/opencl_ir.hpp"
#include "platform/system.hpp"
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

constexpr std::string_view kVersionNote = "// OpenCL C 2.0\n";

class Clang {
public:
    Clang(const Request& request, const std::stop_token& cancel) : request_(request), cancel_(cancel) {
        platform::write_text(folder_.path() / "warpbook-input.cl",
                             "#line 1 \"" + request.source.name + "\"\n" + request.source.text + "\n");
    }

    platform::Finished to_ir(const std::string& version) const {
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

    platform::Finished to_ptx(const std::string& ir) const {
        platform::write_text(folder_.path() / "input.ll", ir);
        return run({stepping() ? "-O0" : "-O2", "-fno-dwarf-directory-asm", "-fno-verbose-asm", "input.ll"});
    }

    bool stepping() const { return request_.mode == Mode::Stepping; }

private:
    platform::Finished run(std::vector<std::string> command) const {
        command.insert(command.begin(),
                       {Toolchain::find().clang, "--no-default-config", "--target=nvptx64-nvidia-cuda", "-nogpulib",
                        "--cuda-path=.", "-march=sm_75", "--cuda-feature=+ptx78", "-Wno-unused-command-line-argument",
                        "-fno-crash-diagnostics", "-S", "-o", "-"});
        return run_compiler(command, folder_.path(), cancel_);
    }

    const Request& request_;
    const std::stop_token& cancel_;
    platform::TemporaryFolder folder_;
};

// For a failure that points at no place in the source.
void require_success(const platform::Finished& step) {
    if (step.status != 0)
        throw platform::ProcessError(
            tr("Warpbook cannot turn this OpenCL kernel into PTX: {}", split(step.errors, '\n').front()));
}

// clang declares every array as bytes, and loads floats as bits, so nothing else would tell the views what it holds.
void declare_as(std::string& ptx, const std::string& symbol, uint32_t float_bytes) {
    const RE2 declaration(R"(\.shared \.align (\d+) \.b8 )" + RE2::QuoteMeta(symbol) + R"(\[(\d+)\])");
    uint64_t align = 0, bytes = 0;
    if (RE2::PartialMatch(ptx, declaration, &align, &bytes))
        RE2::Replace(&ptx, declaration,
                     fmt::format(".shared .align {} .f{} {}[{}]", align, 8 * float_bytes, symbol, bytes / float_bytes));
}

// ptxas refuses any other byte, even in a comment.
std::string to_ascii(std::string_view text) {
    std::string plain;
    for (const char c : text)
        plain += static_cast<unsigned char>(c) < 0x80 ? std::string(1, c)
                                                      : fmt::format("\\{:02X}", static_cast<unsigned char>(c));
    return plain;
}

std::string finished_ptx(std::string ptx, const AdaptedIr& ir) {
    static const RE2 local_parameter(R"(\.extern (\.shared \.align \d+ \.b8 \w+)\[\])");
    RE2::GlobalReplace(&ptx, local_parameter, R"(\1[16])");
    for (const auto& [symbol, bytes] : ir.float_arrays) declare_as(ptx, symbol, bytes);
    for (const auto& [name, kernel] : ir.kernels) {
        const Dim3 size = kernel.required_size.value_or(Dim3{0, 0, 0});
        ptx += fmt::format("// kernel|{}|{}|{}|{}\n", name, size.x, size.y, size.z);
        for (const OpenClParameter& p : kernel.parameters)
            ptx += fmt::format("// parameter|{}|{}|{}|{}|{}|{}\n", name, static_cast<int>(p.space), p.float_bytes,
                               to_ascii(p.name), to_ascii(p.type), to_ascii(p.base_type));
    }
    return ptx;
}

}  // namespace

Result with_clang(const Request& request, const std::stop_token& cancel) {
    if (Toolchain::find().clang.empty())
        throw platform::ProcessError(tr("OpenCL kernels need clang 22, which is not installed: see warpbook doctor."));
    const Clang clang(request, cancel);
    platform::Finished front = clang.to_ir("CL1.2");
    std::string note;
    // Drivers compile as 1.2 unless told otherwise, but a name that 2.0 brought is no mistake of the learner's.
    if (front.status != 0 && RE2::PartialMatch(front.errors, "undeclared identifier|unknown type name"))
        if (platform::Finished newer = clang.to_ir("CL2.0"); newer.status == 0) {
            front = std::move(newer);
            note = kVersionNote;
        }
    if (front.status != 0 && RE2::PartialMatch(front.errors, R"(:\d+:\d+: (fatal )?error: )"))
        return {.log = front.errors};
    require_success(front);

    const AdaptedIr ir = adapt_to_cuda(std::move(front.output), clang.stepping());
    platform::Finished back = clang.to_ptx(ir.text);
    require_success(back);
    return {.ok = true, .ptx = "// OpenCL C\n" + finished_ptx(std::move(back.output), ir) + note, .log = front.errors};
}

std::map<std::string, OpenClKernel> opencl_kernels(std::string_view ptx) {
    static const RE2 kernel(R"(// kernel\|(.*)\|(\d+)\|(\d+)\|(\d+))"),
        parameter(R"(// parameter\|(.*)\|([0-3])\|(\d)\|(.*)\|(.*)\|(.*))");
    std::map<std::string, OpenClKernel> kernels;
    for (const std::string_view line : lines_of(ptx.substr(std::min(ptx.find("\n// kernel|"), ptx.size())))) {
        std::string name;
        Dim3 size;
        OpenClParameter p;
        int space = 0;
        if (RE2::FullMatch(line, kernel, &name, &size.x, &size.y, &size.z)) {
            kernels[name].required_size = size.x != 0 ? std::optional(size) : std::nullopt;
        } else if (RE2::FullMatch(line, parameter, &name, &space, &p.float_bytes, &p.name, &p.type, &p.base_type)) {
            p.space = static_cast<OpenClParameter::Space>(space);
            for (std::string* text : {&p.name, &p.type, &p.base_type}) *text = unescaped(*text);
            kernels[name].parameters.push_back(std::move(p));
        }
    }
    return kernels;
}

bool needs_opencl_2(std::string_view ptx) { return ptx.ends_with(kVersionNote); }

// Mangled as a static variable of a C++ function, which is how nvcc names a __shared__ array.
std::string local_symbol(std::string_view kernel, std::string_view name) {
    std::string symbol = fmt::format("_ZZ{}{}E{}{}", kernel.size(), kernel, name.size(), name);
    std::ranges::replace_if(symbol, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return symbol;
}

std::string with_local_sizes(std::string ptx, const LocalSizes& sizes) {
    for (const auto& [symbol, bytes] : sizes) {
        const RE2 declaration(R"((\.shared \.align \d+ \.[bf](\d+) )" + symbol + R"()\[\d+\])");
        uint64_t bits = 0;
        if (RE2::PartialMatch(ptx, declaration, nullptr, &bits))
            RE2::Replace(&ptx, declaration, fmt::format(R"(\1[{}])", (8 * bytes + bits - 1) / bits));
    }
    return ptx;
}

}  // namespace wb::compile

#include "compile/clang/prelude_gaps.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "text/text.hpp"

namespace wb::compile {
namespace {

// These are enough to say that a name is real, wherever it is missed.
bool is_toolkit_name(std::string_view name) {
    static const RE2 names(
        R"(thrust|cub|cuda|(curand|cublas|cufft|cusparse|cusolver|nvtx)[A-Z_]\w*|curand|CU[a-z]\w+|cuda\w+_t|CUDART_\w+|)"
        R"(__(pipeline_|nv_|NV_|cluster|vi(add|b|m)|hcmadd|isGridConstant|isCtaShared|isClusterShared|cvta_\w*grid|barrier_sync|)"
        R"(f(add|mul|fma)2_|block_size__|mbarrier_|u128Atomic|pm[0-3]|ballot$|any$|all$)\w*|)"
        R"(h2?tanh_approx|alloca|(tex|surf)(\dD|Cubemap)\w+|(FLT|DBL|LDBL)_(DECIMAL_DIG|EVAL_METHOD|ROUNDS)|LDBL_\w+|)"
        R"(U?INT(MAX|PTR|_LEAST\d+|_FAST\d+)_(MIN|MAX|C)|PRI[diouxX]\w+|M_[A-Z0-9_]+[fl]|u_(char|short|int|long)|)"
        R"((u_|__u?)int(8|16|32|64)_t|(float|double|off|max_align)_t|FP_(NAN|INFINITE|ZERO|SUBNORMAL|NORMAL)|)"
        R"(syncthreads_(and|or|count)|d(add|sub|mul)|double2u?(int|ll)|(float|u?int|u?ll)2double)");
    return RE2::FullMatch(name, names) && !name.starts_with("__nv_bfloat16");
}

// Parts of the standard library that kernels can use with nvcc, at least as types or in constants.
bool is_standard_name(std::string_view name) {
    static const RE2 names(
        R"(array|pair|tuple\w*|complex|bitset|optional|variant|span|string_view|byte|numbers|ratio|bit_\w+|endian|)"
        R"((is|has|add|remove|make|common|aligned|invoke|alignment)_\w+|(con|dis)junction(_v)?|(extent|rank)(_v)?|)"
        R"(\w*iterator\w*|as_const|exchange|strong_order|plus|minus|multiplies|divides|less|greater|addressof|max_align_t|\w+_ordering|popcount|gcd|lcm|lerp|get)");
    return RE2::FullMatch(name, names);
}

bool is_group_name(std::string_view name) {
    static const RE2 names(R"(this_cluster|cluster_group|\w+_(update|async)|barrier_\w+|arrival_token|)"
                           R"(experimental|get_type|cluster_\w+|\w+_clusters|memcpy_async_tx|details)");
    return RE2::FullMatch(name, names);
}

// Of host code, but a struct that a kernel uses may have such a member.
bool is_container(std::string_view name) {
    static const RE2 names(R"(string|(unordered_)?(map|set)|list|deque|queue|\w+_ptr|function|atomic|mutex|\w*stream)");
    return RE2::FullMatch(name, names);
}

// Whether one letter is added, lost or changed, or two have changed places.
bool is_one_slip(std::string_view written, std::string_view meant) {
    while (!written.empty() && !meant.empty() && written.front() == meant.front())
        written.remove_prefix(1), meant.remove_prefix(1);
    while (!written.empty() && !meant.empty() && written.back() == meant.back())
        written.remove_suffix(1), meant.remove_suffix(1);
    return (written.size() <= 1 && meant.size() <= 1) ||
           (written.size() == 2 && std::ranges::is_permutation(written, meant));
}

// Real names of the runtime do differ by a digit, as cudaMemcpy2D and cudaMemcpy3D do.
bool is_misspelt_or_removed(const ClangError& error) {
    static const RE2 removed(R"(cuda(Thread(Synchronize|Exit|[GS]et\w+)|(Bind|Unbind)Texture\w*)|texture|)"
                             R"((memoryC|c)lockRate|deviceOverlap|kernelExecTimeoutEnabled|computeMode)");
    static const RE2 of_runtime(R"(cuda[A-Za-z]+)");
    return error.has_wrong_case() || RE2::FullMatch(error.missing, removed) ||
           (RE2::FullMatch(error.missing, of_runtime) && is_one_slip(error.missing, error.suggestion));
}

// What `error` shows the prelude to lack, or nothing.
std::string lacking_name(const ClangError& error, const outline::Outline& file) {
    static const RE2 library_in_use(R"(using\s+namespace\s+(thrust|cub|cuda|nvcuda)\b)", RE2::Latin1);
    static const RE2 runtime_name(R"((cuda[A-Z]|CUDA_|make_cuda)\w+)");
    const std::string& name = error.missing;
    if (name.empty() || is_misspelt_or_removed(error)) return {};
    const bool in_device_code = file.is_device_at(error.line, error.column);
    if (!error.within.empty()) {
        const bool is_real = error.within == "std" ? is_standard_name(name) || !in_device_code
                             : error.within.starts_with("cooperative_groups")
                                 ? is_group_name(name)
                                 : error.within.starts_with("std::") || error.within == "cudaDeviceProp";
        return is_real ? error.within + "::" + name : "";
    }
    if (is_toolkit_name(name) || (!in_device_code && RE2::FullMatch(name, runtime_name))) return name;

    const auto includes = [&](auto is_wanted) {
        return std::ranges::any_of(file.includes, [&](const outline::Include& each) {
            return is_lacking_header(each.header) && is_wanted(each.header);
        });
    };
    const bool is_type =
        error.message.find("template") != std::string::npos || error.message.starts_with("unknown type");
    if (is_type && (is_standard_name(name) || (is_container(name) && !in_device_code)) &&
        includes([](auto&) { return true; }))
        return "std::" + name;
    if (!error.suggestion.empty()) return {};
    if (std::string library; RE2::PartialMatch(file.source, library_in_use, &library)) return library + "::" + name;
    // The headers of C and of the system have no namespace by which to know their names.
    const auto is_of_c = [](const std::string& header) { return header.ends_with(".h") || header.starts_with('c'); };
    return !in_device_code && includes(is_of_c) ? name : "";
}

// Valid CUDA for which clang has no way. `line` is the one that the error is on.
std::string lacking_feature(const ClangError& error, std::string_view line) {
    static const RE2 initialiser(R"(__shared__[^;]*[=({])", RE2::Latin1);
    static const RE2 copied(R"(type '__\w+_t' binds|operand types \('const __\w+_t' and 'const __\w+_t')", RE2::Latin1);
    static const RE2 owner(R"((\w+)\.$)", RE2::Latin1);
    std::string changed;
    if (error.message.starts_with("no setter")) RE2::PartialMatch(line.substr(0, error.column - 1), owner, &changed);
    if (error.message.starts_with("initialization is not supported for __shared__") &&
        !RE2::PartialMatch(line, initialiser))
        return tr("a __shared__ variable whose type has a constructor that is not empty");
    if (RE2::PartialMatch(error.message, copied) ||
        !outline::is_among(changed, {"", "threadIdx", "blockIdx", "blockDim", "gridDim"}))
        return tr("a copy of a built-in variable that is not declared as uint3 or dim3");
    if (RE2::PartialMatch(error.message, "from '(cooperative_groups::|cg::)?grid_group' to '[\\w:]*thread_group"))
        return tr("a grid_group as a thread_group");
    return {};
}

}  // namespace

bool is_lacking_header(std::string_view header) {
    static const RE2 headers(
        "any|array|atomic|barrier|bit|bitset|charconv|chrono|codecvt|compare|complex|condition_variable|coroutine|"
        "deque|exception|execution|filesystem|format|forward_list|fstream|functional|future|iomanip|ios|iosfwd|istream|"
        "iterator|latch|list|locale|map|memory|mutex|numbers|numeric|optional|ostream|print|queue|random|ranges|ratio|"
        "regex|semaphore|set|shared_mutex|source_location|span|sstream|stack|stdexcept|stop_token|streambuf|string|"
        "string_view|system_error|thread|tuple|typeindex|typeinfo|unordered_(map|set)|valarray|variant|version|"
        "c(ctype|errno|fenv|locale|setjmp|signal|stdarg|stdbool|wchar|wctype)|"
        "(complex|ctype|errno|fenv|locale|setjmp|signal|stdarg|wchar|wctype|"
        "alloca|conio|direct|dirent|dlfcn|fcntl|getopt|io|libgen|malloc|mpi|omp|process|pthread|sched|semaphore|"
        "strings|tchar|termios|unistd|[wW]indows|\\w*intrin|"
        "cublas\\w*|cudnn|cufft\\w*|curand\\w*|cusolver\\w*|cusparse\\w*|nccl|npp\\w*|nvml|nvrtc|nvToolsExt\\w*|mma|"
        "channel_descriptor|common_functions|cuda[A-Z]\\w+|cudart_platform|fatbinary_section|nvPTXCompiler|host_config|"
        "library_types|device_double_functions|cuda_(egl|vdpau|d3d\\d+)_interop|"
        "builtin_types|device_types|driver_functions|host_defines|sm_\\d+_\\w+|(surface|texture)_\\w+|"
        "cuda_(awbarrier\\w*|device_runtime_api|fp[468]|gl_interop|occupancy|pipeline\\w*|profiler_api|"
        "texture_types))\\.h|"
        "nvfunctional|(png|jpeglib|zlib|cblas|fftw3|tgmath|syslog|features)\\.h|"
        "(bits|sys|mach|linux|arpa|netinet|E?GL\\w*|X11|vulkan|SDL\\d|opencv2?|boost|thrust|cub|cuda|crt|nv|nvtx3)/.+");
    return RE2::FullMatch(header, headers);
}

bool is_partial_header(std::string_view header) {
    return outline::is_among(header, {"algorithm", "iostream", "vector"});
}

bool ClangError::has_wrong_case() const {
    return missing != suggestion && RE2::FullMatch(suggestion, "(?i)" + RE2::QuoteMeta(missing));
}

std::vector<ClangError> clang_errors_in(std::string_view log) {
    static const RE2 heading(R"((\S.*?):(\d+):(\d+): (?:fatal )?error: (.*))", RE2::Latin1);
    static const RE2 missing(
        R"((?:undeclared identifier|unknown (?:type|template) name|no (?:member|template|type|namespace) named|)"
        R"(incomplete type) '(?:const |struct |enum )*([^']+)'(?: in (?:namespace )?'([^']+)')?)",
        RE2::Latin1);
    static const RE2 suggested(R"(did you mean (?:simply )?'([^']+)')", RE2::Latin1);
    static const RE2 note(R"((\S.*?):(\d+):(\d+): note: .*)", RE2::Latin1);
    static const RE2 in_prelude(R"(^((\./)?warpbook/|<))", RE2::Latin1);
    std::vector<ClangError> errors;
    for (const std::string_view line : lines_of(log)) {
        ClangError error;
        if (!errors.empty() && RE2::PartialMatch(errors.back().file, in_prelude))
            RE2::FullMatch(line, note, &errors.back().file, &errors.back().line, &errors.back().column);
        if (!RE2::FullMatch(line, heading, &error.file, &error.line, &error.column, &error.message)) continue;
        RE2::PartialMatch(error.message, missing, &error.missing, &error.within);
        RE2::PartialMatch(error.message, suggested, &error.suggestion);
        errors.push_back(std::move(error));
    }
    return errors;
}

bool is_certain_mistake(const ClangError& error, const outline::Outline& file) {
    // Other compilers take the first two. The rest may come of the prelude's few and simple declarations for the host.
    static const RE2 doubtful(
        R"(variable-sized object|'main' must return|expected namespace name|cannot overload __host__ __device__|<typeinfo>|)"
        R"(call to '(min|max|clamp|swap|abs|pow|hypot)')",
        RE2::Latin1);
    static const RE2 of_a_library(R"((cu|CU|_)\w*|[A-Z0-9_]+|\w+_t|errno|environ|opt(arg|ind))");
    const std::string& name = error.missing;
    if (error.line == 0 || RE2::PartialMatch(error.message, doubtful)) return false;
    if (name.empty() || is_misspelt_or_removed(error)) return true;
    if (!error.within.empty()) return lacking_name(error, file).empty();
    if (std::ranges::any_of(file.declarations,
                            [&](const outline::Declaration& each) { return outline::mentions(each.names, {name}); }))
        return true;
    // The libraries have many functions and types that the prelude lacks, but hardly a variable.
    static const RE2 as_variable(R"(^\w+\s*[-+*/,;=)\[.])", RE2::Latin1);
    return error.message.starts_with("use of undeclared") && !RE2::FullMatch(name, of_a_library) &&
           RE2::PartialMatch(file.source.substr(file.offset_at(error.line, error.column)), as_variable);
}

std::string refusal_of(const ClangError& error, const outline::Outline& file) {
    const std::string_view rest = file.source.substr(file.offset_at(error.line, 1)),
                           line = rest.substr(0, rest.find('\n'));
    if (const std::string feature = lacking_feature(error, line); !feature.empty())
        return tr("This code has {}, which clang cannot compile. It needs the desktop program, with NVIDIA's compiler.",
                  feature);
    std::string lacking = lacking_name(error, file);
    if (std::string header;
        RE2::FullMatch(error.message, "'(.+)' file not found.*", &header) && is_lacking_header(header))
        lacking = "<" + header + ">";

    // These are keywords and namespaces, which clang may stumble over without naming them.
    static const RE2 unnamed(R"(\b(__cluster_dims__|__block_size__|(?:thrust|cub|cuda|nvcuda|wmma|nvstd)::\w+))",
                             RE2::Latin1);
    if (std::string name;
        RE2::PartialMatch(line, unnamed, &name) && (name.starts_with(error.missing) || name.starts_with("__")))
        lacking = name;

    if (lacking.empty()) return {};
    if (lacking.starts_with("wmma") || lacking.starts_with("nvcuda"))
        return tr("Warpbook cannot run code that uses {}.", tr("tensor cores"));
    return tr(
        "This code uses {}, which Warpbook's own CUDA headers do not have. It needs the desktop program, with "
        "NVIDIA's compiler.",
        lacking);
}

}  // namespace wb::compile

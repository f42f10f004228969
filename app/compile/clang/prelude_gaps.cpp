#include "compile/clang/prelude_gaps.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "compile/clang/device_code.hpp"
#include "compile/clang/source_outline.hpp"
#include "text/text.hpp"

namespace wb::compile {
namespace {

// These are enough to say that a name is real, wherever it is missed.
bool is_toolkit_name(std::string_view name) {
    static const RE2 names(
        R"(thrust|cub|cuda|(curand|cublas|cufft|cusparse|cusolver|nvtx)[A-Z_]\w*|curand|cuda\w+_t|CUDART_\w+|)"
        R"(__(pipeline_|nv_|cluster|vi(add|b|m)|hcmadd|isGridConstant|isCtaShared|f(add|mul|fma)2_|block_size__)\w*|)"
        R"(h2?tanh_approx|alloca|(tex|surf)(\dD|Cubemap)\w+|(FLT|DBL|LDBL)_(DECIMAL_DIG|EVAL_METHOD|ROUNDS)|)"
        R"(U?INT(MAX|PTR|_LEAST\d+|_FAST\d+)_(MIN|MAX|C)|PRI[diouxX]\w+|M_[A-Z0-9_]+[fl]|u_(char|short|int|long))");
    return RE2::FullMatch(name, names) && !name.starts_with("__nv_bfloat16");
}

// Parts of the standard library that kernels can use with nvcc, at least as types or in constants.
bool is_standard_name(std::string_view name) {
    static const RE2 names(
        R"(array|pair|tuple\w*|complex|bitset|optional|variant|span|string_view|byte|numbers|ratio|bit_\w+|endian|)"
        R"((is|has|add|remove|make|common|aligned|invoke|alignment)_\w+|(con|dis)junction(_v)?|(extent|rank)(_v)?|)"
        R"(plus|minus|multiplies|divides|less|greater|addressof|max_align_t|\w+_ordering|popcount|gcd|lcm|lerp|get)");
    return RE2::FullMatch(name, names);
}

bool is_group_name(std::string_view name) {
    static const RE2 names(R"(this_cluster|cluster_group|invoke_one\w*|\w+_(update|async)|barrier_\w+|arrival_token|)"
                           R"(experimental|get_type|cluster_\w+|\w+_clusters)");
    return RE2::FullMatch(name, names);
}

// Of host code, but a struct that a kernel uses may have such a member.
bool is_container(std::string_view name) {
    static const RE2 names(R"(string|(unordered_)?(map|set)|list|deque|queue|\w+_ptr|function|atomic|mutex|\w*stream)");
    return RE2::FullMatch(name, names);
}

// What `error` shows the prelude to lack, or nothing.
std::string lacking_name(const ClangError& error, const outline::Outline& file) {
    static const RE2 library_in_use(R"(using\s+namespace\s+(thrust|cub|cuda|nvcuda)\b)", RE2::Latin1);
    static const RE2 runtime_name(R"((cuda[A-Z]|CUDA_|make_cuda)\w+)");
    const std::string& name = error.missing;
    if (name.empty() || error.has_wrong_case()) return {};
    const bool in_device_code = !error.is_in_header() && file.is_device_at(error.line, error.column);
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
        "builtin_types|device_types|driver_functions|host_defines|sm_\\d+_\\w+|(surface|texture)_\\w+|"
        "cuda_(awbarrier\\w*|device_runtime_api|fp[468]|gl_interop|occupancy|pipeline\\w*|profiler_api|"
        "texture_types))\\.h|"
        "(bits|sys|mach|GL|GLFW|opencv2|thrust|cub|cuda|nv|nvtx3)/.+");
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
        R"((?:undeclared identifier|unknown type name|no (?:member|template|type|namespace) named|)"
        R"(incomplete type) '(?:const |struct |enum )*([^']+)'(?: in (?:namespace )?'([^']+)')?)",
        RE2::Latin1);
    static const RE2 suggested(R"(did you mean (?:simply )?'([^']+)')", RE2::Latin1);
    std::vector<ClangError> errors;
    for (const std::string_view line : lines_of(log)) {
        ClangError error;
        if (!RE2::FullMatch(line, heading, &error.file, &error.line, &error.column, &error.message)) continue;
        RE2::PartialMatch(error.message, missing, &error.missing, &error.within);
        RE2::PartialMatch(error.message, suggested, &error.suggestion);
        errors.push_back(std::move(error));
    }
    return errors;
}

// Only the first error counts, since the others may follow from it.
std::string refusal_of(std::string_view log, std::string_view source) {
    const std::vector<ClangError> errors = clang_errors_in(log);
    if (errors.empty()) return {};
    const ClangError& error = errors.front();
    if (error.message.find("requires relocatable device code") != std::string::npos)
        return tr("Warpbook cannot launch a kernel from a kernel (dynamic parallelism).");
    const outline::Outline file(source);
    std::string lacking = lacking_name(error, file);
    if (std::string header;
        RE2::FullMatch(error.message, "'(.+)' file not found.*", &header) && is_lacking_header(header))
        lacking = "<" + header + ">";

    // These are keywords and namespaces, which clang may stumble over without naming them.
    static const RE2 unnamed(R"(\b(__cluster_dims__|__block_size__|(?:thrust|cub|cuda|nvcuda|wmma)::\w+))",
                             RE2::Latin1);
    const std::vector<std::string_view> lines = lines_of(source);
    if (std::string name; !error.is_in_header() && error.line - 1 < lines.size() &&
                          RE2::PartialMatch(lines[error.line - 1], unnamed, &name) &&
                          (name.starts_with(error.missing) || name.starts_with("__")))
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

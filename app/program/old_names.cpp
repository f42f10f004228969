#include "program/old_names.hpp"

#include <re2/re2.h>

#include <map>
#include <set>

#include "text/text.hpp"

namespace wb::program {
namespace {

struct OldName {
    enum class Kind : uint8_t { Field, Renamed, Warp, Overload };
    Kind kind;
    std::string today;       // an attribute for a field, a call for an overload, and otherwise a name
    std::string definition;  // of an overload
};

const std::map<std::string, OldName>& old_names() {
    using enum OldName::Kind;
    static const std::map<std::string, OldName> all = {
        {"clockRate", {Field, "cudaDevAttrClockRate"}},
        {"memoryClockRate", {Field, "cudaDevAttrMemoryClockRate"}},
        {"deviceOverlap", {Field, "cudaDevAttrGpuOverlap"}},
        {"kernelExecTimeoutEnabled", {Field, "cudaDevAttrKernelExecTimeout"}},
        {"computeMode", {Field, "cudaDevAttrComputeMode"}},
        {"maxTexture1DLinear", {Field, "cudaDevAttrMaxTexture1DLinearWidth"}},
        {"singleToDoublePrecisionPerfRatio", {Field, "cudaDevAttrSingleToDoublePrecisionPerfRatio"}},
        {"cooperativeMultiDeviceLaunch", {Field}},
        {"cudaThreadSynchronize", {Renamed, "cudaDeviceSynchronize"}},
        {"cudaThreadExit", {Renamed, "cudaDeviceReset"}},
        {"cudaThreadSetLimit", {Renamed, "cudaDeviceSetLimit"}},
        {"cudaThreadGetLimit", {Renamed, "cudaDeviceGetLimit"}},
        {"cudaThreadSetCacheConfig", {Renamed, "cudaDeviceSetCacheConfig"}},
        {"cudaThreadGetCacheConfig", {Renamed, "cudaDeviceGetCacheConfig"}},
        {"cudaMemPrefetchAsync_v2", {Renamed, "cudaMemPrefetchAsync"}},
        {"cudaMemAdvise_v2", {Renamed, "cudaMemAdvise"}},
        {"__shfl", {Warp, "__shfl_sync"}},
        {"__shfl_up", {Warp, "__shfl_up_sync"}},
        {"__shfl_down", {Warp, "__shfl_down_sync"}},
        {"__shfl_xor", {Warp, "__shfl_xor_sync"}},
        {"__ballot", {Warp, "__ballot_sync"}},
        {"__any", {Warp, "__any_sync"}},
        {"__all", {Warp, "__all_sync"}},
        {"cudaMemPrefetchAsync",
         {Overload,
          "cudaMemPrefetchAsync(pointer, bytes, cudaMemLocation{cudaMemLocationTypeDevice, device}, 0, stream)",
          "inline cudaError_t cudaMemPrefetchAsync(const void* p, size_t n, int device, cudaStream_t stream = 0) {\n"
          "    return cudaMemPrefetchAsync(p, n, warpbook_location(device), 0, stream);\n}\n"}},
        {"cudaMemAdvise",
         {Overload, "cudaMemAdvise(pointer, bytes, advice, cudaMemLocation{cudaMemLocationTypeDevice, device})",
          "inline cudaError_t cudaMemAdvise(const void* p, size_t n, cudaMemoryAdvise advice, int device) {\n"
          "    return cudaMemAdvise(p, n, advice, warpbook_location(device));\n}\n"}}};
    return all;
}

// A field is a static member, so that the struct keeps the size that the runtime and other files know. It is added by
// way of the struct's last field.
constexpr const char* kHeaderWithFields = R"(#pragma GCC system_header
#ifdef __cplusplus
#define hostNumaMultinodeIpcSupported hostNumaMultinodeIpcSupported{1}
#endif
#include_next <{0}>
#undef hostNumaMultinodeIpcSupported
)";
constexpr const char* kOldNames = R"(#pragma once
{macros}
#ifdef __cplusplus
inline int warpbook_attribute(int which) {{
    int value = 0;
    if (which != 0) cudaDeviceGetAttribute(&value, (cudaDeviceAttr)which, 0);
    return value;
}}
inline cudaMemLocation warpbook_location(int device) {{
    cudaMemLocation place = {{device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device}};
    return place;
}}
{definitions}
#endif
)";

// The old forms act on the lanes that are active. They get another name, since NVIDIA's headers still declare them for
// the host, and old programs add overloads.
constexpr const char* kOldShuffle = R"(#define {0} warpbook{0}
template <class T> __device__ __forceinline__ T {0}(T value, int lane, int width = 32) {{
    return {1}(__activemask(), value, lane, width);
}}
)";
constexpr const char* kOldVote = "#define {0}(...) {1}(__activemask(), __VA_ARGS__)\n";

// `shown` is the message with the lines that quote the source.
std::string old_name_of(const std::string& message, std::string_view shown) {
    static const RE2 field(R"(cudaDeviceProp['"].* has no member (?:named )?['"](\w+))", RE2::Latin1),
        missing(
            R"re(identifier "(\w+)" is undefined|global scope has no "(\w+)"|'(?:::)?(\w+)' (?:was not|has not been) declared)re",
            RE2::Latin1),
        overloaded(R"re((?:overloaded function "|call to ')(cudaMem\w+))re", RE2::Latin1),
        location(R"(convert .*cudaMemLocation['"]$)", RE2::Latin1);
    const auto if_kind = [](const std::string& name, std::initializer_list<OldName::Kind> kinds) {
        return old_names().contains(name) && std::ranges::count(kinds, old_names().at(name).kind) != 0 ? name : "";
    };
    std::string name, scoped, on_host;
    if (RE2::PartialMatch(message, field, &name)) return if_kind(name, {OldName::Kind::Field});
    if (RE2::PartialMatch(message, missing, &name, &scoped, &on_host))
        return if_kind(name + scoped + on_host, {OldName::Kind::Renamed, OldName::Kind::Warp});
    if (RE2::PartialMatch(message, overloaded, &name)) return if_kind(name, {OldName::Kind::Overload});
    if (!RE2::PartialMatch(message, location)) return {};
    return RE2::PartialMatch(shown, "cudaMemAdvise") ? "cudaMemAdvise" : "cudaMemPrefetchAsync";
}

}  // namespace

std::vector<OldNameUse> old_names_in(std::string_view log) {
    static const RE2 error(R"((?m)^(\S[^\n]*?)(?:\((\d{1,9})\)|:(\d{1,9}):\d+): error: ([^\n]*)((?:\n [^\n]*)*))",
                           RE2::Latin1);
    const bool log_has_votes = log.find("'vote' without '.sync'") != std::string_view::npos;
    std::vector<OldNameUse> uses;
    for (std::string file, line, host_line, message, quoted;
         RE2::FindAndConsume(&log, error, &file, &line, &host_line, &message, &quoted);) {
        const OldNameUse use{old_name_of(message, quoted), file, static_cast<uint32_t>(std::stoul(line + host_line))};
        if (!use.name.empty() && std::ranges::count(uses, use) == 0) uses.push_back(use);
    }
    if (log_has_votes)
        for (const char* name : {"__ballot", "__any", "__all"}) uses.push_back({name});
    return uses;
}

std::map<std::string, std::string> headers_with(const std::vector<OldNameUse>& uses) {
    std::set<std::string> names;
    for (const OldNameUse& use : uses) names.insert(use.name);
    // The compiler does not say which of the two it has missed.
    if (names.contains("cudaMemPrefetchAsync")) names.insert("cudaMemAdvise");
    std::string fields, macros, definitions;
    for (const std::string& name : names) {
        const OldName& old = old_names().at(name);
        definitions += old.definition;
        if (old.kind == OldName::Kind::Field) {
            fields += "; static int " + name;
            definitions += fmt::format("__attribute__((weak)) int cudaDeviceProp::{} = warpbook_attribute({});\n", name,
                                       old.today.empty() ? "0" : old.today);
        } else if (old.kind == OldName::Kind::Renamed) {
            macros += fmt::format("#define {} {}\n", name, old.today);
        } else if (old.kind == OldName::Kind::Warp) {
            definitions +=
                fmt::format(fmt::runtime(name.starts_with("__shfl") ? kOldShuffle : kOldVote), name, old.today);
        }
    }
    // For the host compiler, nvcc takes the struct from the headers again, by way of the second.
    return {{"cuda_runtime.h",
             fmt::format(kHeaderWithFields, "cuda_runtime.h", fields) +
                 fmt::format(kOldNames, fmt::arg("macros", macros), fmt::arg("definitions", definitions))},
            {"crt/host_runtime.h", fmt::format(kHeaderWithFields, "crt/host_runtime.h", fields)}};
}

std::string title_of_old_name(const std::string& name) {
    const auto old = old_names().find(name);
    return old != old_names().end() && old->second.kind == OldName::Kind::Overload
               ? tr("CUDA 13 no longer has this form of `{}`", name)
               : tr("CUDA 13 no longer has `{}`", name);
}

std::string note_on_standard(const std::string& asked_for, const std::string& used) {
    return tr("With CUDA 13, this code needs a newer C++ than `-std={}`, so it is built with `-std={}`.", asked_for,
              used);
}

std::string todays_spelling(const std::string& name) {
    const auto found = old_names().find(name);
    if (found == old_names().end() || found->second.today.empty())
        return tr("Warpbook accepts it, but nvcc 13 does not, and nothing takes its place.");
    const OldName& old = found->second;
    if (old.kind == OldName::Kind::Warp)
        return tr(
            "Warpbook accepts it, but nvcc 13 needs `{}`, whose first argument is a mask of the lanes that take "
            "part, such as `0xffffffff` for the whole warp.",
            old.today);
    return tr("Warpbook accepts it, but nvcc 13 needs `{}`.",
              old.kind == OldName::Kind::Field ? fmt::format("cudaDeviceGetAttribute(&value, {}, device)", old.today)
                                               : old.today);
}

}  // namespace wb::program

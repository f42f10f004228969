// Source to PTX and a log. NVRTC is quick, and draws first; nvcc takes what NVRTC cannot, and has the last word.
// All of it runs in other processes. Failures of the tools themselves throw platform::ProcessError.
#pragma once

#include <optional>

#include "compile/toolchain.hpp"
#include "platform/worker.hpp"
#include "text/dialect.hpp"

namespace wb::compile {

inline constexpr const char* kArchitecture = "compute_75";

struct Source {
    std::string name;  // as messages should call it, without quotes or backslashes
    std::string text;
    std::string folder;  // searched for included files; may be empty

    Dialect dialect() const { return name.ends_with(".cl") ? Dialect::OpenCl : Dialect::Cuda; }
    bool is_opencl() const { return dialect() == Dialect::OpenCl; }
    bool operator==(const Source&) const = default;
};

enum class Mode : uint8_t { Optimised, Stepping };  // -lineinfo, or -G

struct Request {
    Source source;
    Mode mode = Mode::Optimised;
    std::string instance;  // a template kernel to instantiate, such as "sum<float>"; may be empty

    void serialize(auto& archive) { archive(source.name, source.text, source.folder, mode, instance); }
};

struct Result {
    bool ok = false;
    std::string ptx, log;

    void serialize(auto& archive) { archive(ok, ptx, log); }
};

class Compiler {
public:
    Compiler();
    // A ready one if there is one; NVRTC's result if it succeeds; and otherwise nvcc's. For OpenCL C, clang's.
    Result to_ptx(const Request& request, const std::stop_token& cancel = {});
    Result with_nvrtc(const Request& request, const std::stop_token& cancel = {});

private:
    platform::WorkerProcess nvrtc_;
};

// Goes on to machine code, so that ptxas has its say too. Nothing if there is no nvcc, or for OpenCL C.
std::optional<Result> judge(const Request& request, const std::stop_token& cancel = {});

struct Resources {
    uint32_t registers = 0;  // for each thread
    uint32_t shared_bytes = 0;
};

// What ptxas gives a kernel on cards of one compute capability, such as 86. Nothing if there is no nvcc, or it fails.
std::optional<Resources> resources_of(const std::string& ptx, const std::string& kernel, int capability,
                                      const std::stop_token& cancel = {});

}  // namespace wb::compile

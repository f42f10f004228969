// The same work on Oclgrind, which checks it, and on PoCL, which runs it as native code.
#include "platform/system.hpp"
#include "tasks/stopwatch.hpp"
#include "text/text.hpp"
#include "workload.hpp"

namespace wb {
namespace {

size_t buffer_bytes(const Workload& work) { return work.config.extent.count() * 4; }

double run_oclgrind(const Workload& work, Dim3 grid) {
    constexpr int kRuns = 3;
    const Dim3 block = work.config.shape.block;
    std::string plan =
        fmt::format("work.cl\nwork\n{} {} 1\n{} {} 1\n", grid.x * block.x, grid.y * block.y, block.x, block.y);
    for (size_t i = 0; i < work.buffers; ++i) plan += fmt::format("<size={} fill=1>\n", buffer_bytes(work));
    if (work.size) plan += fmt::format("<size=4> {}\n", *work.size);
    const platform::TemporaryFolder folder;
    platform::write_text(folder.path() / "work.cl", work.opencl);
    platform::write_text(folder.path() / "work.sim", plan);
    std::vector<double> times;
    for (int i = 0; i < kRuns; ++i) {
        const tasks::Stopwatch stopwatch;
        const platform::ProcessResult finished =
            platform::run_tool({"oclgrind-kernel", "--data-races", "work.sim"}, folder.path());
        if (finished.status != 0 || !finished.errors.empty()) throw std::runtime_error(finished.errors);
        times.push_back(stopwatch.milliseconds());
    }
    return tasks::median(times);
}

// OpenCL's functions by name, so that building the benchmark needs none of its headers. Handles are pointers.
struct OpenCl {
    void* library = platform::load_library("libOpenCL.so.1");

    template <class Result = int32_t, class... Arguments>
    Result call(const char* name, Arguments... arguments) const {
        return reinterpret_cast<Result (*)(Arguments...)>(platform::find_symbol(library, name))(arguments...);
    }
    void must(const char* name, auto... arguments) const {
        if (const int32_t error = call(name, arguments...); error != 0)
            throw std::runtime_error(fmt::format("{}: {}", name, error));
    }
};

}  // namespace

// A launch of one group takes what Oclgrind needs to start and compile.
std::optional<double> oclgrind_ms(const Workload& work) {
    if (!platform::find_on_path("oclgrind-kernel")) return std::nullopt;
    return run_oclgrind(work, work.config.shape.grid) - run_oclgrind(work, {});
}

std::optional<double> pocl_ms(const Workload& work) {
    constexpr int kLaunches = 51;
    constexpr uint64_t kCpuDevice = 2, kCopyFromHost = 1 << 5;
    const OpenCl cl;
    std::array<void*, 8> platforms{};
    void* device = nullptr;
    if (cl.library == nullptr ||
        cl.call("clGetPlatformIDs", uint32_t{platforms.size()}, platforms.data(), nullptr) != 0)
        return std::nullopt;
    for (void* platform : platforms)
        if (platform != nullptr && device == nullptr)
            cl.call("clGetDeviceIDs", platform, kCpuDevice, 1U, &device, nullptr);
    if (device == nullptr) return std::nullopt;

    const char* source = work.opencl.c_str();
    void* context = cl.call<void*>("clCreateContext", nullptr, 1U, &device, nullptr, nullptr, nullptr);
    void* queue = cl.call<void*>("clCreateCommandQueue", context, device, uint64_t{0}, nullptr);
    void* program = cl.call<void*>("clCreateProgramWithSource", context, 1U, &source, nullptr, nullptr);
    cl.must("clBuildProgram", program, 1U, &device, "", nullptr, nullptr);
    void* kernel = cl.call<void*>("clCreateKernel", program, "work", nullptr);
    std::vector<char> zeros(buffer_bytes(work));
    for (uint32_t i = 0; i < work.buffers; ++i) {
        void* buffer = cl.call<void*>("clCreateBuffer", context, kCopyFromHost, zeros.size(), zeros.data(), nullptr);
        cl.must("clSetKernelArg", kernel, i, sizeof buffer, &buffer);
    }
    if (work.size) cl.must("clSetKernelArg", kernel, static_cast<uint32_t>(work.buffers), sizeof(int), &*work.size);

    const auto [grid, block] = work.config.shape;
    const std::array<size_t, 2> global = {size_t{grid.x} * block.x, size_t{grid.y} * block.y},
                                local = {block.x, block.y};
    std::vector<double> times;
    for (int i = 0; i < kLaunches; ++i) {
        const tasks::Stopwatch stopwatch;
        cl.must("clEnqueueNDRangeKernel", queue, kernel, 2U, nullptr, global.data(), local.data(), 0U, nullptr,
                nullptr);
        cl.must("clFinish", queue);
        times.push_back(stopwatch.milliseconds());
    }
    return tasks::median(times);
}

}  // namespace wb

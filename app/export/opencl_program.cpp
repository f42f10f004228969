#include <fmt/ranges.h>

#include <algorithm>

#include "export/host_code.hpp"
#include "export/programs.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"

namespace wb::exporting {
namespace {

using signature::Parameter;

constexpr std::string_view kOpenClHeaders = R"(#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

)";

constexpr std::string_view kHelpers = R"(
// Every OpenCL call gives an error code, and prints nothing. CL/cl.h has their names.
static void exit_on_error(cl_int error, const char* step) {
    if (error == CL_SUCCESS) return;
    fprintf(stderr, "%s: OpenCL error %d\n", step, error);
    exit(EXIT_FAILURE);
}

// A GPU if there is one, and otherwise any device.
static cl_device_id find_device(void) {
    const cl_device_type types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL};
    cl_platform_id platforms[16];
    cl_uint count = 0;
    cl_device_id device = NULL;
    exit_on_error(clGetPlatformIDs(16, platforms, &count), "find an OpenCL driver");
    for (int t = 0; t < 2; ++t)
        for (cl_uint p = 0; p < count && p < 16; ++p)
            if (clGetDeviceIDs(platforms[p], types[t], 1, &device, NULL) == CL_SUCCESS) return device;
    exit_on_error(CL_DEVICE_NOT_FOUND, "find a device");
    return NULL;
}

// The compiler's messages must be asked for.
static void print_build_log(cl_program program, cl_device_id device) {
    static char text[1 << 20];
    if (clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL) == CL_SUCCESS)
        fprintf(stderr, "%s\n", text);
}
)";

constexpr std::string_view kStart = R"(
int main(void) {{
    // 1. Choose a device, and make a context and a queue of commands for it.
    cl_int error = CL_SUCCESS;
    cl_device_id device = find_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    exit_on_error(error, "make a context");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &error);
    exit_on_error(error, "make a queue");

    // 2. Compile the kernel for that device, now that the program is running.
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
    exit_on_error(error, "make a program");
    error = clBuildProgram(program, 1, &device, "{}", NULL, NULL);
    if (error != CL_SUCCESS) print_build_log(program, device);
    exit_on_error(error, "build the program");
    cl_kernel kernel = clCreateKernel(program, "{}", &error);
    exit_on_error(error, "find the kernel");

    // 3. Make the buffers and set the arguments.
)";

constexpr std::string_view kLaunch = R"(    // 4. Launch. The global size counts work-items, not work-groups.
    const size_t global_size[] = {{{}}}, local_size[] = {{{}}};
    exit_on_error(clEnqueueNDRangeKernel(queue, kernel, {}, NULL, global_size, local_size, 0, NULL, NULL), "launch");
    exit_on_error(clFinish(queue), "run the kernel");

    // 5. Copy the buffers back, and print them.)";

constexpr std::string_view kEnd = R"(    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return 0;
}
)";

// Two question marks could start a trigraph.
std::string string_literal(std::string_view text) {
    std::string code;
    for (const std::string_view line : lines_of(text)) {
        code += "\n    \"";
        for (const char c : line) {
            if (c == '"' || c == '\\' || (c == '?' && code.ends_with('?'))) code += '\\';
            code +=
                static_cast<unsigned char>(c) < ' ' && c != '\t' ? fmt::format("\\{:03o}", int{c}) : std::string(1, c);
        }
        code += "\\n\"";
    }
    return code;
}

std::string set_argument(size_t index, const Parameter& parameter, const Argument& argument,
                         const std::string& as_typed) {
    const std::string& name = parameter.name;
    const auto set = [&](const std::string& size, const std::string& value) {
        return fmt::format("    exit_on_error(clSetKernelArg(kernel, {}, {}, {}), \"set {}\");\n\n", index, size, value,
                           name);
    };
    if (const auto* spec = std::get_if<BufferSpec>(&argument))
        return make_host_buffer(*spec) +
               fmt::format(
                   "    cl_mem d_{0} = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, {1}, h_{0}, &error);\n"
                   "    exit_on_error(error, \"allocate {0}\");\n",
                   name, c_size(*spec)) +
               set("sizeof(cl_mem)", "&d_" + name);
    const auto& bytes = std::get<Bytes>(argument);
    if (parameter.form == Parameter::Form::Local)
        return "    // A __local argument has a size and no value.\n" +
               set(std::to_string(read_as<uint64_t>(bytes.data())), "NULL");
    if (parameter.form == Parameter::Form::Pointer) return set("sizeof(cl_mem)", "NULL");
    return (parameter.form == Parameter::Form::Struct
                ? fmt::format("    const unsigned char h_{}[] = {};  {}", name, c_bytes(bytes), c_comment(as_typed))
                : fmt::format("    const cl_{} h_{} = {};\n", name_of(parameter.scalar), name,
                              c_number(parameter.scalar, bytes.data()))) +
           set("sizeof h_" + name, "&h_" + name);
}

std::string read_back(const BufferSpec& spec) {
    return fmt::format(
        "    error = clEnqueueReadBuffer(queue, d_{0}, CL_TRUE, 0, {1}, h_{0}, 0, NULL, NULL);\n"
        "    exit_on_error(error, \"fetch {0}\");\n",
        spec.name, c_size(spec));
}

}  // namespace

std::string opencl_program(const launch::LaunchResult& result, const std::string& file_name) {
    const compile::Source& source = result.build->request.source;
    const Launch& launch = result.launch;
    std::string code =
        c_comment("Exported from Warpbook: " + launch::launch_line(result).text()) +
        c_comment(fmt::format(
            "Build and run: {} {} -lOpenCL{} && ./a.out", file_name.ends_with(".c") ? "cc" : "c++", file_name,
            std::ranges::count(launch.buffers(), Fill::Fractions, &BufferSpec::fill) != 0 ? " -lm" : ""));
    code += std::string(kOpenClHeaders) + c_comment(source.name + ". To this program the kernel is only text.") +
            "static const char* source =" + string_literal(original_bytes(whole_source(source))) + ";\n\n" +
            host_helpers(launch) + std::string(kHelpers);
    code +=
        fmt::format(kStart, result.build->module->opencl->needs_version_2 ? "-cl-std=CL2.0" : "", result.kernel->name);
    for (size_t i = 0; i < result.kernel->parameters.size(); ++i)
        code += set_argument(i, result.kernel->parameters[i], launch.arguments[i], result.arguments[i]);

    std::vector<uint64_t> global, local;
    for (int axis = 0; axis < std::max(launch.shape.grid.rank(), launch.shape.block.rank()); ++axis) {
        global.push_back(uint64_t{launch.shape.grid[axis]} * launch.shape.block[axis]);
        local.push_back(launch.shape.block[axis]);
    }
    code += fmt::format(kLaunch, fmt::join(global, ", "), fmt::join(local, ", "), global.size());
    code += print_buffers(result, read_back) + "\n";
    for (const BufferSpec& spec : launch.buffers())
        code += fmt::format("    clReleaseMemObject(d_{0});\n    free(h_{0});\n", spec.name);
    return code += kEnd;
}

}  // namespace wb::exporting

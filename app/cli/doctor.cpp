#include <thread>

#include "cli/commands.hpp"
#include "compile/compiler.hpp"
#include "compile/desktop/clang.hpp"
#include "compile/desktop/install_nvcc.hpp"
#include "compile/desktop/nvrtc.hpp"
#include "compile/desktop/toolchain.hpp"
#include "engine/cpu/program.hpp"
#include "engine/gpu/engine.hpp"
#include "platform/supervise.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"

namespace wb::cli {
namespace {

// Each check returns what it found, or throws with what to do about it.

std::string version_line(const std::vector<std::string>& command, std::string_view marker) {
    const platform::ProcessResult finished = platform::run_tool(command);
    for (const std::string_view line : lines_of(finished.output))
        if (line.find(marker) != std::string_view::npos) return std::string(line);
    throw InputError(std::string(trimmed(finished.errors)));
}

compile::CompileRequest trial() { return {{"trial.cu", "__global__ void trial() {}"}}; }

std::string check_nvrtc() {
    const compile::CompileResult result = compile::Nvrtc().to_ptx(trial());
    for (const std::string_view line : lines_of(result.ptx))
        if (const size_t at = line.find("release"); at != std::string_view::npos) return std::string(line.substr(at));
    throw InputError(result.log);
}

std::string check_nvcc() {
    const std::string advice =
        tr("Whole programs, the lessons on host code and trying the error pages need it. The command warpbook "
           "install-nvcc installs it into your cache, with no need for a GPU or an administrator.");
    const std::filesystem::path& nvcc = compile::Toolchain::find().nvcc;
    if (nvcc.empty()) throw InputError(tr("not found. {}", advice));
    std::string version = version_line({nvcc, "--version"}, "release");
    if (version.find("release 13.") == std::string::npos)
        throw InputError(tr("{} is not version 13. {}", nvcc.string(), advice));
    const std::optional<compile::CompileResult> result = compile::check_with_nvcc(trial());
    if (result && !result->ok) throw InputError(std::string(trimmed(result->log)));
    return version;
}

std::string check_host_compiler() try {
    return version_line({compile::Toolchain::find().host_compiler, "--version"}, " ");
} catch (const platform::ProcessError&) {
    throw InputError(tr("not found. {}", tr("nvcc needs g++. The command warpbook install-nvcc installs both.")));
}

std::string check_clang() {
    const std::filesystem::path& clang = compile::Toolchain::find().clang;
    if (clang.empty())
        throw InputError(tr("not found. {}", tr("Your own OpenCL kernels need it: install Warpbook again.")));
    const compile::CompileResult result = compile::with_clang({{"trial.cl", "__kernel void trial() {}"}});
    if (!result.ok) throw InputError(std::string(trimmed(result.log)));
    return version_line({clang, "-dumpversion"}, ".");
}

std::string check_cpu() {
    constexpr std::array kNames = {"SSE2", "AVX2", "AVX-512"};
    return tr("{}, {} cores", kNames[static_cast<size_t>(cpu::best_simd())], std::thread::hardware_concurrency());
}

std::string check_gpu() {
    const gpu::Device device = gpu::Engine().device();
    if (!device.usable()) throw InputError(tr("{} Kernels run on the CPU engine without one.", device.why_not));
    return tr("{}, {} multiprocessors, driver for CUDA {}", device.name, device.multiprocessors, device.driver);
}

std::string check_opengl() {
    if (!platform::has_display())
        throw InputError(tr("no display. Start Warpbook on a desktop, or use warpbook trace."));
    try {
        return version_line({platform::program_path("warpbook-window"), "--probe"}, " ");
    } catch (const InputError& error) {
        throw InputError(tr("{} On Debian or Ubuntu: sudo apt-get install libgl1 libgl1-mesa-dri", error.what()));
    }
}

}  // namespace

int install_nvcc() {
    platform::catch_interrupts();
    compile::install_nvcc();
    fmt::print("{}\n", tr("nvcc is installed: {}", check_nvcc()));
    return kAllIsWell;
}

int doctor() {
    const auto report = [](const std::string& name, std::string (*check)()) {
        try {
            fmt::print("{:8}{:15}{}\n", tr("found"), name, check());
            return true;
        } catch (const std::runtime_error& error) {
            fmt::print("{:8}{:15}{}\n", tr("missing"), name, error.what());
            return false;
        }
    };
    const bool compiles = report("NVRTC", check_nvrtc);
    report("nvcc", check_nvcc);
    report(tr("Host compiler"), check_host_compiler);
    report("clang", check_clang);
    report(tr("CPU engine"), check_cpu);
    report(tr("GPU"), check_gpu);
    report("OpenGL", check_opengl);
    return compiles ? kAllIsWell : kUnusable;
}

}  // namespace wb::cli

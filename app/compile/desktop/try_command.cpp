// Running an error page's command with the real compilers.

#include "compile/compiler.hpp"
#include "compile/desktop/nvrtc.hpp"
#include "compile/desktop/toolchain.hpp"
#include "platform/system.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::compile {
namespace {

std::vector<std::vector<std::string>> steps_of(const std::string& command) {
    std::vector<std::vector<std::string>> steps(1);
    for (const std::string_view word : split(command, ' ')) {
        if (word == "&&")
            steps.emplace_back();
        else if (!word.empty())
            steps.back().emplace_back(word);
    }
    return steps;
}

// The examples write the toolkit's folder as a learner's shell would have it.
std::vector<std::string> with_real_tools(const std::vector<std::string>& step, const std::filesystem::path& folder) {
    constexpr std::string_view kToolkit = "$CUDA_HOME", kLibraries = "$CUDA_HOME/lib64";
    const Toolchain& tools = Toolchain::find();
    const std::filesystem::path toolkit = tools.include_folder.parent_path(),
                                libraries = toolkit / (std::filesystem::exists(toolkit / "lib64") ? "lib64" : "lib");
    const std::string& tool = step.front();
    if (tool == "nvcc" && tools.nvcc.empty()) throw platform::ProcessError(why_no_nvcc());
    std::vector<std::string> command = tool == "nvcc" ? tools.nvcc_command()
                                                      : std::vector{tool == "g++"            ? tools.host_compiler
                                                                    : tool.starts_with("./") ? (folder / tool).string()
                                                                                             : tool};
    for (size_t i = 1; i < step.size(); ++i) {
        std::string& word = command.emplace_back(step[i]);
        for (const auto& [written, real] : {std::pair{kLibraries, libraries}, {kToolkit, toolkit}})
            if (const size_t at = word.find(written); at != std::string::npos)
                word.replace(at, written.size(), real.string());
    }
    return command;
}

}  // namespace

CommandResult try_command(const std::string& command, const Files& files, Steps steps, const std::stop_token& cancel) {
    const platform::TemporaryFolder folder;
    for (const auto& [name, text] : files) platform::write_scratch(folder.path() / name, for_compiler(text));
    CommandResult result{.passed = true};
    for (const std::vector<std::string>& step : steps_of(command)) {
        if (step.front() == "nvrtc") {
            const CompileResult compiled = Nvrtc().to_ptx({{files.front().first, files.front().second}}, cancel);
            return {compiled.ok, compiled.log};
        }
        if (!result.passed || (steps == Steps::BuildOnly && step.front() != "nvcc" && step.front() != "g++")) break;
        const platform::ProcessResult ran = run_compiler(with_real_tools(step, folder.path()), folder.path(), cancel);
        result = {ran.status == 0, result.log + ran.output + ran.errors};
    }
    return result;
}

}  // namespace wb::compile

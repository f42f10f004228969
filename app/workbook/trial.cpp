#include "workbook/trial.hpp"

#include "platform/system.hpp"
#include "text/text.hpp"

namespace wb::workbook {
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
    const compile::Toolchain& tools = compile::Toolchain::find();
    const std::filesystem::path toolkit = tools.include_folder.parent_path(),
                                libraries = toolkit / (std::filesystem::exists(toolkit / "lib64") ? "lib64" : "lib");
    const std::string& tool = step.front();
    if (tool == "nvcc" && tools.nvcc.empty())
        throw platform::ProcessError(tr("nvcc is not installed: see warpbook doctor."));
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

Trial try_example(const explain::Example& example, const std::string& command, const std::string& code, Steps steps,
                  const std::stop_token& cancel) {
    Trial trial{.passed = true};
    try {
        const platform::TemporaryFolder folder;
        platform::write_text(folder.path() / example.file, code);
        for (const auto& [name, text] : example.other_files) platform::write_text(folder.path() / name, text);
        for (const std::vector<std::string>& step : steps_of(command)) {
            if (step.front() == "nvrtc") {
                const compile::Result result = compile::Compiler().with_nvrtc({{example.file, code}}, cancel);
                return {result.ok, result.log};
            }
            if (!trial.passed || (steps == Steps::BuildOnly && step.front() != "nvcc" && step.front() != "g++")) break;
            const platform::Finished finished =
                compile::run_compiler(with_real_tools(step, folder.path()), folder.path(), cancel);
            trial = {finished.status == 0, trial.log + finished.output + finished.errors};
        }
    } catch (const std::runtime_error& error) {
        return {false, error.what()};
    }
    return trial;
}

}  // namespace wb::workbook

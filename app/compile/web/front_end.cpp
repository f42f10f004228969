// web/page/clang.js runs the job in a worker, which it ends if the job is cancelled or passes a limit.
#include "compile/clang/front_end.hpp"

#include <nlohmann/json.hpp>

#include "platform/web/page.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::compile {
namespace {

std::string reason_for(std::string_view failure) {
    if (failure == "time")
        return tr(
            "Compiling this code takes more than the limit of {} seconds. Does a macro or a template grow without end?",
            limits::kCompileSeconds);
    if (failure == "download")
        return tr(
            "The compiler could not be downloaded. Connect to the internet, and then change the code to try again.");
    return tr(
        "Compiling this code takes more memory than the browser's limit of {} MB, or nests too deeply. Does a macro or "
        "a template grow without end?",
        limits::kCompileBytes >> 20);
}

}  // namespace

platform::ProcessResult run_clang(const ClangJob& job, const std::stop_token& cancel) try {
    const nlohmann::json settings = {
        {"arguments", job.arguments}, {"folder", job.own_folder.string()}, {"seconds", limits::kCompileSeconds}};
    std::vector<std::string> question = {settings.dump()};
    for (const auto& [name, text] : job.files) question.insert(question.end(), {name, text});
    std::vector<std::string> answer = platform::ask_page("clang", std::move(question), cancel);
    return {std::stoi(answer.at(0)), as_utf8(std::move(answer.at(1))), as_utf8(std::move(answer.at(2)))};
} catch (const platform::PageError& error) {
    throw platform::ProcessError(reason_for(error.what()));
}

}  // namespace wb::compile

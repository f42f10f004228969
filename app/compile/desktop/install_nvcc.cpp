#include "compile/desktop/install_nvcc.hpp"

#include "platform/installation.hpp"
#include "platform/process.hpp"
#include "platform/supervise.hpp"
#include "platform/system.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"

namespace wb::compile {

void install_nvcc(const std::function<void(const std::string&)>& on_line, const std::stop_token& cancel) {
    std::string pending;
    const auto on_output = [&](platform::Stream, std::string_view text) {
        for (const char c : text)
            if (c != '\n' && c != '\r')
                pending += c;
            else if (const std::string line(trimmed(std::exchange(pending, {}))); on_line && !line.empty())
                on_line(as_utf8(line));
    };
    const int status = platform::supervise({.command = {"bash", platform::data_path("setup/install-nvcc.sh")},
                                            .environment = {{"XDG_CACHE_HOME", platform::cache_folder().parent_path()}},
                                            .own_streams = !on_line,
                                            .on_output = on_output},
                                           cancel);
    if (status != 0)
        throw platform::ProcessError(
            tr("nvcc could not be installed. That needs a network, and 2 GB of room in {}. What was downloaded is kept "
               "for the next try.",
               platform::cache_folder().string()));
}

}  // namespace wb::compile

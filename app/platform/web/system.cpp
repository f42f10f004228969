// A page's files are in its memory. web/page/start.js puts Warpbook's data there, and sets the environment.
#include "platform/system.hpp"

#include "platform/web/page.hpp"

namespace wb::platform {

fs::path data_path(const fs::path& name) { return environment_variable("WARPBOOK_DATA") / name; }
fs::path home_folder() { return environment_variable("HOME"); }

void write_text(const fs::path& file, std::string_view text) {
    write_scratch(file, text);
    tell_page("download", {file.filename(), std::string(text)});
}

}  // namespace wb::platform

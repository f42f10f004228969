#include "ui/explore/explore_context.hpp"

#include "text/text.hpp"
#include "ui/dialogs/save_code.hpp"
#include "ui/frame/in_browser.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::ui {

void ExploreContext::ask_to_open(const std::filesystem::path& folder) {
    backend.file_picker().ask_to_open({tr("Open a kernel or a workbook"),
                                       {".cu", ".cuh", ".cl", std::string(workbook::kWorkbookExtension)},
                                       [this](const std::filesystem::path& file) { open(file); },
                                       folder});
}

void ExploreContext::save(bool under_new_name, const std::function<void()>& then) {
    const compile::Source& source = book.config().source;
    // A download is no file that could be saved to again, or watched.
    const auto after = [this, then, text = source.text] {
        if (in_browser(backend) && book.config().source.text == text) book.set_config(book.config());
        then();
    };
    save_code(backend.file_picker(),
              {tr("Save the code"),
               source.is_opencl() ? std::vector<std::string>{".cl"} : std::vector<std::string>{".cu", ".cuh"},
               book.file().empty() ? std::filesystem::path(source.folder) / source.name : book.file(),
               std::bind_front(&workbook::Workbook::save_as, &book)},
              under_new_name || book.file().empty() || in_browser(backend), error_message, after);
}

}  // namespace wb::ui

#include "ui/explore/explore_context.hpp"

#include "text/text.hpp"
#include "ui/dialogs/save_code.hpp"
#include "ui/frame/in_browser.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::ui {
namespace {

std::vector<std::string> extensions_for(const compile::Source& source) {
    return source.is_opencl() ? std::vector<std::string>{".cl"} : std::vector<std::string>{".cu", ".cuh"};
}

}  // namespace

void ExploreContext::open_file(const std::filesystem::path& file) {
    open(file);
    if (opened) opened(file);
}

void ExploreContext::ask_to_open(const std::filesystem::path& folder) {
    if (in_lesson)
        return backend.file_picker().ask_to_open(
            {tr("Open your code"), extensions_for(book.config().source), [this](const std::filesystem::path& file) {
                 const std::string text = launch::read_source(file).text;
                 if (take_code) take_code(text);
             }});
    backend.file_picker().ask_to_open({tr("Open a kernel or a workbook"),
                                       {".cu", ".cuh", ".cl", std::string(workbook::kWorkbookExtension)},
                                       [this](const std::filesystem::path& file) { open_file(file); },
                                       folder});
}

void ExploreContext::save(bool under_new_name, const std::function<void()>& then) {
    const compile::Source& source = book.config().source;
    // A lesson's code stays the lesson's, and the file is a copy.
    if (in_lesson)
        return backend.file_picker().ask_to_save(
            {tr("Save the code"), extensions_for(source), std::filesystem::path(source.name).filename(),
             [this, text = source.text](const std::filesystem::path& file, const tasks::OnDone& on_done) {
                 book.save_copy(file, text, on_done);
             }});
    // A download is no file that could be saved to again, or watched.
    const auto after = [this, then, text = source.text] {
        if (in_browser(backend) && book.config().source.text == text) book.set_config(book.config());
        then();
    };
    save_code(backend.file_picker(),
              {tr("Save the code"), extensions_for(source),
               book.file().empty() ? std::filesystem::path(source.folder) / source.name : book.file(),
               std::bind_front(&workbook::Workbook::save_as, &book)},
              under_new_name || book.file().empty() || in_browser(backend), error_message, after);
}

}  // namespace wb::ui

#include "ui/frame/autosave.hpp"

#include <algorithm>
#include <utility>

namespace wb::ui {

// Code of the learner's own that no file holds, and a teacher's list, are kept as they change.
void Autosave::keep(const workbook::ExploreState& state) {
    const workbook::Workbook& book = state.book;
    const compile::Source &source = book.config().source, &before = drafted_.open.config.source;
    const Unsaved now{book.modified() && source != starter_, state.has_unsaved_list()};
    if (now == unsaved_ && drafted_.open.config == book.config() && drafted_.list == state.list) return;
    // What is opened in the place of unsaved work must not take the place of its draft.
    const bool code_gone = unsaved_.code && source.text != before.text && (!now.code || source.name != before.name),
               list_gone = unsaved_.list && !now.list && state.list != drafted_.list;
    if (code_gone || list_gone) user_data_.workbook_draft.close();
    unsaved_ = now;
    drafted_ = {state.snapshot(), state.list};
    if (now.code || now.list)
        user_data_.workbook_draft.keep(source.name, workbook_text(drafted_, workbook::Folders::Named));
    else
        user_data_.workbook_draft.drop();
}

void Autosave::resume(const workbook::ExploreState& state) {
    constexpr size_t kMaxRead = 8;
    const Unsaved now{state.book.modified(), state.has_unsaved_list()};
    const std::vector<std::filesystem::path> drafts = user_data_.workbook_draft.others();
    for (size_t i = 0; (now.code || now.list) && i < std::min(drafts.size(), kMaxRead); ++i) try {
            const workbook::WorkbookFile draft = workbook::read_workbook(drafts[i]);
            if (draft.open.config.source.text != state.book.config().source.text ||
                !std::ranges::equal(draft.list, state.list, {}, workbook::slide_keys, workbook::slide_keys))
                continue;
            unsaved_ = now;
            drafted_ = {state.snapshot(), state.list};
            return;
        } catch (const InputError&) {
            continue;
        }
}

}  // namespace wb::ui

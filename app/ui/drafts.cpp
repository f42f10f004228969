#include "ui/drafts.hpp"

#include <utility>

namespace wb::ui {

// Code of the learner's own that no file holds, and a teacher's list, are kept as they change.
void Drafts::keep(const Bench& bench) {
    const workbook::Workbook& book = bench.book;
    const compile::Source &source = book.setup().source, &before = drafted_.open.setup.source;
    const Unsaved now{book.modified() && source != starter_, !bench.list.empty() && bench.list != bench.saved_list};
    if (now == unsaved_ && drafted_.open.setup == book.setup() && drafted_.list == bench.list) return;
    // What is opened in the place of unsaved work must not take the place of its draft.
    const bool code_gone = unsaved_.code && source.text != before.text && (!now.code || source.name != before.name),
               list_gone = unsaved_.list && !now.list && bench.list != drafted_.list;
    if (code_gone || list_gone) home_.workbook_draft.close();
    unsaved_ = now;
    drafted_ = {bench.snapshot(), bench.list};
    if (now.code || now.list)
        home_.workbook_draft.keep(source.name, workbook_text(drafted_));
    else
        home_.workbook_draft.drop();
}

// A program loses its changes only by being saved, or after the learner was asked.
void Drafts::keep(const program::Session& session) {
    if (!session.modified()) {
        if (std::exchange(drafted_program_, {}) == session.code()) home_.program_draft.drop();
        home_.program_draft.close();
    } else if (drafted_program_ != session.code()) {
        drafted_program_ = session.code();
        home_.program_draft.keep(session.path(), session.code());
    }
}

}  // namespace wb::ui

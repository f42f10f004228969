#include "picture/sentences.hpp"

#include "text/text.hpp"

namespace wb::picture {

std::string headline(const workbook::Outcome& outcome, const workbook::Sheet* sheet) {
    using Status = workbook::Outcome::Status;
    if (outcome.ran()) return sheet != nullptr ? sheet->verdict : tr("The kernel ran. It has no buffer to show.");
    switch (outcome.status) {
        case Status::LaunchError:
            return tr("**CUDA refuses this launch.**");
        case Status::CompileError:
            return tr("**The code does not compile.**");
        case Status::Unusable:
            return tr("There is nothing to launch yet.");
        default:
            return tr("This is beyond what Warpbook can run.");
    }
}

std::string why_untouched(const workbook::Sheet& sheet, size_t cell) {
    if (sheet.reads()) return sheet.partial() ? tr("Not read yet.") : tr("No thread reads it.");
    return sheet.partial()         ? tr("Not written yet.")
           : sheet.has_value(cell) ? tr("Not written: it keeps the value that it had.")
                                   : tr("**Never written**, so it holds leftovers.");
}

}  // namespace wb::picture

#include "ui/explore/origin_line.hpp"

#include "text/text.hpp"

namespace wb::ui {

std::string origin_sentence(const workbook::Workbook& book) {
    using Kind = launch::LaunchOrigin::Kind;
    const launch::LaunchOrigin& origin = book.origin();
    if (origin.kind == Kind::Given || origin.kind == Kind::Earlier) return {};
    if (book.guessing() && origin.kind == Kind::Guess) return tr("Warpbook chooses a launch once the code compiles.");
    if (origin.kind == Kind::Remembered) return tr("This is the launch that you last used with this file.");
    if (!origin.chosen.empty())
        return origin.kind == Kind::Guess ? tr("You have changed the launch that Warpbook guessed.")
                                          : tr("You have changed the launch of line {}.", origin.line);
    if (origin.kind == Kind::File) return tr("This is the launch of line {}, with sample data.", origin.line);
    if (origin.kind == Kind::ScaledFile)
        return tr("This is the launch of line {}, with the same block and a small problem.", origin.line);
    return origin.whole_blocks ? tr("Warpbook guessed this launch, with sizes that fill whole blocks.")
                               : tr("Warpbook guessed this launch from the code.");
}

void draw_origin_line(ExploreContext& state) {
    const std::string sentence = origin_sentence(state.book), again = tr("Reset");
    if (sentence.empty()) return;
    const launch::LaunchOrigin& origin = state.book.origin();
    note(sentence);
    if (origin.whole_blocks)
        help(tr("The kernel has no boundary check, so it may go out of bounds for other sizes. Change Buffer to see."));
    if ((origin.kind == launch::LaunchOrigin::Kind::Remembered || !origin.chosen.empty()) &&
        next_link(again, tr("Take the launch from the code again")))
        state.book.guess_again();
}

}  // namespace wb::ui

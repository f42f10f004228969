#include "ui/explore/replay_status.hpp"

#include "text/text.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {

void draw_replay_status(workbook::Workbook& book, const std::string& error) {
    if (error.empty()) return note(tr("Replaying…"));
    const Card card(theme().accent, theme().well);
    verbatim(tr("Warpbook could not work this out. {}", error), kSmall);
    if (pill(tr("Try again"), true)) book.retry_replays();
}

}  // namespace wb::ui

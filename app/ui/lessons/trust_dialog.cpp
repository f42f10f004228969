#include "ui/lessons/trust_dialog.hpp"

#include <algorithm>

#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

std::string trust_key(const course::Lesson& lesson) { return lesson.folder.parent_path() / lesson.pack; }

}  // namespace

void TrustDialog::when_trusted(const course::Lesson& lesson, std::function<void()> run) {
    pack_ = trust_key(lesson);
    run_ = std::move(run);
    open_ = !lesson.is_built_in && std::ranges::count(settings_.current().trusted_packs, pack_.string()) == 0;
    if (!open_) std::exchange(run_, {})();
}

void TrustDialog::forget(const course::Lesson& lesson) {
    if (std::ranges::count(settings_.current().trusted_packs, trust_key(lesson)) != 0)
        settings_.change([key = trust_key(lesson)](storage::ProgramSettings& s) { std::erase(s.trusted_packs, key); });
}

void TrustDialog::draw() {
    if (!begin_dialog(tr("Run this pack's programs?"), open_, em(30))) return;
    verbatim(tr("This pack has whole programs. Their host code runs on this computer with your rights, so it can read "
                "your files. Run them only if you trust whoever made the pack."),
             kBody);
    verbatim(pack_.parent_path().string(), kSmall, theme().muted);
    const bool trusts = pill(tr("Trust this pack"), true, tr("You are asked only once for each pack.")),
               declines = next_pill(tr("Do not run them"));
    if (trusts || declines) {
        open_ = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (!trusts) return;
    settings_.change([key = pack_.string()](storage::ProgramSettings& s) {
        std::erase(s.trusted_packs, key);
        s.trusted_packs.push_back(key);
    });
    std::exchange(run_, {})();
}

}  // namespace wb::ui

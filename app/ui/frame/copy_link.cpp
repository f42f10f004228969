#include "ui/frame/copy_link.hpp"

#include "launch/data/data_file.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"

namespace wb::ui {

workbook::Link link_to(const course::Lesson& lesson) {
    return {workbook::Link::Kind::Lesson, lesson.name, lesson.is_built_in ? "" : lesson.pack};
}

void copy_link(const workbook::Link& target, const Backend& backend, NoticeBar& notices) {
    const std::optional<std::string> fragment = fragment_of(target);
    if (!fragment && !launch::files_in_use(target.slide.config).empty())
        return notices.add({tr("With its data, this launch is too long for a link. Save a workbook instead, or choose "
                               "smaller data."),
                            true});
    if (!fragment) return notices.add({tr("This code is too long for a link. Save a workbook instead."), true});
    std::string site = backend.site_address();
    if (site.empty()) site = platform::environment_variable("WARPBOOK_SITE");
    site = site.substr(0, site.find('#'));
    ImGui::SetClipboardText(fmt::format("{}#{}", site.empty() ? workbook::kLinkScheme : site, *fragment).c_str());
    std::string text = site.empty() ? tr("The link is copied. To open it, paste it into any Warpbook window.")
                                    : tr("The link is copied.");
    if (!target.pack.empty()) text += " " + tr("Whoever opens it needs this pack of lessons too.");
    notices.add({text});
}

}  // namespace wb::ui

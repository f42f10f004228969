#include "ui/program/nvcc_installer.hpp"

#include "compile/desktop/install_nvcc.hpp"
#include "text/text.hpp"

namespace wb::ui {

void NvccInstaller::start() {
    constexpr size_t kLinesShown = 10;
    error_.clear();
    job_.submit([this](const std::stop_token& cancel) {
        const auto on_line = [this](const std::string& line) {
            // The installer's table of packages, with its rules, would crowd out what it is doing.
            if (line.starts_with('+') || static_cast<unsigned char>(line.front()) >= 0x80) return;
            const std::scoped_lock lock(mutex_);
            lines_.push_back(line);
            if (lines_.size() > kLinesShown) lines_.erase(lines_.begin());
            wake_();
        };
        compile::install_nvcc(on_line, cancel);
        return true;
    });
}

void NvccInstaller::draw(const ImRect& box) {
    if (const auto ended = job_.take()) error_ = ended->error;
    const Pane pane("install nvcc", box, theme().background, Pane::Scroll::Yes, ems(1.2, 0.8));
    prose(job_.busy() ? tr("Installing nvcc…") : tr("Whole programs need NVIDIA's compiler, nvcc."), kTitle);
    prose(
        tr("Warpbook can download it from conda-forge into your cache folder, where it takes about 2 GB. That needs no "
           "GPU and no administrator, and usually takes a few minutes. NVIDIA's licence for the CUDA Toolkit applies "
           "to it."),
        kBody, theme().muted);
    if (!job_.busy()) {
        if (button(tr("Install nvcc"), tr("The command `warpbook install-nvcc` does the same."))) start();
    } else if (button(tr("Stop"), tr("What was downloaded is kept for the next try."))) {
        job_.cancel();
    }
    if (!error_.empty()) verbatim(error_, kBody, theme().problem);
    const std::scoped_lock lock(mutex_);
    for (const std::string& line : lines_) verbatim(shortened(line, kSmall, available_width()), kSmall, theme().muted);
}

}  // namespace wb::ui

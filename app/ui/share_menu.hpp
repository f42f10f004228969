// Taking what is on screen elsewhere: as a workbook, a picture, a web page or a program.
#pragma once

#include <optional>
#include <string>

#include "ui/explore/bench.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::ui {

class ShareMenu {
public:
    struct Done {
        std::string text;
        bool failed = false;
    };

    explicit ShareMenu(Shell& shell) : exporting_([&shell] { shell.wake(); }) {}

    // Beneath the last control.
    void draw(Bench& bench, FileDialog& files, bool opened);
    std::optional<Done> take();
    bool busy() const { return exporting_.busy(); }

private:
    void ask_to_export(const Bench& bench, FileDialog& files, const std::string& title, const std::string& extension);

    std::optional<Done> done_;
    workbook::Background<Done> exporting_;
};

}  // namespace wb::ui

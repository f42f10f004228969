// The kernel's PTX, with each source line beside the instructions that it became.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

class PtxView {
public:
    void draw(ExploreContext& state);

private:
    struct Row {
        uint32_t line = 0;
        std::string source;  // on the first row of a line
        std::string opcode, rest;
    };
    void list(const ptx::Function& function, const std::vector<std::string_view>& source);

    bool as_written_ = false;
    std::shared_ptr<const ptx::Module> module_;
    std::string symbol_;
    std::vector<Row> rows_;
};

}  // namespace wb::ui

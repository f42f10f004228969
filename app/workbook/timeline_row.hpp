// One call of a whole program, in words, as its timeline shows it. It may be of a run here or of a recorded one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace wb::workbook {

struct TimelineRow {
    enum class Side : uint8_t { Host, Device, ToDevice, ToHost };

    Side side = Side::Host;
    std::string label, detail;
    std::optional<uint32_t> stream;  // that is given the work, or waited for
    bool has_problem = false, is_launch = false, is_wait = false;
    uint32_t line = 0;  // 0 if it is not known

    void serialize(auto& archive) { archive(side, label, detail, stream, has_problem, is_launch, is_wait, line); }
};

}  // namespace wb::workbook

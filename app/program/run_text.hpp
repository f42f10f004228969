// A record's steps, progress and limits, put into words. Backticks mark code.
#pragma once

#include "program/progress_text.hpp"
#include "workbook/timeline_row.hpp"

namespace wb::program {

// The arguments of the call at `site` whose name matches `function`, as written; empty if it is not there.
std::vector<std::string> written_arguments(const RunRecord& record, Site site, const std::string& function);
// The program's own name for the memory, as near as its source says.
std::string name_of(const RunRecord& record, const journal::MemoryLocation& place);
std::string name_of(const RunRecord& record, uint32_t allocation);

std::string name_of_stream(uint32_t stream);
std::string format_bytes(uint64_t bytes);
std::string to_text(const Location& location);                        // "main.cu:12"
std::string to_text(const Location& location, const Location& from);  // "line 12", if both are in one file
std::string short_name(
    const journal::LaunchRecord& launch);  // a library's kernel loses its namespaces and template arguments
std::string format_launch(const journal::LaunchRecord& launch);

using workbook::TimelineRow;
TimelineRow row_of(const RunRecord& record, const Step& step);

// What the run is doing or how it ended, in a sentence or two.
std::string state_of(const RunRecord& record);
// What is simulated, and what was not kept or not checked.
std::vector<std::string> notes_on(const RunRecord& record, bool with_timeline);

}  // namespace wb::program

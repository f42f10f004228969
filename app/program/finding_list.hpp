// What the parts of `findings_of` share. Each part is in a file of its own.
#pragma once

#include "program/findings.hpp"

namespace wb::program {

inline constexpr const char* kSizeofPage = "size-without-sizeof";

struct FindingList {
    const RunRecord& record;
    std::vector<Finding> all;

    // One cause on one line is said once, however many ways led to it. Without a title, the page's is taken.
    void add(Finding finding);
    void add(const std::string& cause, Site site, std::string message, uint64_t step = 0,
             Severity severity = Severity::Error);
    bool has(Severity severity) const;

    const AllocationHistory& history_of(uint32_t allocation) const;
    std::string freed_text(uint32_t allocation) const;
    // Adds a finding, and returns true, if the allocation's size seems to lack its sizeof.
    bool blame_allocation(uint32_t allocation, uint64_t element);
};

void add_build_notes(FindingList& list);
void add_call_findings(FindingList& list);
// For a mistake with arrays, texture objects or cuBLAS. False if it is none, or if it is one that any call can make.
bool add_library_finding(FindingList& list, const Step& step, const std::string& result);
void add_kernel_findings(FindingList& list);
void add_wait_findings(FindingList& list);
// Cells that no thread reached. Any error could be their reason, so they wait until there is none.
void add_gap_findings(FindingList& list);

}  // namespace wb::program

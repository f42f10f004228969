// From a cell to the threads that wrote it, and back. Cells may be out of bounds.
// Earlier and stray writes come from the trace's logs, so past limits::kLoggedWrites some are missing.
#pragma once

#include <span>

#include "trace/trace.hpp"

namespace wb::analysis {

struct ThreadRange {
    ThreadNumber first = 0, count = 0;

    bool contains(ThreadNumber thread) const { return thread - first < count; }
    bool operator==(const ThreadRange&) const = default;
};

// Keeps a reference to `buffer`.
class WriteIndex {
public:
    WriteIndex(const BufferTrace& buffer, uint32_t index, std::span<const Write> overwritten,
               std::span<const Write> strays);

    // Oldest first, so that the last is the one whose value stayed.
    std::vector<ThreadNumber> writers_of(int64_t cell) const;
    ThreadNumber first_logged_writer(int64_t cell) const;  // kNoThread if none was logged
    size_t logged_writes(int64_t cell) const { return logged(cell).size(); }
    // In rising order, at most `most` of them.
    std::vector<int64_t> cells_of(ThreadRange threads, size_t most) const;

    // The distinct cells that stray writes hit, in rising order.
    std::vector<int64_t> before, after;

private:
    std::span<const Write> logged(int64_t cell) const;

    const BufferTrace& buffer_;
    std::vector<Write> log_;  // by cell
};

// How the GPU's buffer differs from the CPU engine's.
enum class Agreement : uint8_t { Same, OtherWinner, Different };

// Floating-point values count as the same within a relative 1e-5.
Agreement compare_cell(const BufferTrace& cpu, const BufferTrace& gpu, size_t cell);

struct Comparison {
    uint64_t cells = 0, other_winner = 0, different = 0;
};

Comparison compare(const Trace& cpu, const Trace& gpu);
std::string describe(const Comparison& comparison);

}  // namespace wb::analysis

// What is known of one run of a program, so far. It stays bounded however long the program runs: only the first steps
// are kept, each mistake once, and of the allocations that have been freed only the first and the latest.
#pragma once

#include <deque>
#include <set>
#include <unordered_map>

#include "journal/journal.hpp"
#include "program/executable.hpp"

namespace wb::program {

// A place that calls are made from: an index into RunRecord::locations.
using Site = uint32_t;

struct Step {
    journal::ApiCall call;
    Site site = 0;
    uint64_t number = 0;  // among all steps, kept or not, from 1
};

// The life of one allocation.
struct AllocationHistory {
    struct Copies {
        uint64_t end = 0;  // of the bytes that they covered
        Site site = 0;
    };

    journal::MemoryKind memory = journal::MemoryKind::Host;
    uint64_t address = 0, bytes = 0;
    std::optional<Site> allocated, freed;
    std::string parameter;  // the first that pointed to it
    uint32_t element = 0;   // the bytes that such a parameter points to
    Copies to_device, to_host;
    uint32_t group = 0;                // a step towards the one that stands for all that have exchanged data with it
    bool delivered = false;            // something of its group has reached the host
    std::optional<Site> last_written;  // by a kernel of the learner's
    uint64_t written_in = 0;           // the number of that step
    std::string writer;
};

// The first instance of something that went wrong.
struct Mistake {
    Step step;
    std::optional<journal::KernelFault> fault;  // or else the call failed
    uint64_t count = 1;                         // of calls or launches
    bool noticed = false;                       // the program asked for the error of this failed launch
};

struct MissedWait {
    journal::MissingWait wait;
    uint64_t step = 0;  // the later of the two, or the last before host code
};

// The cells of an allocation that a launch seemed to leave out by mistake.
struct LeftOut {
    analysis::Gap gap;
    std::string kernel, file;
    Site site = 0;
    uint64_t step = 0;
};

// Bytes that nothing wrote reach the host.
struct UnwrittenUse {
    journal::MemoryLocation place;  // of the first
    uint64_t bytes = 0;
    Site site = 0;
    uint64_t step = 0;  // of the copy; 0 if host code reads managed memory
};

struct HostCrash {
    platform::Crash crash;
    Site site = 0;
};

struct RunRecord {
    enum class Phase : uint8_t { Building, Running, Ended, Cancelled, NotBuilt, Refused };
    static constexpr size_t kMaxSteps = 20'000, kMaxMistakes = 100, kMaxOutput = 1 << 20, kMaxFreed = 100'000;

    Phase phase = Phase::Building;
    uint64_t revision = 0;  // grows with every change
    std::shared_ptr<const Executable> executable;
    int status = 0;
    double seconds = 0;  // since the program started

    std::vector<Step> steps;
    uint64_t steps_seen = 0;
    uint32_t launches = 0, launches_ran = 0, launches_saved = 0, launches_unchecked = 0;
    uint64_t most_threads = 0;  // in one launch that ran
    std::unordered_map<uint32_t, AllocationHistory> allocations;
    std::set<Site> allocation_sites;
    uint64_t allocated_bytes = 0;  // in all, freed or not
    bool forgot_allocations = false;
    std::vector<Mistake> mistakes;
    // Each of these keeps the first for its key, and at most kMaxMistakes.
    std::map<std::pair<Site, Site>, MissedWait> missed_waits;
    std::map<Site, UnwrittenUse> unwritten_uses;
    std::map<uint32_t, LeftOut> left_out;         // by allocation
    std::map<Site, Step> doubtful_calls;          // that only the source can convict
    std::map<std::string, Step> order_dependent;  // by kernel

    analysis::SourceCoverage coverage = analysis::SourceCoverage::Whole;  // the least of any launch
    std::set<journal::BlindSpot> blind_spots;
    std::optional<Site> first_launch;  // of the learner's, with <<<>>>
    bool asked_about_launch = false;
    std::optional<Site> asked_about_device;  // first
    uint64_t blas_calls = 0;                 // that compute
    std::vector<uint32_t> streams;           // that the kept steps give work to, in rising order
    std::optional<HostCrash> crash;
    std::optional<Step> unread_text;  // the launch whose text still waits for the host
    std::optional<journal::LaunchProgress> progress;
    bool timed = false, output_cut = false, kernel_failed = false;

    std::string refusal;  // Warpbook's own limit, or why the program could not be built or started
    Location refused_at;
    std::optional<Site> refused_site;

    std::string output;  // its start; only if the program does not have the terminal
    uint64_t output_bytes = 0;

    std::vector<std::vector<uint32_t>> stacks;  // for each site
    std::vector<Location> locations;            // likewise, but the newest may be missing yet
    std::map<std::string, std::string> texts;   // of the files that those name

    bool over() const { return phase != Phase::Building && phase != Phase::Running; }
    Location location_of(Site site) const { return site < locations.size() ? locations[site] : Location{}; }
    const std::string& text_of(const std::string& file) const;
    void read_text_of(const std::string& file);
    uint32_t leader_of(uint32_t allocation) const;  // of its group

    Site site_of(const std::vector<uint32_t>& frames);
    void add(journal::ApiCall call);
    void add(journal::MissingWait wait);
    void add(const journal::UnwrittenRead& read);

private:
    void join(uint32_t a, uint32_t b);
    void follow_free(const Step& step);
    void follow_copy(const Step& step);
    void follow_launch(const Step& step);
    void follow_blas(const Step& step);
    void note(const Step& step, const std::optional<journal::KernelFault>& fault);

    std::map<std::vector<uint32_t>, Site> sites_;
    std::deque<uint32_t> freed_;           // those that may be forgotten, the oldest first
    std::optional<size_t> failed_launch_;  // in `mistakes`, the latest
};

}  // namespace wb::program

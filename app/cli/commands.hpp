// The commands of docs/command-line.md. Each returns its exit status, or throws InputError.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wb::cli {

inline constexpr int kAllIsWell = 0, kLearnersProblem = 1, kUnusable = 2;
inline constexpr int kJsonFormat = 1;

// What `trace` is asked to look into, by replaying the launch.
struct DetailOptions {
    std::string why, sources, memory, gpu_model, at;
    std::optional<uint32_t> variables;  // the thread
    uint32_t in_block = 0;
    std::optional<size_t> until;
    bool reads = false, steps = false, counters = false, schedules = false, ptx = false;
};

struct TraceOptions {
    std::string file, grid, block, kernel;
    std::vector<std::string> arguments, symbols;
    std::optional<uint32_t> shared_bytes;
    std::string engine = "auto", architecture = "sm_75";
    uint32_t seed = 0, repeat = 1;
    bool no_checks = false, json = false, no_cells = false, force = false;
    DetailOptions detail;
    std::string export_to, colour = "block", theme = "light";
    std::string layout = "automatic", cells = "automatic", reference;
    bool overlay = false;
};

struct ExplainOptions {
    std::string log = "-", source, symptom;
    bool json = false;
};

struct CheckOptions {
    std::string lesson, feedback, gradescope;
    std::vector<std::string> files;
    std::optional<uint32_t> seed;
    bool csv = false, json = false, run_programs = false;
};

struct ProgressOptions {
    std::string place;
    bool csv = false;
};

struct PackOptions {
    std::string place, handout;
    std::vector<std::string> only;  // lessons
    bool run_programs = false, force = false;
};

int trace(const TraceOptions& options);
int explain_log(const ExplainOptions& options);
int run_program(std::span<const std::string> arguments);  // those after `run`
int supervise(std::span<const std::string> arguments);    // a built program's path, and then what its `main` gets
int nvcc(std::span<const std::string> arguments);
bool is_built_program(const std::string& file);
int install_nvcc();
int doctor();
int check(const CheckOptions& options);
int table_progress(const ProgressOptions& options);
int list_lessons(const std::string& place);  // of a pack; empty for the built-in one
int validate(const PackOptions& options);
int handout(const PackOptions& options);

}  // namespace wb::cli

// The device code of a program: the PTX of each unit (see journal::DeviceCode), with its kernels and variables.
#pragma once

#include <list>

#include "engine/cpu/program.hpp"
#include "runtime/memory.hpp"
#include "signature/signature.hpp"

namespace wb::runtime {

class TranslationUnit {
public:
    // `wrapper` is what nvcc's start-up code registers. Throws Unsupported.
    TranslationUnit(const void* wrapper, Allocations& memory);

    uint32_t number = 0;
    std::shared_ptr<const ptx::Module> module;     // without source lines
    std::map<std::string, Allocation*> variables;  // by symbol

    void restore_variables();
    std::string file_of(const ptx::Function& kernel) const;            // empty unless it is the learner's
    std::string first_own_file_in(const ptx::Function& kernel) const;  // that any of its code comes from
    std::shared_ptr<const ptx::Module> with_lines_of(const std::string& file);
    // The -G build, with the same addresses. Null if there is none.
    std::shared_ptr<const ptx::Module> debug_module(const std::string& kernel, const std::string& file);

private:
    std::map<int, std::string> files_;
    std::map<std::string, std::shared_ptr<const ptx::Module>> by_file_, debug_by_file_;
};

class Kernel {
public:
    Kernel(TranslationUnit& home, std::string name);

    TranslationUnit& unit;
    const std::string symbol;
    std::optional<uint32_t> max_dynamic_shared;  // if the program has set it
    uint32_t saved = 0;                          // of its launches
    bool had_faults = false;
    uint32_t runs = 0, gaps_studied = 0;
    cpu::MemoryPlan memory_plan, debug_memory_plan;
    bool loads_pointers = false;  // from memory, as far as is known

    // These are worked out on first use. The program is ended if the engine cannot run the kernel.
    const cpu::Program& program();
    const signature::Kernel& signature();
    const std::string& file();

    const std::string& lines_in();        // see journal::LaunchRecord
    const std::string& source();          // of that file
    const cpu::Program* debug_program();  // null if there is none that the engine can run
    bool has_system_fence();
    uint32_t registers() const;
    uint32_t max_threads();
    uint32_t dynamic_shared_limit();

private:
    void prepare();

    std::optional<cpu::Program> program_;
    signature::Kernel signature_;
    std::string file_, lines_in_, source_;
    std::optional<cpu::Program> debug_program_;
    bool debug_tried_ = false, has_system_fence_ = false;
};

}  // namespace wb::runtime

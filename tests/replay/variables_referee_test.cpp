// Generated kernels write their own variables into a log. What Warpbook says of each thread, just before each of those
// lines, must be what the thread then wrote.
#include <fmt/ranges.h>

#include <numeric>
#include <random>
#include <set>

#include "launch/debug_run.hpp"
#include "replay/snapshot.hpp"
#include "replay/variables.hpp"
#include "support/kernels.hpp"
#include "support/referee.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

constexpr uint32_t kLoggingThreads = 6, kLogCells = 4096;

class LoggingKernel {
public:
    struct Probe {
        std::vector<std::string> logged;
        std::set<std::string> in_scope;
    };

    LoggingKernel(uint32_t seed, bool is_opencl) : random_(seed) {
        const std::string pointer = is_opencl ? "__global double* log" : "double* log";
        add(fmt::format("{} int helper({}, int at, int v, int n) {{",
                        is_opencl       ? ""
                        : seed % 2 == 0 ? "__device__"
                                        : "__device__ __forceinline__",
                        pointer));
        names_ = {{"v", "int"}, {"n", "int"}};
        block(2);
        add("if (v > n)");
        add("return at;");
        probe();
        add("return at;");
        add("}");
        may_call_ = true;
        add(fmt::format("{} void k({}, int n) {{", is_opencl ? "__kernel" : "__global__", pointer));
        add(fmt::format("int id = {};", is_opencl ? "get_global_id(0)" : "threadIdx.x"));
        add(fmt::format("int at = id * {};", kLogCells));
        names_ = {{"n", "int"}, {"id", "int"}};
        block(0);
        add("}");
    }

    std::string code;
    std::map<uint32_t, Probe> probes;

private:
    struct Name {
        std::string name, type;
        bool is_counter = false;

        bool is_real() const { return type == "float" || type == "double"; }
    };

    size_t below(size_t count) { return random_() % count; }
    void add(const std::string& line) {
        code += line + "\n";
        lines_ += 1 + static_cast<uint32_t>(std::ranges::count(line, '\n'));
    }

    std::vector<Name> visible() const {
        std::map<std::string, Name> innermost;
        for (const Name& each : names_) innermost[each.name] = each;
        std::vector<Name> all;
        all.reserve(innermost.size());
        for (const auto& [name, each] : innermost) all.push_back(each);
        return all;
    }

    std::string whole(const std::string& but = "") {
        std::vector<Name> all = visible();
        std::erase_if(all, [&](const Name& each) { return each.is_real() || each.name == but; });
        return all.empty() || below(5) == 0 ? std::to_string(below(9)) : all[below(all.size())].name;
    }
    std::string condition(const std::string& but = "") {
        const std::string a = whole(but), b = whole(but), c = whole(but);
        return below(3) == 0 ? fmt::format("{} < {} && {} != 2", a, b, c) : fmt::format("({} + {}) % 3 == 1", a, b);
    }
    std::string value(const Name& of, const std::string& but = "") {
        const std::string a = whole(but), b = whole(but), test = condition(but);
        if (of.type == "bool") return below(4) == 0 ? "!" + a : below(4) == 0 ? a : test;
        if (of.is_real()) return fmt::format("{} * 0.25f + {}", a, b);
        const std::array forms = {a, a + " * 37 - " + b, a + " +\n" + b, fmt::format("{} ? {} : {}", test, a, b),
                                  fmt::format("({} ^ {}) - 200", a, b)};
        return forms[below(forms.size())];
    }

    void probe() {
        Probe& made = probes[lines_ + 1];
        made.in_scope = {"log", "at"};
        std::string line = fmt::format("log[at++] = {};", lines_ + 1);
        for (const Name& each : visible()) {
            made.in_scope.insert(each.name);
            made.logged.push_back(each.name);
            line += fmt::format(" log[at++] = {};", each.name);
        }
        add(line);
    }

    void declare(size_t outer) {
        static constexpr std::array kTypes = {"int",  "int",  "unsigned", "long",   "short",        "char",
                                              "bool", "bool", "float",    "double", "unsigned char"};
        Name made{fmt::format("v{}", lines_), kTypes[below(kTypes.size())]};
        // It may hide a variable of an outer block.
        if (const Name hidden = names_[below(names_.size())];
            outer != 0 && !hidden.is_counter && below(3) == 0 &&
            std::ranges::count(std::span(names_).subspan(outer), hidden.name, &Name::name) == 0)
            made.name = hidden.name;
        add(fmt::format("{} {} = {};", made.type, made.name, value(made, made.name)));
        names_.push_back(made);
    }

    void assign() {
        const std::vector<Name> all = visible();
        const Name& target = all[below(all.size())];
        if (target.is_counter) return;
        const size_t form = below(4);
        if (form == 0 && target.type != "bool") return add(target.name + "++;");
        const std::string given = fmt::format("{} {}= {};", target.name, form == 1 ? "+" : "", value(target));
        add(below(4) == 0 ? fmt::format("if ({}) {}", condition(), given) : given);
    }

    void nested(const std::string& heading, int depth, bool loops) {
        const size_t known = names_.size();
        const bool was_in_loop = std::exchange(in_loop_, in_loop_ || loops);
        add(heading);
        if (loops) names_.push_back({fmt::format("t{}", depth), "int", true});
        block(depth + 1, names_.size());
        add("}");
        names_.resize(known);
        in_loop_ = was_in_loop;
    }

    void block(int depth, size_t outer = 0) {
        for (size_t left = depth == 0 ? 12 : 2 + below(4); left > 0; --left) {
            const size_t kind = below(depth < 3 ? 11 : 8);
            if (kind < 3) declare(outer);
            if (kind >= 3 && kind < 6) assign();
            if (kind == 6) probe();
            if (kind == 7 && in_loop_ && below(2) == 0) {
                add(fmt::format("if ({})", condition()));
                add(below(2) == 0 ? "break;" : "continue;");
            } else if (kind == 7 && may_call_) {
                add(fmt::format("at = helper(log, at, {}, 3);", whole()));
            }
            if (kind == 8 || kind == 9) nested(fmt::format("if ({}) {{", condition()), depth, false);
            if (kind == 9) nested("else {", depth, false);
            if (kind == 10) nested(fmt::format("for (int t{0} = 0; t{0} < 2; ++t{0}) {{", depth), depth, true);
        }
        probe();
    }

    std::mt19937 random_;
    std::vector<Name> names_;
    uint32_t lines_ = 0;
    bool in_loop_ = false, may_call_ = false;
};

// Returns how many values it compared.
size_t compare_with_log(uint32_t seed, bool is_opencl) {
    const LoggingKernel kernel(seed, is_opencl);
    INFO("seed ", seed, "\n", kernel.code);
    const launch::BuildPointer build = launch::build(compiler(), {is_opencl ? "test.cl" : "test.cu", kernel.code}, "");
    REQUIRE_MESSAGE(build->module, build->log);
    const launch::DebugRunPointer run = launch::DebugRunner().debug_run(
        launched(build, {{1}, {kLoggingThreads}, {fmt::format("double[{}]=0", kLoggingThreads * kLogCells), "4"}}));
    const std::vector<double> log = values_of(take_snapshot(run->input, {"log"}, std::nullopt).trace.buffers.front());
    std::vector<ThreadNumber> threads(kLoggingThreads);
    std::iota(threads.begin(), threads.end(), 0);
    std::map<std::pair<uint32_t, uint64_t>, std::vector<replay::ThreadVariables>> answers;
    const auto answer = [&](ThreadNumber thread, uint32_t line, uint64_t count) -> const replay::ThreadVariables& {
        const auto [known, added] = answers.try_emplace({line, count});
        if (added) known->second = variables_before(run->input, threads, {line, count});
        return known->second[thread];
    };
    size_t compared = 0;
    for (const ThreadNumber thread : threads) {
        std::map<uint32_t, uint64_t> visits;
        for (size_t at = size_t{thread} * kLogCells; log[at] != 0;) {
            const auto line = static_cast<uint32_t>(log[at++]);
            const replay::ThreadVariables& got = answer(thread, line, ++visits[line]);
            INFO("thread ", thread, " at ", line, ":", visits[line]);
            std::set<std::string> names;
            for (const replay::Variable& each : got.variables) names.insert(each.name);
            REQUIRE(fmt::format("{}", fmt::join(names, " ")) ==
                    fmt::format("{}", fmt::join(kernel.probes.at(line).in_scope, " ")));
            for (const std::string& name : kernel.probes.at(line).logged) {
                INFO(name);
                REQUIRE(got.find(name)->has_value);
                REQUIRE(got.find(name)->number == log[at++]);
                ++compared;
            }
        }
        for (const auto& [line, probe] : kernel.probes) {
            INFO("thread ", thread, " at ", line);
            REQUIRE(answer(thread, line, UINT64_MAX).visits == visits[line]);
        }
    }
    return compared;
}

void compare_seeds(uint32_t usual, bool is_opencl) {
    const uint32_t count = std::getenv("WARPBOOK_EVERY_SEED") != nullptr ? 100 : usual;
    size_t compared = 0;
    for (uint32_t seed = 1; seed <= count; ++seed) compared += compare_with_log(seed, is_opencl);
    CHECK(compared > size_t{50} * count);
}

TEST_CASE("variables are what generated kernels log, with NVIDIA's compiler") { compare_seeds(10, false); }

TEST_CASE("variables are what generated kernels log, with clang") {
    const WithClang clang;
    compare_seeds(3, false);
}

TEST_CASE("variables are what generated kernels log, in OpenCL") {
    const WithClang clang;
    compare_seeds(3, true);
}

}  // namespace
}  // namespace wb::test

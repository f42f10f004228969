#include "workbook/flow_cache.hpp"

namespace wb::workbook {

FlowCache::FlowCache(const Pipeline& pipeline, const std::function<void()>& wake)
    : pipeline_(pipeline), dataflow_(wake), overview_(wake), relation_(wake), rounds_(wake), differences_(wake) {}

void FlowCache::update() {
    dataflow_.update();
    overview_.update();
    relation_.update();
    rounds_.update();
    differences_.update();
}

bool FlowCache::busy() const {
    return dataflow_.busy() || overview_.busy() || relation_.busy() || rounds_.busy() || differences_.busy();
}

void FlowCache::forget_errors() {
    dataflow_.forget_error();
    overview_.forget_error();
    relation_.forget_error();
    rounds_.forget_error();
    differences_.forget_error();
}

tasks::QueryResult<replay::Dataflow> FlowCache::dataflow() {
    const launch::DebugRunPointer debug_run = pipeline_.debug_run();
    if (!debug_run || debug_run->of != pipeline_.last_good()) return {.error = pipeline_.debug_error()};
    return dataflow_.ask(debug_run, [=](const std::stop_token& cancel) {
        return std::make_shared<replay::Dataflow>(debug_run->input, cancel);
    });
}

tasks::QueryResult<view::Overview> FlowCache::overview(std::optional<uint32_t> block, std::optional<size_t> position) {
    const tasks::QueryResult<replay::Dataflow> flow = dataflow();
    if (!flow.value) return {.error = flow.error};
    return overview_.ask(
        {flow.value, block, position}, [=, result = pipeline_.last_good()](const std::stop_token& cancel) {
            return std::make_shared<view::Overview>(view::overview_of(result, *flow.value, block, position, cancel));
        });
}

tasks::QueryResult<view::Relation> FlowCache::relation(const view::Relation::Question& question) {
    const tasks::QueryResult<replay::Dataflow> flow = dataflow();
    if (!flow.value) return {.error = flow.error};
    return relation_.ask({flow.value, question}, [=](const std::stop_token& cancel) {
        return std::make_shared<view::Relation>(view::relation_of(*flow.value, question, cancel));
    });
}

tasks::QueryResult<replay::Rounds> FlowCache::rounds(uint32_t block, const std::string& array) {
    const tasks::QueryResult<replay::Dataflow> flow = dataflow();
    if (!flow.value) return {.error = flow.error};
    return rounds_.ask({flow.value, block, array}, [=](const std::stop_token& cancel) {
        return std::make_shared<replay::Rounds>(rounds_of(*flow.value, block, array, cancel));
    });
}

tasks::QueryResult<view::Differences> FlowCache::differences(const std::string& reference,
                                                             const view::ExpectedResultPointer& expected) {
    const launch::LaunchResultPointer result = pipeline_.last_good();
    if (reference.empty() && !(expected && expected->applies_to(result->launch))) return {};
    return differences_.ask({result, reference, expected}, [=](const std::stop_token& cancel) {
        return view::differences_of(*result,
                                    reference.empty() ? expected : view::run_reference(*result, reference, cancel));
    });
}

}  // namespace wb::workbook

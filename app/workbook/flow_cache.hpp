// What the views of values need, worked out in the background when a view first asks for it.
// A result is empty while it is on its way, and is always of the last launch that ran.
#pragma once

#include "tasks/cached_query.hpp"
#include "view/display.hpp"
#include "workbook/pipeline.hpp"

namespace wb::workbook {

class FlowCache {
public:
    FlowCache(const Pipeline& pipeline, const std::function<void()>& wake);

    void update();
    bool busy() const;
    void forget_errors();

    tasks::QueryResult<view::Overview> overview(std::optional<uint32_t> block, std::optional<size_t> position);
    tasks::QueryResult<view::Relation> relation(const view::Relation::Question& question);
    tasks::QueryResult<replay::Rounds> rounds(uint32_t block, const std::string& array);
    // From the kernel called `reference`, or else from `expected`.
    tasks::QueryResult<view::Differences> differences(const std::string& reference,
                                                      const view::ExpectedResultPointer& expected);

private:
    using FlowPointer = std::shared_ptr<const replay::Dataflow>;

    tasks::QueryResult<replay::Dataflow> dataflow();

    const Pipeline& pipeline_;
    tasks::CachedQuery<launch::DebugRunPointer, replay::Dataflow> dataflow_;
    tasks::CachedQuery<std::tuple<FlowPointer, std::optional<uint32_t>, std::optional<size_t>>, view::Overview>
        overview_;
    tasks::CachedQuery<std::tuple<FlowPointer, view::Relation::Question>, view::Relation> relation_;
    tasks::CachedQuery<std::tuple<FlowPointer, uint32_t, std::string>, replay::Rounds> rounds_;
    tasks::CachedQuery<std::tuple<launch::LaunchResultPointer, std::string, view::ExpectedResultPointer>,
                       view::Differences>
        differences_;
};

}  // namespace wb::workbook

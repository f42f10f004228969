// What a selection lights up in every array: a cell's sources, what it affects, or all that threads read and wrote.
#pragma once

#include "view/overview.hpp"

namespace wb::view {

struct Relation {
    enum class Kind : uint8_t { Sources, Effects, Accesses };
    struct Question {
        Kind kind = Kind::Sources;
        Selection selection;             // a cell's names its array
        std::optional<uint32_t> writes;  // to a cell so far, if the launch is part of the way through

        bool operator==(const Question&) const = default;
    };
    // Of one array as it is shown. Both lists rise.
    struct Lit {
        std::vector<int64_t> now, later;  // the second only part of the way through
    };

    Question question;
    Shape shape;
    std::vector<replay::Array> arrays;
    replay::RelatedCells related;

    std::optional<size_t> index_of(const std::string& name) const;
    // In a shared array, those of one block's copy.
    std::vector<int64_t> cells_in(size_t array, uint32_t block) const;
    Lit lit_in(const MemoryView& memory_view) const;
};
using RelationPointer = std::shared_ptr<const Relation>;

// A cell that the launch writes is asked for its sources unless `forward` is set, and any other for what it affects.
// Nothing for a selection that the launch does not have.
std::optional<Relation::Question> question_for(const Selection& selection, bool forward, const Overview& overview,
                                               const launch::LaunchResult& result);
Relation relation_of(const replay::Dataflow& flow, const Relation::Question& question,
                     const std::stop_token& cancel = {});

}  // namespace wb::view

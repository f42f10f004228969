#include "replay/flow/rounds.hpp"

#include "analysis/formatting.hpp"
#include "replay/flow/block_writes.hpp"
#include "replay/flow/round_labels.hpp"

namespace wb::replay {
namespace {

using Group = std::set<uint32_t>;  // of arrays

// Shared arrays, shuffles and global arrays that are updated in place, with those that feed each other together.
// The groups with the most links inside come first.
std::vector<Group> groups_of(const std::vector<BlockWrite>& writes, const std::vector<Array>& arrays) {
    const size_t count = arrays.size() + 1;
    std::vector links(count, std::vector<size_t>(count));
    Group written;
    for (const BlockWrite& write : writes) {
        if (write.writer != kNoThread) written.insert(write.array);
        for (const uint32_t source : write.sources) ++links[writes[source].array][write.array];
    }
    std::vector reaches = links;
    for (const uint32_t via : written)
        for (const uint32_t from : written)
            for (const uint32_t to : written)
                if (reaches[from][via] != 0 && reaches[via][to] != 0) reaches[from][to] = 1;
    std::vector<std::pair<size_t, Group>> found;
    for (const uint32_t array : written) {
        if (array < arrays.size() && !arrays[array].is_shared() && reaches[array][array] == 0) continue;
        Group group = {array};
        for (const uint32_t other : written)
            if (reaches[array][other] != 0 && reaches[other][array] != 0) group.insert(other);
        if (*group.begin() != array) continue;
        size_t inside = 0;
        for (const uint32_t from : group)
            for (const uint32_t to : group) inside += links[from][to];
        // What the last shuffle leads to is seen only where it is stored.
        if (group.contains(static_cast<uint32_t>(arrays.size())))
            for (const uint32_t other : written)
                if (links[arrays.size()][other] != 0) group.insert(other);
        found.emplace_back(inside, group);
    }
    std::ranges::stable_sort(found, std::greater(), &std::pair<size_t, Group>::first);
    std::vector<Group> groups(found.size());
    std::ranges::transform(found, groups.begin(), &std::pair<size_t, Group>::second);
    return groups;
}

class RoundsBuilder {
public:
    RoundsBuilder(const Dataflow& flow, const std::vector<BlockWrite>& writes, const Group& group, Rounds& rounds)
        : arrays_(flow.arrays()), writes_(writes), rounds_(rounds), places_(writes.size()) {
        std::vector<bool> is_drawn(writes.size());
        for (uint32_t i = 0; i < writes.size(); ++i) {
            if (writes[i].writer == kNoThread || !group.contains(writes[i].array)) continue;
            is_drawn[i] = true;
            for (const uint32_t source : writes[i].sources) is_drawn[source] = group.contains(writes[source].array);
        }
        for (uint32_t i = 0; i < writes.size(); ++i)
            if (is_drawn[i]) drawn_.push_back(i);
    }

    // Returns how each row starts.
    std::vector<RoundStart> build() {
        std::vector<RoundStart> starts;
        std::map<uint32_t, std::pair<uint32_t, uint32_t>> spans;  // of each array's cells
        for (const uint32_t i : drawn_) {
            auto& [lowest, highest] =
                spans.try_emplace(writes_[i].array, writes_[i].cell, writes_[i].cell).first->second;
            lowest = std::min(lowest, writes_[i].cell);
            highest = std::max(highest, writes_[i].cell);
        }
        for (const auto& [key, members] : sorted_into_rows()) {
            if (rounds_.rows.size() == Rounds::kMaxRows) {
                rounds_.cut_short = true;
                break;
            }
            starts.push_back(add_row(members, spans[writes_[members.front()].array]));
        }
        std::ranges::sort(rounds_.links, {}, [](const Rounds::Link& link) { return std::pair(link.to, link.from); });
        rounds_.links.erase(std::ranges::unique(rounds_.links).begin(), rounds_.links.end());
        return starts;
    }

private:
    using RowKey = std::tuple<int64_t, uint32_t, uint32_t>;  // barriers, depth within the stretch, and array

    // A chain too long to be a tree, such as a loop or a queue of atomics, is one round.
    std::map<RowKey, std::vector<uint32_t>> sorted_into_rows() const {
        constexpr uint32_t kDeepestTree = 16;
        const auto stretch = [&](uint32_t i) {
            return writes_[i].writer == kNoThread ? -1 : int64_t{writes_[i].barriers};
        };
        std::vector<std::optional<uint32_t>> depths(writes_.size());
        std::map<int64_t, uint32_t> deepest;
        std::map<uint32_t, uint32_t> last_offers;
        for (const uint32_t i : drawn_) {
            std::vector<uint32_t> before = writes_[i].sources;
            if (writes_[i].array == arrays_.size())
                before.push_back(std::exchange(last_offers.try_emplace(writes_[i].cell, i).first->second, i));
            uint32_t depth = 0;
            for (const uint32_t source : before)
                if (stretch(source) == stretch(i) && depths[source])
                    depth = std::max(depth, depths[source].value_or(0) + 1);
            depths[i] = depth;
            deepest[stretch(i)] = std::max(deepest[stretch(i)], depth);
        }
        std::map<RowKey, std::vector<uint32_t>> rows;
        for (const uint32_t i : drawn_)
            rows[{stretch(i), deepest[stretch(i)] > kDeepestTree ? 0 : depths[i].value_or(0), writes_[i].array}]
                .push_back(i);
        return rows;
    }

    // A shuffle moves 32 bits of no type. They are shown only where the arrays leave no doubt.
    std::optional<Scalar> type_of(uint32_t array) const {
        if (array < arrays_.size()) return arrays_[array].spec.type;
        const auto count = [&](auto test) {
            return std::ranges::count_if(arrays_, [&](const Array& a) { return test(a.spec.type); });
        };
        if (count([](Scalar type) { return size_of(type) == 8; }) != 0) return std::nullopt;
        const auto floats = count([](Scalar type) { return type == Scalar::Float; });
        if (floats == std::ssize(arrays_)) return Scalar::Float;
        if (floats != 0) return std::nullopt;
        return count([](Scalar type) { return type == Scalar::UInt; }) == std::ssize(arrays_) ? Scalar::UInt
                                                                                              : Scalar::Int;
    }

    RoundStart add_row(const std::vector<uint32_t>& members, std::pair<uint32_t, uint32_t> span) {
        const uint32_t array = writes_[members.front()].array, number = static_cast<uint32_t>(rounds_.rows.size());
        const uint32_t columns = std::min(span.second - span.first + 1, Rounds::kMaxColumns);
        rounds_.cut_short |= columns <= span.second - span.first;
        Rounds::Row row{.memory = array < arrays_.size() ? arrays_[array].in(rounds_.block)
                                                         : MemoryRef{std::string(Rounds::kShuffles)},
                        .first_cell = span.first,
                        .cells = std::vector<Rounds::Cell>(columns)};
        std::vector<uint32_t>& earlier = rows_of_array_[array];
        for (uint32_t column = 0; !earlier.empty() && !row.is_shuffle() && column < columns; ++column)
            row.cells[column].value = rounds_.rows[earlier.back()].cells[column].value;
        RoundStart start{writes_[members.front()].operation};
        const std::optional<Scalar> type = type_of(array);
        for (const uint32_t i : members) {
            const BlockWrite& write = writes_[i];
            const Rounds::Place place{number, write.cell - span.first};
            if (place.column >= columns) continue;
            row.cells[place.column] = {
                type ? analysis::format_value(*type, std::as_bytes(std::span(&write.bits, 1)).data()) : "",
                write.writer};
            for (const uint32_t source : write.sources) row.is_computed |= link(source, place);
            places_[i] = place;
            if (write.operation == start.operation) start.writers.push_back(write.writer);
        }
        earlier.push_back(number);
        rounds_.rows.push_back(std::move(row));
        return start;
    }

    bool link(uint32_t source, Rounds::Place to) {
        const std::optional<Rounds::Place> origin = places_[source];
        if (!origin || origin->row == to.row) return false;
        Rounds::Place from = *origin;
        for (const uint32_t row : rows_of_array_[writes_[source].array]) {
            if (row <= origin->row) continue;
            if (rounds_.rows[row].is_shuffle() || rounds_.rows[row].cells[from.column].writer != kNoThread) break;
            from.row = row;
        }
        rounds_.links.push_back({from, to, *origin});
        return true;
    }

    const std::vector<Array>& arrays_;
    const std::vector<BlockWrite>& writes_;
    Rounds& rounds_;
    std::vector<uint32_t> drawn_;
    std::vector<std::optional<Rounds::Place>> places_;
    std::map<uint32_t, std::vector<uint32_t>> rows_of_array_;
};

void label_rows(const Dataflow& flow, const std::vector<RoundStart>& starts, Rounds& rounds,
                const std::stop_token& cancel) {
    // A row of shuffles shows what the round before it has left, so its own loop's number would mislead.
    const auto is_named = [](const Rounds::Row& row) { return row.is_computed && !row.is_shuffle(); };
    std::vector<RoundStart> computed;
    for (size_t i = 0; i < starts.size(); ++i)
        if (is_named(rounds.rows[i])) computed.push_back(starts[i]);
    const std::vector<std::string> labels = labels_of_rounds(flow.input_for(rounds.block), computed, cancel);
    size_t named = 0, number = 0;
    for (size_t i = 0; i < starts.size(); ++i) {
        Rounds::Row& row = rounds.rows[i];
        if (is_named(row)) row.label = labels[named++];
        if (row.is_computed) ++number;
        if (row.label.empty())
            row.label = row.is_computed            ? tr("round {}", number)
                        : starts[i].operation == 0 ? tr("before")
                                                   : tr("loaded");
    }
}

}  // namespace

Rounds::Tree Rounds::tree_of(Place result) const {
    Tree tree{{result}};
    std::set<uint32_t> computed;
    for (std::vector pending = {result}; !pending.empty();) {
        const Place place = pending.back();
        pending.pop_back();
        const auto sources = std::ranges::equal_range(links, place, {}, &Link::to);
        if (sources.empty())
            ++tree.leaves;
        else
            computed.insert(place.row);
        for (const Link& link : sources)
            if (tree.cells.insert(link.origin).second) pending.push_back(link.origin);
    }
    tree.rounds = computed.size();
    return tree;
}

std::optional<Rounds::Place> Rounds::last_write(const std::string& array, int64_t cell) const {
    for (auto row = static_cast<uint32_t>(rows.size()); row-- > 0;)
        if (const auto column = static_cast<uint64_t>(cell - rows[row].first_cell);
            rows[row].memory.name == array && column < rows[row].cells.size() &&
            rows[row].cells[static_cast<size_t>(column)].writer != kNoThread)
            return Place{row, static_cast<uint32_t>(column)};
    return std::nullopt;
}

// Counting every way to a leaf is enough to choose by, and takes one pass.
std::optional<Rounds::Place> Rounds::richest() const {
    std::map<Place, double> ways;
    std::optional<Place> best;
    for (const Link& link : links) {
        const auto known = ways.find(link.origin);
        const double total = ways[link.to] += known == ways.end() ? 1 : known->second;
        if (!best || total > ways[*best] || (total == ways[*best] && link.to.row > best->row)) best = link.to;
    }
    return best;
}

Rounds rounds_of(const Dataflow& flow, uint32_t block, const std::string& wanted, const std::stop_token& cancel) {
    const std::vector<Array>& arrays = flow.arrays();
    const auto name = [&](uint32_t array) {
        return array < arrays.size() ? arrays[array].spec.name : std::string(Rounds::kShuffles);
    };
    const BlockWrites writes = writes_of_block(flow, block, cancel);
    const std::vector<Group> groups = groups_of(writes.list, arrays);
    Rounds rounds{.shape = flow.input().launch.shape, .block = block, .cut_short = writes.cut_short};
    if (groups.empty()) return rounds;
    for (const Group& group : groups) rounds.choices.push_back(name(*group.rbegin()));
    const size_t chosen =
        static_cast<size_t>(std::ranges::find(rounds.choices, wanted) - rounds.choices.begin()) % groups.size();
    rounds.chosen = rounds.choices[chosen];
    label_rows(flow, RoundsBuilder(flow, writes.list, groups[chosen], rounds).build(), rounds, cancel);
    return rounds;
}

bool may_have_rounds(const cpu::Program& program) {
    return program.has_barrier || std::ranges::count(program.code, cpu::Control::Collective, &cpu::Op::control) != 0;
}

}  // namespace wb::replay

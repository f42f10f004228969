#include "runtime/memory.hpp"

#include <atomic>

#include "runtime/report.hpp"

namespace wb::runtime {
namespace {

// Variables come first. Then a few hundred allocations get room enough for any 32-bit index, and the rest get less.
// Data seldom has these low bits, so little of it is taken for a pointer.
constexpr uint64_t kLowBits = 0xA5C0'0000;
constexpr uint64_t kVariables = 0x0F00'0000'0000 + kLowBits, kRoomy = 0x1000'0000'0000 + kLowBits,
                   kCrowded = 0x2000'0000'0000 + kLowBits, kEnd = 0x5000'0000'0000;
constexpr uint64_t kRoomyGap = uint64_t{1} << 36, kGap = uint64_t{1} << 26;
constexpr uint64_t kSlack = kGap / 4;  // a pointer may be set off from its array, to count from 1 for example

uint64_t with_gap(uint64_t bytes) { return (bytes / kGap + 2) * kGap; }

std::vector<uint64_t> find_words(std::span<const std::byte> bytes, uint64_t lowest, uint64_t highest) {
    std::vector<uint64_t> words;
    const std::byte* const data = bytes.data();
    for (size_t at = 0, end = bytes.size(); at + sizeof(uint64_t) <= end; at += sizeof(uint64_t))
        if (const auto word = read_as<uint64_t>(data + at); word - lowest <= highest - lowest) words.push_back(word);
    return words;
}

struct ProtectedRange {
    uint64_t address = 0, bytes = 0;
};
std::array<ProtectedRange, 64> protected_ranges;
std::atomic<size_t> protected_count = 0;

}  // namespace

void open_managed_memory() {
    for (size_t i = 0; i < protected_count; ++i)
        platform::set_accessible(protected_ranges[i].address, protected_ranges[i].bytes, true);
    protected_count = 0;
}

bool open_at_early_access(const platform::Crash& access) {
    constexpr uint64_t kPage = 4096;
    for (const ProtectedRange& range : std::span(protected_ranges).first(protected_count)) {
        if (access.address - range.address + kPage >= range.bytes + 2 * kPage) continue;
        if (access.address - range.address < range.bytes) report(journal::kEarlyAccessMark, access);
        open_managed_memory();
        return true;
    }
    return false;
}

std::span<std::byte> Allocation::data() {
    if (memory == MemoryKind::Managed) open_managed_memory();
    if (on_host()) return {platform::pointer_to(address), bytes};
    if (!contents_) contents_ = std::make_shared<Bytes>(bytes);
    return *contents_;
}

void Allocation::wrote(uint64_t offset, uint64_t count) {
    changed = true;
    words_.reset();
    if (count == bytes || on_host()) defined_bytes_ = bytes;
    if (defined_bytes_ != bytes) {
        if (!defined_) defined_ = std::make_shared<Bytes>(bytes);
        const std::span marks = std::span(*defined_).subspan(offset, count);
        defined_bytes_ += static_cast<uint64_t>(std::ranges::count(marks, std::byte{0}));
        std::memset(marks.data(), 1, count);
    }
    if (defined_bytes_ == bytes) defined_.reset();
}

const std::vector<uint64_t>& Allocation::words_between(uint64_t lowest, uint64_t highest) {
    if (!on_host() && !contents_) return words_.emplace();
    if (on_host() || !words_) words_ = find_words(data(), lowest, highest);
    return *words_;
}

void Allocation::lend(BufferSpec& spec) {
    spec.address = address;
    if (on_host()) {
        const std::span<std::byte> now = data();
        if (!contents_) contents_ = std::make_shared<Bytes>();
        contents_->assign(now.begin(), now.end());
    } else if (defined_bytes_ == 0) {
        return;
    }
    spec.fill = Fill::Given;
    spec.contents = contents_;
    spec.defined = defined_;
}

bool Allocation::take_back(BufferTrace& buffer) {
    const bool recorded = !buffer.writer.empty();
    const auto unwritten = [](ThreadNumber writer) { return writer == kNoThread; };
    if (recorded && std::ranges::all_of(buffer.writer, unwritten)) return false;
    if (on_host()) {
        take_back(buffer.bytes);
        return recorded;
    }
    if (!contents_) contents_ = std::make_shared<Bytes>();
    contents_->swap(buffer.bytes);
    const size_t cell = size_of(buffer.spec.type);
    if (!recorded || defined_bytes_ == bytes) wrote(0, bytes);
    for (auto at = buffer.writer.begin(), end = buffer.writer.end(); at != end && defined_bytes_ != bytes;) {
        const auto first = std::find_if_not(at, end, unwritten);
        at = std::find_if(first, end, unwritten);
        wrote(static_cast<size_t>(first - buffer.writer.begin()) * cell, static_cast<size_t>(at - first) * cell);
    }
    return recorded;
}

// Only the bytes that differ are stored, since another host thread may be using the rest.
bool Allocation::take_back(const Bytes& after) {
    const std::byte* const before = on_host() && contents_ ? contents_->data() : data().data();
    constexpr size_t kStride = 256;
    size_t first = 0, last = bytes;
    while (last - first >= kStride && std::memcmp(before + first, &after[first], kStride) == 0) first += kStride;
    while (last - first >= kStride && std::memcmp(before + last - kStride, &after[last - kStride], kStride) == 0)
        last -= kStride;
    while (first < last && before[first] == after[first]) ++first;
    while (first < last && before[last - 1] == after[last - 1]) --last;
    if (first == last) return false;
    std::memcpy((on_host() ? platform::pointer_to(address) : contents_->data()) + first, &after[first], last - first);
    wrote(0, bytes);
    if (memory != MemoryKind::Managed || !plan().checks || protected_count == protected_ranges.size()) return true;
    protected_ranges[protected_count] = {address + first, last - first};
    ++protected_count;
    platform::set_accessible(address + first, last - first, false);
    return true;
}

uint64_t Allocations::next_address(uint64_t bytes) {
    while (true) {
        if (kRoomy + allocated_ + with_gap(bytes) > kEnd) allocated_ = kCrowded - kRoomy;
        const uint64_t address = kRoomy + allocated_;
        allocated_ += address < kCrowded ? kRoomyGap : with_gap(bytes);
        const auto next = live_.lower_bound(address);
        if (at(address, kGap) != nullptr || (next != live_.end() && next->first < address + with_gap(bytes))) continue;
        freed_.erase(freed_.lower_bound(address), freed_.lower_bound(address + with_gap(bytes)));
        return address;
    }
}

Allocation& Allocations::add(MemoryKind memory, uint64_t address, uint64_t bytes) {
    Allocation& made = live_[address];
    made.id = ++last_id_;
    made.memory = memory;
    made.address = address;
    made.bytes = bytes;
    return made;
}

Allocation* Allocations::allocate(MemoryKind memory, uint64_t bytes) {
    if (bytes > journal::kDeviceBytes - in_use_) return nullptr;
    const uint64_t address = next_address(bytes);
    if (memory != MemoryKind::Device && !platform::map_at(address, bytes)) return nullptr;
    in_use_ += bytes;
    return &add(memory, address, bytes);
}

Allocation& Allocations::declare(MemoryKind memory, uint64_t bytes, std::string name) {
    const uint64_t address = kVariables + std::exchange(declared_, declared_ + with_gap(bytes));
    if (memory == MemoryKind::Managed && !platform::map_at(address, bytes)) throw std::bad_alloc();
    Allocation& made = add(memory, address, bytes);
    made.variable = std::move(name);
    return made;
}

Allocation& Allocations::pin(uint64_t address, uint64_t bytes) {
    Allocation& made = add(MemoryKind::Pinned, address, bytes);
    made.registered = true;
    return made;
}

void Allocations::release(Allocation& allocation) {
    const uint64_t address = allocation.address;
    if (!allocation.registered) {
        open_managed_memory();
        if (allocation.on_host()) platform::unmap(address, allocation.bytes);
        freed_[address] = {allocation.id, allocation.memory, allocation.bytes};
        in_use_ -= allocation.bytes;
    }
    live_.erase(address);
}

void Allocations::release_all() {
    for (auto next = live_.begin(); next != live_.end();)
        if (Allocation& allocation = next++->second; allocation.variable.empty()) release(allocation);
}

Allocation* Allocations::at(uint64_t address, uint64_t slack) {
    const auto next = live_.upper_bound(address);
    if (next != live_.begin()) {
        Allocation& previous = std::prev(next)->second;
        if (address - previous.address < previous.bytes + (previous.registered ? 0 : slack)) return &previous;
    }
    return next != live_.end() && !next->second.registered && next->first - address < slack ? &next->second : nullptr;
}

const Allocations::Freed* Allocations::freed_at(uint64_t address) const {
    const auto next = freed_.upper_bound(address);
    if (next == freed_.begin()) return nullptr;
    const auto& [start, freed] = *std::prev(next);
    return address - start < freed.bytes + kSlack ? &freed : nullptr;
}

journal::MemoryLocation Allocations::place_of(uint64_t address) {
    if (const Allocation* found = at(address, kSlack))
        return {found->memory, found->id, address - found->address, found->variable};
    if (const Freed* freed = freed_at(address)) return {freed->memory, freed->id};
    return {.offset = address};
}

// A pointer is stored after its memory is allocated, so words that were found with narrower bounds stay complete.
std::pair<uint64_t, uint64_t> Allocations::bounds() const {
    if (live_.empty()) return {};
    const Allocation &first = live_.begin()->second, &last = live_.rbegin()->second;
    return {first.address - std::min(first.address, kSlack), last.address + last.bytes + kSlack};
}

void Allocations::follow(Allocation& holder, const std::function<void(Allocation&)>& visit) {
    const auto [lowest, highest] = bounds();
    for (const uint64_t word : holder.words_between(lowest, highest))
        if (Allocation* found = at(word, kSlack)) visit(*found);
}

void Allocations::follow(std::span<const std::byte> holder, const std::function<void(Allocation&)>& visit) {
    const auto [lowest, highest] = bounds();
    for (const uint64_t word : find_words(holder, lowest, highest))
        if (Allocation* found = at(word, kSlack)) visit(*found);
}

}  // namespace wb::runtime

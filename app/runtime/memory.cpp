#include "runtime/memory.hpp"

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

}  // namespace

// A page that the host has touched is taken to be written all through. Pinned memory is the host's own affair.
void Allocation::find_host_writes() {
    if (memory == MemoryKind::Pinned) return defined_.add(ByteSet({0, bytes}));
    const std::vector<bool> touched = platform::pages_in_use(address, bytes);
    ByteSet written;
    for (uint64_t page = 0; page < touched.size(); ++page) {
        const ByteRange range{page * platform::kPageBytes, std::min((page + 1) * platform::kPageBytes, bytes)};
        // A page that has been swapped out passes for untouched, but is seldom all zeros.
        if (touched[page] || read_as<uint64_t>(platform::pointer_to(address + range.begin)) != 0) written.append(range);
    }
    // Only zeros can be what the host has left out.
    constexpr std::array<std::byte, 8> kZeros{};
    for (const ByteRange& range : written.ranges())
        if (memmem(platform::pointer_to(address + range.begin), range.size(), kZeros.data(), kZeros.size()) !=
                nullptr &&
            variable.empty())
            report_once(journal::BlindSpot::PartlyWritten);
    defined_.add(written);
}

std::span<std::byte> Allocation::data() {
    if (!std::exchange(used_, true) && on_host()) find_host_writes();
    if (on_host()) return {platform::pointer_to(address), bytes};
    if (!contents_) contents_ = platform::zeroed_bytes(bytes, true);
    return {contents_.get(), bytes};
}

void Allocation::wrote(const ByteSet& written) {
    changed = true;
    unsearched_.add(ByteSet(written.extent()));
    defined_.add(written);
}

void Allocation::unset(const ByteSet& copied) {
    if (!on_host()) defined_ = defined_.without(copied);
}

ByteSet Allocation::unwritten() const {
    return on_host() && !used_ ? ByteSet() : ByteSet({0, bytes}).without(defined_);
}

ByteSet Allocation::unwritten_elements() const {
    constexpr uint64_t kMostPadding = 16;
    ByteSet missing;
    if (gaps_are_meant) return missing;
    const ByteSet all = unwritten();
    const uint64_t each = std::max(element, 1U);
    for (ByteRange range : all.ranges()) {
        const bool pads_row = pitch != 0 && range.end % pitch == 0 && range.size() < std::min<uint64_t>(pitch, 512);
        if (!pads_row && (element != 0 || range.size() >= kMostPadding))
            missing.append({(range.begin + each - 1) / each * each, range.end / each * each});
    }
    return missing;
}

// A word that has been overwritten may stay in the list, which only gives a launch more memory than it needs.
const std::vector<uint64_t>& Allocation::words_between(uint64_t lowest, uint64_t highest) {
    constexpr uint64_t kWord = sizeof(uint64_t);
    if (on_host() || 2 * unsearched_.size() > bytes) {
        words_ = find_words(data(), lowest, highest);
    } else if (!unsearched_.empty()) {
        for (const ByteRange& range : unsearched_.ranges()) {
            const uint64_t first = range.begin / kWord * kWord, last = std::min(bytes, range.end + kWord - 1);
            std::ranges::copy(find_words(data().subspan(first, last - first), lowest, highest), std::back_inserter(words_));
        }
        std::set<uint64_t> seen;
        std::erase_if(words_, [&](uint64_t word) { return !seen.insert(word).second; });
    }
    unsearched_ = {};
    return words_;
}

cpu::LentMemory Allocation::lend() {
    const std::span<std::byte> all = data();
    return {address, all, defined_.covers({0, bytes}) || !plan().checks ? nullptr : &defined_};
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
    if (made.on_host()) on_host_.insert(&made);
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
    on_host_.erase(&allocation);
    if (!allocation.registered) {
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
    if (const Allocation* found = at(address, kSlack)) return found->place(address - found->address);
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

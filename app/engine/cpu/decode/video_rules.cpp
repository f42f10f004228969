// The video instructions, behind intrinsics such as __vadd4: arithmetic on the bytes or halves of a register.
// An operand may end in a selector, as in %r1.b3210 or %r2.h0.
#include "engine/cpu/decode/decoder.hpp"

namespace wb::cpu {
namespace {

enum class Operation : uint8_t { Add, Subtract, Average, Distance, Min, Max, ShiftLeft, ShiftRight, Compare };

// Both structs travel to the handler as constants.
struct VideoForm {
    Operation operation = Operation::Add;
    bool accumulates = false;  // the parts are added to operand c
    uint8_t parts = 1;
    uint8_t results = 0;  // of a comparison: 1 less, 2 equal, 4 greater
    bool saturates = false, wraps = false;
    bool result_signed = false;
    uint8_t signs = 0;  // bit 0 for a, bit 1 for b
};
struct Selector {
    uint16_t bits = 32;   // of one part
    uint16_t digits = 0;  // the last one lowest, four bits each

    uint32_t digit(unsigned index) const { return digits >> 4 * index & 7U; }
};
struct Sources {
    Selector a, b;
};

int64_t part_of(uint64_t whole, uint32_t index, uint32_t bits, bool is_signed) {
    const uint64_t top = whole >> index * bits % 64 << (64 - bits);
    return is_signed ? static_cast<int64_t>(top) >> (64 - bits) : static_cast<int64_t>(top >> (64 - bits));
}

int64_t operate(const VideoForm& form, int64_t a, int64_t b) {
    const auto shift = static_cast<unsigned>(form.wraps ? b & 31 : std::clamp<int64_t>(b, 0, 32));
    switch (form.operation) {
        case Operation::Add:
            return a + b;
        case Operation::Subtract:
            return a - b;
        case Operation::Average:
            return (a + b + (a + b >= 0 ? 1 : 0)) >> 1;
        case Operation::Distance:
            return std::abs(a - b);
        case Operation::Min:
            return std::min(a, b);
        case Operation::Max:
            return std::max(a, b);
        case Operation::ShiftLeft:
            return a << shift;
        case Operation::ShiftRight:
            return a >> shift;
        case Operation::Compare:
            break;
    }
    return (form.results & (a < b ? 1 : a == b ? 2 : 4)) != 0 ? 1 : 0;
}

uint32_t video(uint32_t a, uint32_t b, uint32_t c, uint64_t form_bits, uint64_t source_bits) {
    const auto form = std::bit_cast<VideoForm>(form_bits);
    const auto from = std::bit_cast<Sources>(source_bits);
    const uint64_t both = uint64_t{b} << 32 | a;
    uint32_t result = c;
    for (unsigned i = 0; i < form.parts; ++i) {
        int64_t value =
            operate(form, part_of(both, from.a.digit(i), from.a.bits, (form.signs & 1) != 0),
                    part_of(form.parts == 1 ? b : both, from.b.digit(i), from.b.bits, (form.signs & 2) != 0));
        const unsigned bits = 32U / form.parts;
        const int64_t lowest = form.result_signed ? -(int64_t{1} << (bits - 1)) : 0;
        if (form.saturates) value = std::clamp(value, lowest, lowest + (int64_t{1} << bits) - 1);
        const uint32_t field = UINT32_MAX >> (32 - bits) << i * bits;
        result = form.accumulates ? result + static_cast<uint32_t>(value)
                                  : (result & ~field) | (static_cast<uint32_t>(value) << i * bits & field);
    }
    return result;
}

// With no selector of its own, an operand gives its parts in order, counted from `first`.
Selector selector_of(Decoder& d, size_t index, uint8_t parts, unsigned first) {
    const std::string& name = d.operand(index).name;
    const size_t dot = name.find('.');
    Selector selector{.bits = static_cast<uint16_t>(32 / parts)};
    if (dot == std::string::npos) {
        for (unsigned i = 0; i < parts; ++i) selector.digits |= (first + i) << 4 * i;
        return selector;
    }
    if (name.size() != dot + 2 + parts) d.refuse();
    selector.bits = name[dot + 1] == 'b' ? 8 : 16;
    for (const char digit : name.substr(dot + 2)) selector.digits = selector.digits << 4 | (digit & 7);
    return selector;
}

template <Operation Op, uint8_t Parts>
void video_rule(Decoder& d) {
    const size_t first_source = Op == Operation::Compare ? 0 : 1;
    const auto is_signed = [&](size_t type) { return d.type(type) == kS32; };
    VideoForm form{
        .operation = Op,
        .accumulates = d.take("add"),
        .parts = Parts,
        .saturates = d.take("sat"),
        .wraps = d.take_one({"clamp", "wrap"}) == 1,
        .result_signed = is_signed(0),
        .signs = static_cast<uint8_t>((is_signed(first_source) ? 1 : 0) | (is_signed(first_source + 1) ? 2 : 0))};
    if (Op == Operation::Compare) form.results = d.take_one({"lt", "eq", "le", "gt", "ne", "ge"}) + 1;
    // No intrinsic writes only some parts of its result.
    if (d.operand(0).name.find('.') != std::string::npos) d.refuse();
    const Sources sources{selector_of(d, 1, Parts, 0), selector_of(d, 2, Parts, Parts == 1 ? 0 : Parts)};
    const Slot a = d.arg(1), b = d.arg(2), c = d.instruction().operands.size() > 3 ? d.arg(3) : d.constant(0);
    d.result(d.cold<video>(a, b, c, d.wide_constant(std::bit_cast<uint64_t>(form)),
                           d.wide_constant(std::bit_cast<uint64_t>(sources))));
}

}  // namespace

const Rules& video_rules() {
    using enum Operation;
    static const Rules rules = {{"vadd", video_rule<Add, 1>},           {"vadd2", video_rule<Add, 2>},
                                {"vadd4", video_rule<Add, 4>},          {"vsub", video_rule<Subtract, 1>},
                                {"vsub2", video_rule<Subtract, 2>},     {"vsub4", video_rule<Subtract, 4>},
                                {"vabsdiff", video_rule<Distance, 1>},  {"vabsdiff2", video_rule<Distance, 2>},
                                {"vabsdiff4", video_rule<Distance, 4>}, {"vmin", video_rule<Min, 1>},
                                {"vmin2", video_rule<Min, 2>},          {"vmin4", video_rule<Min, 4>},
                                {"vmax", video_rule<Max, 1>},           {"vmax2", video_rule<Max, 2>},
                                {"vmax4", video_rule<Max, 4>},          {"vset", video_rule<Compare, 1>},
                                {"vset2", video_rule<Compare, 2>},      {"vset4", video_rule<Compare, 4>},
                                {"vavrg2", video_rule<Average, 2>},     {"vavrg4", video_rule<Average, 4>},
                                {"vshl", video_rule<ShiftLeft, 1>},     {"vshr", video_rule<ShiftRight, 1>}};
    return rules;
}

}  // namespace wb::cpu

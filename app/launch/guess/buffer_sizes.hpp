// The size that a buffer is meant to have, from how far the kernel reaches into it.
//
// Only a size that a programmer would write is given: a product of the problem's sizes and of a number in the code.
// A buffer is never padded to fit, so one element too many still falls outside it.
#pragma once

#include "launch/guess/plans.hpp"

namespace wb::launch::guess {

// A number, and how an argument's text writes it.
struct Factor {
    std::string text;
    uint64_t value = 1;
    bool is_size = false;
    std::string name = text;  // in the code
};

// The size along x, and then along y and z if it has those.
using BufferShape = std::vector<Factor>;
uint64_t cells_in(const BufferShape& shape);

class BufferSizes {
public:
    BufferSizes(const Clues& clues, const Plan& plan, const Settled& settled);

    // For a kernel that reaches that many elements. Nothing if no size explains it.
    std::optional<BufferShape> meant(const signature::Parameter& pointer, uint64_t reached) const;
    // Of exactly that many elements.
    BufferShape exactly(const signature::Parameter& pointer, uint64_t elements) const;
    uint64_t largest_product() const;

private:
    struct Candidate {
        std::vector<Factor> factors;
        uint64_t times = 1, value = 1;
        bool is_whole = false;  // a product of the problem's sizes alone, or a multiple of the Buffer
    };

    void add(const std::vector<Factor>& factors, const std::set<uint64_t>& multiples);
    BufferShape shape_of(const signature::Parameter& pointer, const Candidate& candidate) const;

    const Clues& clues_;
    const Plan& plan_;
    std::vector<Candidate> candidates_;  // the plainest first
};

// Such as "uchar[width*3 x height]=iota". `fill` has its equals sign.
std::string buffer_text(const signature::Parameter& pointer, const BufferShape& shape, std::string_view fill);

}  // namespace wb::launch::guess

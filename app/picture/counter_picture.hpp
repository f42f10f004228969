// The picture that explains one counter of one line, with its words: for the window and for exports alike.
#pragma once

#include "launch/counters.hpp"
#include "picture/surface.hpp"

namespace wb::picture {

struct CounterChoice {
    uint32_t line = 0;
    int traffic = -1;  // or the line's warps

    auto operator<=>(const CounterChoice&) const = default;
};

// All that have a picture: the requests that waste most, then divergent lines, then the other requests and lines.
std::vector<CounterChoice> worst_first(const launch::Counters& counters);

// A whole number has its thousands set apart.
std::string format_total(double value);

class CounterPicture {
public:
    // `counters` must have the choice, and outlive the picture.
    CounterPicture(const launch::Counters& counters, CounterChoice choice, const Shape& shape);

    bool is_request() const { return traffic_ != nullptr; }
    bool is_wasteful() const;
    std::string plain_counter() const;
    std::string counter() const;  // with a sign if there is something to gain, so that no colour says that alone
    std::string heading() const;
    std::string explanation() const;  // with emphasis
    double height_in_ems() const;
    void draw(Surface& surface, const Theme& theme, const Box& box) const;

private:
    uint32_t line_;
    Shape shape_;
    const replay::LineActivity& activity_;
    const LineTraffic* traffic_;  // null for the line's warps
};

}  // namespace wb::picture

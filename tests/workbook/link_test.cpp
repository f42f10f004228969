// The format of links.
#include "workbook/link.hpp"

#include <doctest/doctest.h>

#include <random>

#include "platform/compress.hpp"
#include "platform/system.hpp"
#include "text/base64.hpp"
#include "workbook/examples.hpp"

namespace wb::test {
namespace {

using workbook::Link;
using workbook::read_link;

std::string stored_link() { return platform::read_text("data/formats/link-1.txt", workbook::kMaxLinkCharacters); }
std::string link_holding(const std::string& text) { return "code/1/" + to_base64url(platform::compressed(text)); }
Link link_with_code(const std::string& code) {
    return {.kind = Link::Kind::Code, .slide = {.config = {.source = {"k.cu", code}}}};
}

TEST_CASE("a link of format 1 opens whole, as it is pasted") {
    const Link link = read_link(stored_link());
    const launch::LaunchConfig& config = link.slide.config;
    CHECK(config.source ==
          compile::Source{"año.cu", "// привет\n__global__ void k(int* d, int n) { d[threadIdx.x] = n; }\n", "", 86});
    CHECK(config.shape == Shape{{3, 2}, {16}});
    CHECK(config.extent == Dim3{40});
    CHECK(config.arguments.at("n") == "7");
    CHECK(link.slide.view.colour == view::ColourBy::Warp);
    CHECK(link.slide.view.pinned.number == 5);

    const std::string whole(trimmed(stored_link()));
    CHECK(read_link(" " + whole + ").\r\n") == link);
    CHECK(read_link(whole.substr(0, 100) + "\r\n" + whole.substr(100)) == link);
    CHECK(read_link(whole.substr(whole.find('#') + 1)) == link);
}

TEST_CASE("every example and every kind of place comes back from its link") {
    std::vector<Link> links = {{Link::Kind::FirstScreen},
                               {Link::Kind::Explore},
                               {Link::Kind::Lessons},
                               {Link::Kind::Errors},
                               {Link::Kind::Program},
                               {Link::Kind::Error, "missing-semicolon"},
                               {Link::Kind::Lesson, "scan"},
                               {Link::Kind::Lesson, "año 1", "неделя 3"},
                               link_with_code("'''\t\"\\\x01\n\xEF\x9E\x80")};
    for (const workbook::Example& example : workbook::examples())
        for (const workbook::Slide& slide : example.next) links.push_back({.kind = Link::Kind::Code, .slide = slide});
    for (const Link& link : links) {
        const std::string fragment = fragment_of(link).value_or("?");
        CAPTURE(fragment);
        CHECK(std::ranges::all_of(fragment, [](char c) { return c > ' ' && c < '~'; }));
        CHECK(read_link("https://example.org/a/?pack=b.zip#" + fragment) == link);
    }
    CHECK(read_link("https://example.org/a/") == Link{});
}

TEST_CASE("a link that is cut off or changed anywhere never opens other code") {
    const std::string whole(trimmed(stored_link()));
    const size_t start = whole.find("#code/") + 5;
    // The last letter has bits to spare.
    for (size_t at = start; at + 1 < whole.size(); ++at) {
        CAPTURE(at);
        CHECK_THROWS_WITH_AS(read_link(whole.substr(0, at)), doctest::Contains("damaged"), InputError);
        std::string changed = whole;
        changed[at] = changed[at] == 'A' ? 'g' : 'A';
        CHECK_THROWS_AS(read_link(changed), InputError);
    }
}

TEST_CASE("a newer link says so, and none can name a folder") {
    CHECK_THROWS_WITH(read_link("#code/2/AAAA"), doctest::Contains("newer"));
    CHECK_THROWS_WITH(read_link("#quiz/1"), doctest::Contains("newer"));
    CHECK_THROWS_WITH(read_link(link_holding("format = 99")), doctest::Contains("newer"));
    const std::string start = "format = 2\n[open]\n[[code]]\ntext = ''\nname = '../notes/k.cu'\n";
    CHECK(read_link(link_holding(start)).slide.config.source == compile::Source{"k.cu"});
    CHECK_THROWS_WITH(read_link(link_holding(start + "folder = 'notes'")), doctest::Contains("folder"));
}

TEST_CASE("a link is neither made nor read past the limits") {
    const std::string spaces(workbook::kMaxLinkBytes + 1, ' ');
    std::string noise(100'000, ' ');
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases in every run
    for (char& c : noise) c = static_cast<char>('0' + random() % 64);
    CHECK_FALSE(fragment_of(link_with_code(spaces)));
    CHECK_FALSE(fragment_of(link_with_code(noise)));
    CHECK_THROWS_WITH(read_link(link_holding(spaces)), doctest::Contains("past the limits"));
    CHECK_THROWS_WITH(read_link(link_holding(noise)), doctest::Contains("past the limits"));
    const Link large = link_with_code(spaces.substr(1000));
    CHECK(read_link(fragment_of(large).value_or("")) == large);
}

TEST_CASE("code and the names of files are not taken for links") {
    for (const char* text : {"#include <cstdio>", "#error no", "kernel.cu", "#code.cu", "https://example.org/", ""})
        CHECK_FALSE(workbook::is_link(text));
    for (const char* text : {"#lessons", " #error/a", "warpbook:#lesson/scan", "http://example.org/w/#code/1/A"})
        CHECK(workbook::is_link(text));
}

}  // namespace
}  // namespace wb::test

#include "workbook/history.hpp"

#include <doctest/doctest.h>

#include <random>
#include <vector>

namespace wb::test {
namespace {

TEST_CASE("undo and redo give back every text, as a list of whole copies would") {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same edits in every run
    workbook::History<std::string> history("");
    std::vector<std::string> copies = {""};
    size_t at = 0;
    for (int step = 0; step < 400; ++step) {
        if (const auto action = random() % 4; action == 0) {
            history.undo();
            at -= at > 0 ? 1 : 0;
        } else if (action == 1) {
            history.redo();
            at += at + 1 < copies.size() ? 1 : 0;
        } else {
            std::string text = copies[at];
            const size_t start = random() % (text.size() + 1), length = random() % 3;
            history.set(text.replace(start, length, random() % 4, "ab"[step % 2]));
            if (text == copies[at]) continue;
            copies.resize(++at);
            copies.push_back(text);
        }
        REQUIRE(history.current() == copies[at]);
    }
}

TEST_CASE("a step keeps only what it changed, and a gesture is one step") {
    std::string log(1 << 20, 'x');
    workbook::History<std::string> history(log);
    for (int key = 0; key < 10; ++key) history.set(log.insert(500'000, "y"), key < 5 ? workbook::kNoGesture : 1);
    history.undo();
    CHECK(history.current().size() == (1 << 20) + 5);
    CHECK(history.bytes_kept() < 1000);
}

}  // namespace
}  // namespace wb::test

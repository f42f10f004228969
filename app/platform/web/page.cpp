#include "platform/web/page.hpp"

#include <emscripten/bind.h>
#include <emscripten/proxying.h>
#include <emscripten/threading.h>

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>

#include "text/text.hpp"

namespace wb::platform {
namespace {

using emscripten::val;

struct Answer {
    bool has_come = false, failed = false;
    std::vector<std::string> parts;
};

std::mutex answers_mutex;
std::condition_variable_any answer_came;  // NOLINT(bugprone-throwing-static-initialization): it takes a few bytes
std::map<int, Answer> awaited;

// Unlike Emscripten's own queue, this one runs only between the window's frames.
void on_window_thread(std::function<void()> work) {
    static emscripten::ProxyingQueue queue;
    queue.proxyAsync(emscripten_main_runtime_thread_id(), std::move(work));
}

void send(int id, std::string service, std::vector<std::string> parts) {
    on_window_thread([id, service = std::move(service), parts = std::move(parts)] {
        val list = val::array();
        for (const std::string& part : parts) {
            const val view(emscripten::typed_memory_view(part.size(), reinterpret_cast<const uint8_t*>(part.data())));
            list.call<void>("push", view.call<val>("slice"));
        }
        val::module_property("ask")(id, service, list);
    });
}

void take_answer(int id, bool failed, const val& parts) {
    Answer answer{true, failed, emscripten::vecFromJSArray<std::string>(parts)};
    const std::scoped_lock lock(answers_mutex);
    if (const auto found = awaited.find(id); found != awaited.end()) found->second = std::move(answer);
    answer_came.notify_all();
}

EMSCRIPTEN_BINDINGS(page) { emscripten::function("answer", &take_answer); }

}  // namespace

std::vector<std::string> ask_page(const std::string& service, std::vector<std::string> question,
                                  const std::stop_token& cancel) {
    static std::atomic<int> questions = 0;
    const int id = ++questions;
    std::unique_lock lock(answers_mutex);
    Answer& slot = awaited[id];
    send(id, service, std::move(question));
    answer_came.wait(lock, cancel, [&] { return slot.has_come; });
    Answer answer = std::move(awaited.extract(id).mapped());
    if (!answer.has_come) {
        on_window_thread([id] { val::module_property("cancel")(id); });
        throw Cancelled(tr("{} was cancelled.", service));
    }
    if (answer.failed) throw PageError(answer.parts.at(0));
    return std::move(answer.parts);
}

void tell_page(std::string service, std::vector<std::string> message) {
    send(0, std::move(service), std::move(message));
}

}  // namespace wb::platform

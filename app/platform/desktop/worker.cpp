#include "platform/worker.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <reproc++/reproc.hpp>
#include <thread>

#include "text/text.hpp"

namespace wb::platform {

// Comes before each answer.
struct ReplyHeading {
    uint64_t bytes = 0, last = 0;
};

namespace {

struct ByteCounter : std::streambuf {
    std::streamsize xsputn(const char*, std::streamsize count) override {
        bytes += static_cast<uint64_t>(count);
        return count;
    }
    uint64_t bytes = 0;
};

}  // namespace

// A running worker, and its answer as a stream. It knows how much is still to come, wherever its reader gave up.
class WorkerProcess::Connection : public std::streambuf {
public:
    explicit Connection(const std::filesystem::path& program) : name_(program.filename()) {
        std::signal(SIGPIPE, SIG_IGN);  // writing to a dead worker must not end this process
        reproc::options options;
        options.redirect.err.type = reproc::redirect::discard;
        options.stop = {.first = {reproc::stop::kill, reproc::infinite}};
        if (const std::error_code error = process_.start(std::vector{program.string()}, options))
            throw ProcessError(tr("Cannot start {}: {}.", program.string(), error.message()));
    }

    void set_limits(const ProcessLimits& process_limits) {
        process_limits_ = process_limits;
        began_ = std::chrono::steady_clock::now();
    }

    // Skips what is left of an answer. False if the worker will take no more questions.
    bool finish() try {
        while (underflow() != traits_type::eof()) {
        }
        return heading_.last == 0 && process_.wait(reproc::milliseconds(0)).second;
    } catch (const Cancelled&) {
        throw;
    } catch (const ProcessError&) {
        return false;
    }

    void send(const std::string& question) {
        const uint64_t size = question.size();
        write(&size, sizeof size);
        write(question.data(), size);
        heard_ = 0;
    }

    int_type underflow() override {
        setg(nullptr, nullptr, nullptr);
        while (heard_ < sizeof heading_)
            heard_ += read(reinterpret_cast<char*>(&heading_) + heard_, sizeof heading_ - heard_);
        if (heading_.bytes == 0) return traits_type::eof();
        const size_t count = read(piece_.data(), std::min<uint64_t>(heading_.bytes, piece_.size()));
        heading_.bytes -= count;
        setg(piece_.data(), piece_.data(), piece_.data() + count);
        return traits_type::to_int_type(piece_[0]);
    }

private:
    [[noreturn]] void died() const { throw ProcessError(tr("{} ended unexpectedly.", name_)); }

    void write(const void* bytes, size_t size) {
        for (size_t sent = 0; sent < size;) {
            const auto [count, error] = process_.write(static_cast<const uint8_t*>(bytes) + sent, size - sent);
            if (error) died();
            sent += count;
        }
    }

    // At least one byte.
    size_t read(char* into, size_t most) {
        constexpr reproc::milliseconds kBetweenChecks{20};
        for (bool ready = false; !ready;) {
            process_limits_.check(name_, began_);
            const auto [events, failure] = process_.poll(reproc::event::out, kBetweenChecks);
            if (failure && failure != std::errc::interrupted) died();
            ready = !failure && events != 0;
        }
        const auto [count, error] = process_.read(reproc::stream::out, reinterpret_cast<uint8_t*>(into), most);
        if (error) died();
        return count;
    }

    std::string name_;
    reproc::process process_;
    ProcessLimits process_limits_;
    std::chrono::steady_clock::time_point began_;
    ReplyHeading heading_;            // `bytes` counts down
    size_t heard_ = sizeof heading_;  // of the heading
    std::array<char, 1 << 16> piece_{};
};

WorkerProcess::WorkerProcess(std::filesystem::path program, WhenCancelled when_cancelled)
    : program_(std::move(program)), when_cancelled_(when_cancelled) {}
WorkerProcess::~WorkerProcess() = default;

void WorkerProcess::ask(const std::string& question, const ProcessLimits& process_limits, const Reader& read) try {
    // What befell the worker before this question is no reason to fail it.
    if (connection_) connection_->set_limits(process_limits);
    if (!connection_ || !connection_->finish()) connection_ = std::make_unique<Connection>(program_);
    connection_->set_limits(process_limits);
    connection_->send(question);
    connection_->sgetc();
    std::istream answer(connection_.get());
    cereal::BinaryInputArchive archive(answer);
    read(archive);
    if (!connection_->finish()) connection_.reset();
} catch (const Cancelled&) {
    if (when_cancelled_ == WhenCancelled::Killed) connection_.reset();
    throw;
} catch (...) {
    connection_.reset();
    throw;
}

void serve(const std::function<WorkerReply(std::string)>& answer) {
    // Answers get a stream of their own, since a kernel's printf goes to standard output.
    std::ofstream answers("/proc/self/fd/1", std::ios::binary | std::ios::app);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    // In the middle of an answer, nothing else would notice that the parent has gone.
    std::thread([] {
        pollfd questions{STDIN_FILENO, 0, 0};
        while (poll(&questions, 1, -1) < 0) {
        }
        std::_Exit(0);
    }).detach();
    for (uint64_t size = 0; std::fread(&size, sizeof size, 1, stdin) == 1;) {
        std::string question(size, '\0');
        if (std::fread(question.data(), 1, size, stdin) != size) break;
        const WorkerReply given = answer(std::move(question));
        ByteCounter counter;
        std::ostream counted(&counter);
        cereal::BinaryOutputArchive rehearsal(counted), out(answers);
        given.write(rehearsal);
        const ReplyHeading heading{counter.bytes, given.last ? 1U : 0U};
        out(cereal::binary_data(&heading, sizeof heading));
        given.write(out);
        answers.flush();
    }
}

}  // namespace wb::platform

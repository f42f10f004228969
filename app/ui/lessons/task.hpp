// The task of the open lesson. Each kind takes its answer in its own way, and says when one has passed.
#pragma once

#include <functional>
#include <memory>

#include "course/checker.hpp"
#include "course/home.hpp"
#include "course/question.hpp"
#include "ui/explore/bench.hpp"

namespace wb::ui {

class Task {
public:
    // Compilers that outlast the lessons. A task's background thread has them to itself.
    struct Tools {
        workbook::Runner runner;
        course::Checker checker;
    };
    struct Desk {
        const course::Lesson& lesson;
        Bench& bench;
        course::Home& home;
        Tools& tools;
    };

    explicit Task(const Desk& desk) : lesson_(desk.lesson), bench_(desk.bench), home_(desk.home), tools_(desk.tools) {}
    virtual ~Task() = default;
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;

    virtual void update() = 0;  // in every frame, drawn or not
    virtual void draw() = 0;
    virtual void act() {}  // the one thing to do next, by key
    virtual void take_keys() {}
    virtual bool busy() const = 0;
    virtual bool can_start_again() const { return false; }
    virtual void start_again() {}                     // from the lesson's own code; the learner's is kept
    virtual bool under_way() const { return false; }  // so that an explanation would give the answer away
    virtual const course::Question* question() const { return nullptr; }

protected:
    void pass() {
        if (!home_.progress(lesson_).now().passed)
            home_.progress(lesson_).change([](course::Progress& p) { p.passed = true; });
    }
    std::function<void()> wake() const {
        return [&shell = bench_.shell] { shell.wake(); };
    }

    const course::Lesson& lesson_;
    Bench& bench_;
    course::Home& home_;
    Tools& tools_;
};

std::unique_ptr<Task> prediction_task(const Task::Desk& desk);
std::unique_ptr<Task> matching_task(const Task::Desk& desk);
std::unique_ptr<Task> coding_task(const Task::Desk& desk);

}  // namespace wb::ui

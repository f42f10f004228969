#include "tasks/job_error.hpp"

#include "text/text.hpp"

namespace wb::tasks {

std::string run_and_catch(const std::function<void()>& job) {
    std::string message;
    try {
        job();
        return {};
    } catch (const std::bad_alloc&) {
        message = tr("This computer has too little memory.");
    } catch (const std::exception& error) {
        message = error.what();
    } catch (...) {
        message.clear();
    }
    return message.empty() ? tr("Warpbook failed, and does not know why.") : message;
}

}  // namespace wb::tasks

// What the user should know about their stored files. Each thing is said once.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "text/text.hpp"

namespace wb::storage {

class Notices {
public:
    void add(const std::string& text) {
        if (said_.insert(text).second) unread.push_back(text);
    }
    void add_unsaved(const std::string& error) {
        add(tr("{} Your work is still in this window, and is saved as soon as that is possible.", error));
    }

    std::vector<std::string> unread;

private:
    std::set<std::string> said_;
};

}  // namespace wb::storage

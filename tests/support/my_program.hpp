#pragma once

#include "support/ui_driver.hpp"
#include "ui/program/my_program.hpp"

namespace wb::test {

inline ui::MyProgram& my_program_of(const UiDriver& driver) {
    return dynamic_cast<ui::MyProgram&>(*driver.application->my_program);
}

}  // namespace wb::test

// The PTX of one function while it is written: its registers and instructions, and the steps on single operands that
// every part of the translator needs. code.cpp has the text, and conversions.cpp those steps.
#pragma once

#include <fmt/format.h>

#include "compile/translate/operand.hpp"

namespace wb::compile::backend {

class Code {
public:
    // Instructions go to the end of the chosen section, and the sections are printed in the order of their numbers.
    void write_to(size_t section);
    void locate(const std::string& directives) { place_ = &directives; }
    const std::string& place() const { return *place_; }
    void label(const std::string& name);
    std::string new_label() { return fmt::format("$L__step{}", ++labels_); }

    Operand fresh(Scalar type);
    // An instruction that is left out if nothing reads its results.
    Operand make(Scalar type, const std::string& opcode, const Parts& sources);
    void compute(const Parts& results, std::string text);
    // One that stays.
    template <class... Args>
    void run(fmt::format_string<Args...> text, Args&&... args) {
        compute({}, fmt::format(text, std::forward<Args>(args)...) + ";");
    }
    void verbatim(std::string text) { compute({}, std::move(text)); }

    std::string registers() const;
    std::string instructions(const std::string& place_before);

    // `letter` is as for Scalar::name.
    Operand apply(std::string_view opcode, char letter, const Parts& sources);
    Operand compare(std::string_view relation, char letter, const Operand& a, const Operand& b);
    Operand choose(const Operand& condition, const Operand& yes, const Operand& no);
    Operand shift(std::string_view opcode, char letter, const Operand& value, int64_t by);
    void assign(const Operand& target, const Operand& source);
    Operand in_register(const Operand& value);

    Operand extended(const Operand& value, bool is_signed);  // over the whole of its register
    Operand resized(const Operand& value, uint32_t bits, bool is_signed = false);
    Operand reinterpreted(const Operand& value, Scalar type);  // of the same size
    Parts repacked(const Parts& parts, const Fields& fields);  // the same bits, cut up in another way
    Operand converted_real(const Operand& value, Scalar type);

    // With no offset left, and not a symbol. Anything but a pointer is returned as it is.
    Operand settled(const Operand& pointer, Space space = Space::Generic);
    std::string address(const Operand& pointer);  // "[%rd1+4]"

private:
    struct Line {
        std::string text;
        const std::string* place = nullptr;
        std::vector<std::string> results;
    };

    void drop_unread();

    std::vector<std::vector<Line>> sections_;
    size_t section_ = 0, labels_ = 0;
    const std::string* place_ = nullptr;
    std::map<std::string, uint32_t> counts_;  // of registers, by type
};

// "{a, b}", or "a" alone.
std::string braced(const Parts& parts);

}  // namespace wb::compile::backend

// What lets clang, which has only our prelude and no host headers, compile the kernels of a whole program. It is given
// one text after another, each with less host code, until one compiles or fails for a reason that stands. Every line
// stays where it was. docs/prelude.md describes the steps.
#pragma once

#include "compile/clang/prelude_gaps.hpp"
#include "compile/clang/source_host_code.hpp"
#include "compile/compiler.hpp"

namespace wb::compile {

class DeviceCode {
public:
    explicit DeviceCode(const CompileRequest& request);

    // What to compile next. Kernels with no host code come back as they are.
    const std::string& text() const { return text_; }
    // Takes what clang made of `text`, and moves some of its log to `missing_headers`. False if that result stands.
    bool try_again(platform::ProcessResult& result);

    // Why the failure that stands is Warpbook's own limit. Empty if it is the learner's mistake.
    const std::string& refusal() const { return refusal_; }
    // Lines for the top of the log, about the headers that were not found and were left out.
    const std::string& missing_headers() const { return missing_headers_; }

private:
    void judge(const outline::Outline& file, const std::vector<ClangError>& errors);
    bool bring_back_needed(const outline::Outline& file, const std::vector<ClangError>& errors);
    bool leave_out_host_code(const outline::Outline& file, const std::vector<ClangError>& errors);
    bool is_of_device(const ClangError& error, const outline::Outline& file) const;
    bool replace_source(std::string source);
    bool update_text(const outline::Outline& file);

    std::string name_;
    std::string source_;  // with its own headers, and the repairs so far
    std::string text_;
    outline::HostCode kept_ = outline::HostCode::Whole;
    outline::Places rejected_;  // errors in host code, which goes for them
    outline::Places needed_;    // those of them in declarations that device code then missed
    std::string refusal_, missing_headers_;
    int tries_ = 0;
};

}  // namespace wb::compile

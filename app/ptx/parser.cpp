// PTX text to a Module. Checks form only: whether an instruction can be run is for each engine to say.
#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <set>
#include <utility>

#include "ptx/dwarf.hpp"
#include "ptx/lexer.hpp"
#include "ptx/module.hpp"
#include "trace/limits.hpp"

namespace wb::ptx {
namespace {

using Form = Operand::Form;

constexpr uint64_t kMaxRegisters = 1 << 20;
constexpr uint64_t kLargestVariable = uint64_t{1} << 40;

std::optional<StateSpace> space_named(std::string_view directive) {
    static const std::map<std::string_view, StateSpace> spaces = {{".global", StateSpace::Global},
                                                                  {".const", StateSpace::Const},
                                                                  {".shared", StateSpace::Shared},
                                                                  {".local", StateSpace::Local},
                                                                  {".param", StateSpace::Param}};
    const auto found = spaces.find(directive);
    return found == spaces.end() ? std::nullopt : std::optional(found->second);
}

// The numbers that .file directives give the learner's file. They stand after the code that uses them.
std::set<uint64_t> own_files(std::string_view text, std::string_view file_name) {
    std::set<uint64_t> files;
    const auto wanted = std::filesystem::path(file_name).filename();
    for (Lexer lexer(text); !lexer.done();) {
        if (lexer.take() != ".file") continue;
        const uint64_t number = lexer.integer();
        if (std::filesystem::path(unquoted(lexer.take())).filename() == wanted) files.insert(number);
    }
    return files;
}

// nvcc gives a constant the line of the first statement that has that number. A thread does not go back there for it.
void place_constants(std::vector<Instruction>& body) {
    const auto is_constant = [](const Instruction& in) {
        return in.opcode == "mov" && in.operands.size() == 2 && in.operands[1].name.empty() &&
               in.operands[1].items.empty();
    };
    for (size_t i = 1; i + 1 < body.size(); ++i) {
        if (!is_constant(body[i]) || !body[i].located || body[i - 1].opcode == "bra") continue;
        size_t next = i + 1;
        while (next + 1 < body.size() && is_constant(body[next])) ++next;
        if (body[i].line < body[i - 1].line && body[i - 1].line <= body[next].line && body[next].located)
            body[i].line = body[next].line;
    }
}

class Parser {
public:
    Parser(Module& module, std::string_view file_name)
        : module_(module), in_(module.text), own_files_(own_files(module.text, file_name)) {}

    void run() {
        bool is_extern = false;
        std::map<std::string_view, std::string_view> sections;
        while (!in_.done()) {
            const std::string_view word = in_.take();
            if (word == ".visible" || word == ".weak" || word == ".common" || word == ".extern") {
                is_extern = word == ".extern";
                continue;
            }
            if (const auto space = space_named(word)) {
                module_.variables.push_back(variable(*space));
                module_.variables.back().is_extern = is_extern;
                in_.expect(";");
            } else if (word == ".entry" || word == ".func") {
                function(word == ".entry");
            } else if (word == ".version" || word == ".target" || word == ".address_size" || word == ".file") {
                if (word == ".file") in_.take();
                do module_.debug |= in_.take() == "debug";
                while (in_.accept(","));
                if (word == ".address_size") module_.header_end = in_.taken_end();
            } else if (word == ".section") {
                const std::string_view name = in_.take();
                const size_t begin = in_.taken_end();
                in_.skip_past("}");
                sections[name] = std::string_view(module_.text).substr(begin, in_.taken_end() - begin);
            } else if (word == ".pragma") {
                in_.skip_past(";");
            } else {
                in_.fail("'" + std::string(word) + "' is unexpected");
            }
            is_extern = false;
        }
        if (module_.debug) module_.debug_info = dwarf::read_debug_info(module_, sections, own_files_);
    }

private:
    struct Scope {
        size_t parent = 0;
        std::set<std::string, std::less<>> names;
    };

    Variable variable(StateSpace space) {
        Variable v{.space = space};
        uint64_t elements = 1, align = 0;
        while (in_.peek().starts_with('.')) {
            const std::string_view word = in_.take();
            if (word == ".align")
                align = in_.integer();
            else if (word == ".attribute")
                in_.skip_past(")");
            else if (word == ".v2" || word == ".v4")
                elements = word == ".v2" ? 2 : 4;
            else if (const auto type = type_named(word.substr(1)))
                v.type = *type;
        }
        v.key = v.name = in_.take();
        while (in_.accept("[")) {
            const uint64_t length = in_.at_number() ? in_.integer() : 0;
            if (length != 0 && elements > kLargestVariable / length) in_.fail("an array is too large");
            elements *= length;
            v.is_array = true;
            in_.expect("]");
        }
        // After `.ptr`, `.align` describes what a parameter points to.
        const bool own_align = align != 0 && (v.is_array || space != StateSpace::Param);
        v.align = own_align ? static_cast<uint32_t>(std::min<uint64_t>(align, 1 << 16)) : v.type.bytes;
        if (in_.accept("=")) initialiser(v);
        v.bytes = std::max<uint64_t>(elements * v.type.bytes, v.initial.size());
        return v;
    }

    void initialiser(Variable& v) {
        int depth = 0;
        do {
            while (in_.accept("{")) ++depth;
            uint64_t bits = 0;
            if (!in_.at_number()) {
                v.relocations.push_back(relocation(v.initial.size()));
            } else if (bits = in_.literal().bits; in_.accept("(")) {
                v.relocations.push_back(relocation(v.initial.size()));
                v.relocations.back().byte = std::countr_zero(bits) / 8 % 8;
                in_.expect(")");
            }
            for (int i = 0; i < v.type.bytes; ++i) v.initial.push_back(static_cast<std::byte>(bits >> 8 * i));
            while (depth > 0 && in_.accept("}")) --depth;
        } while (depth > 0 && in_.accept(","));
    }

    Relocation relocation(size_t at) {
        const bool generic = in_.accept("generic");
        if (generic) in_.expect("(");
        Relocation pointer{.at = at, .symbol = std::string(in_.take())};
        if (generic) in_.expect(")");
        if (in_.accept("+")) pointer.addend = in_.integer();
        return pointer;
    }

    std::vector<Variable> parameter_list() {
        std::vector<Variable> list;
        if (!in_.accept("(") || in_.accept(")")) return list;
        do {
            in_.expect(".param");
            list.push_back(variable(StateSpace::Param));
        } while (in_.accept(","));
        in_.expect(")");
        return list;
    }

    void function(bool is_kernel) {
        Function f{.is_kernel = is_kernel};
        if (!is_kernel) f.results = parameter_list();
        f.name = in_.take();
        f.parameters = parameter_list();
        while (in_.peek() != "{" && in_.peek() != ";") {
            const std::string_view word = in_.take();
            if (word == ".pragma") in_.skip_past(";");
            if (word != ".maxntid" && word != ".reqntid") continue;
            f.max_threads = 1;
            do f.max_threads *= static_cast<uint32_t>(in_.integer());
            while (in_.accept(","));
        }
        if (in_.take() == "{") body(f);
        const auto declared = std::ranges::find(module_.functions, f.name, &Function::name);
        if (declared == module_.functions.end())
            module_.functions.push_back(std::move(f));
        else if (f.has_body)
            *declared = std::move(f);
    }

    void body(Function& f) {
        f.has_body = true;
        f.body_at = in_.taken_end();
        scopes_.assign(1, {});
        scope_ = 0;
        line_ = 0;
        in_prologue_ = true;
        std::vector<size_t> scope_of_instruction;
        while (true) {
            const std::string_view word = in_.peek();
            if (in_.accept("{")) {
                scopes_.push_back({.parent = scope_});
                scope_ = scopes_.size() - 1;
            } else if (in_.accept("}")) {
                if (scope_ == 0) break;
                scope_ = scopes_[scope_].parent;
            } else if (in_.accept(".reg")) {
                registers(f);
            } else if (in_.accept(".loc")) {
                location();
                if (f.line == 0) f.line = line_;
            } else if (in_.accept(".pragma")) {
                in_.skip_past(";");
            } else if (const auto space = space_named(word)) {
                in_.take();
                f.variables.push_back(variable(*space));
                f.variables.back().key = declare(f.variables.back().name);
                in_.expect(";");
            } else if (!in_.accept(";")) {
                statement(f);
                scope_of_instruction.resize(f.body.size(), scope_);
            }
        }
        // Only now, since a branch may name a label that comes later in its scope.
        for (size_t i = 0; i < f.body.size(); ++i) {
            if (auto& guard = f.body[i].guard) resolve(*guard, scope_of_instruction[i]);
            for (Operand& o : f.body[i].operands) resolve(o, scope_of_instruction[i]);
        }
        if (module_.debug) place_constants(f.body);
    }

    static std::string key_in(size_t scope, const std::string& name) {
        return scope == 0 ? name : name + "@" + std::to_string(scope);
    }

    std::string declare(const std::string& name) {
        if (scope_ != 0) scopes_[scope_].names.insert(name);
        return key_in(scope_, name);
    }

    void resolve(Operand& o, size_t scope) const {
        for (Operand& item : o.items) resolve(item, scope);
        const std::string name = o.name.substr(0, o.name.find('.'));  // without a selector, as in %r1.b0
        while (scope != 0 && !scopes_[scope].names.contains(name)) scope = scopes_[scope].parent;
        o.key = key_in(scope, name);
    }

    void registers(Function& f) {
        const auto type = type_named(in_.take().substr(1));
        if (!type) in_.fail("a register has an unknown type");
        do {
            const std::string name(in_.take());
            if (in_.accept("<")) {
                const uint64_t count = in_.integer();
                if (count > kMaxRegisters - std::min<uint64_t>(f.registers.size(), kMaxRegisters))
                    in_.fail("a function has too many registers");
                for (uint64_t i = 0; i < count; ++i) f.registers[declare(name + std::to_string(i))] = *type;
                in_.expect(">");
            } else {
                f.registers[declare(name)] = *type;
            }
        } while (in_.accept(","));
        in_.expect(";");
    }

    // A position in a header takes the line of the place that it was inlined at, which an earlier .loc has named.
    void location() {
        const auto position = [&] { return std::array{in_.integer(), in_.integer(), in_.integer()}; };
        const auto here = position();
        uint32_t caller = 0;
        while (in_.accept(",")) {
            if (in_.take() == "inlined_at") {
                const auto at = position();
                caller = own_files_.contains(at[0]) && at[1] != 0 ? static_cast<uint32_t>(at[1]) : inlined_[at];
            } else if (in_.take(); in_.accept("+")) {
                in_.integer();
            }
        }
        const uint32_t line = own_files_.contains(here[0]) && here[1] != 0 ? static_cast<uint32_t>(here[1]) : caller;
        inlined_[here] = line;
        in_header_ = !own_files_.contains(here[0]);
        if (line != 0) line_ = line;
        located_ = line != 0;
        in_prologue_ &= here[2] == 0;
    }

    void statement(Function& f) {
        Instruction instruction{.line = line_, .in_header = in_header_, .text = {.begin = in_.token_at()}};
        if (in_.accept("@")) instruction.guard = simple_operand();
        instruction.opcode_at = in_.token_at();
        std::string_view word = in_.take();
        if (in_.accept(":")) return label(f, std::string(word));
        for (size_t dot = 0; (dot = word.rfind('.')) != std::string_view::npos; word = word.substr(0, dot))
            instruction.modifiers.emplace(instruction.modifiers.begin(), word.substr(dot + 1));
        instruction.opcode = word;
        while (in_.peek().starts_with('.')) instruction.modifiers.emplace_back(in_.take().substr(1));
        instruction.operands = operands(";", 0);
        instruction.text.end = in_.taken_end();
        instruction.located = std::exchange(located_, false);
        instruction.in_prologue = in_prologue_;
        f.body.push_back(std::move(instruction));
    }

    void label(Function& f, const std::string& name) {
        if (in_.accept(".callprototype") || in_.accept(".calltargets")) {
            in_.skip_past(";");
        } else if (in_.accept(".branchtargets")) {
            auto& targets = f.jump_tables[declare(name)] = operands(";", 0);
            for (Operand& target : targets) resolve(target, scope_);
        } else {
            f.labels[declare(name)] = f.body.size();
        }
    }

    std::vector<Operand> operands(std::string_view closer, int depth) {
        if (depth > 2) in_.fail("operands nest too deeply");
        std::vector<Operand> list;
        if (in_.accept(closer)) return list;
        do {
            list.push_back(operand(depth));
            // A texture's coordinates stand inside the brackets. As operands of their own, every analysis sees them.
            if (list.back().form != Form::Address) continue;
            for (Operand& item : std::exchange(list.back().items, {})) list.push_back(std::move(item));
        } while (in_.accept(","));
        in_.expect(closer);
        return list;
    }

    Operand operand(int depth) {
        Operand o;
        if (in_.accept("[")) {
            o = simple_operand();
            o.form = Form::Address;
            if (in_.accept(","))
                o.items = operands("]", depth + 1);  // texture coordinates
            else
                in_.expect("]");
            return o;
        }
        if (in_.accept("{"))
            o = {.form = Form::List, .items = operands("}", depth + 1)};
        else if (in_.accept("("))
            o = {.form = Form::List, .items = operands(")", depth + 1)};
        else
            o = simple_operand();
        if (in_.accept("|")) return {.form = Form::Pair, .items = {o, simple_operand()}};
        return o;
    }

    Operand simple_operand() {
        if (in_.at_number()) return in_.literal();
        Operand o{.form = Form::Name, .negated = in_.accept("!")};
        o.name = in_.take();
        if (in_.accept("+") || in_.peek() == "-") o.bits = in_.integer();
        return o;
    }

    Module& module_;
    Lexer in_;
    std::set<uint64_t> own_files_;
    std::map<std::array<uint64_t, 3>, uint32_t> inlined_;
    std::vector<Scope> scopes_;
    size_t scope_ = 0;
    uint32_t line_ = 0;
    bool in_header_ = false, located_ = false, in_prologue_ = false;
};

}  // namespace

std::string unquoted(std::string_view quoted) {
    std::string text;
    for (size_t i = 1; i + 1 < quoted.size(); ++i) {
        auto byte = static_cast<uint8_t>(quoted[i]);
        if (byte == '\\' && i + 4 < quoted.size() &&
            std::from_chars(&quoted[i + 1], &quoted[i + 4], byte, 8).ec == std::errc{})
            i += 3;
        text += static_cast<char>(byte);
    }
    return text;
}

Module parse(std::string text, std::string_view file_name) {
    Module module{.text = std::move(text)};
    Parser(module, file_name).run();
    return module;
}

}  // namespace wb::ptx

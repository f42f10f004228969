#include "analysis/index_expression.hpp"

#include "ptx/library.hpp"

namespace wb::analysis {
namespace {

using Kind = Symbol::Kind;

constexpr std::array<std::string_view, 4> kBuiltIns = {"%tid", "%ctaid", "%ntid", "%nctaid"};

uint32_t built_in(Kind kind, int axis) { return static_cast<uint32_t>(static_cast<int>(kind) * 3 + axis); }

// They wrap round, as the kernel's own do.
int64_t wrapped_product(int64_t a, int64_t b) {
    return static_cast<int64_t>(static_cast<uint64_t>(a) * static_cast<uint64_t>(b));
}
int64_t wrapped_sum(int64_t a, int64_t b) {
    return static_cast<int64_t>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
}

Polynomial constant(int64_t value) { return value == 0 ? Polynomial{} : Polynomial{{{}, {value}}}; }

Polynomial sum(Polynomial a, const Polynomial& b, int64_t sign = 1) {
    for (const auto& [symbols, factor] : b) {
        Factor& own = a.try_emplace(symbols, 0, factor.line).first->second;
        own.times = wrapped_sum(own.times, wrapped_product(sign, factor.times));
        if (own.times == 0) a.erase(symbols);
    }
    return a;
}

Polynomial product(const Polynomial& a, const Polynomial& b, uint32_t line) {
    Polynomial result;
    for (const auto& [left, x] : a)
        for (const auto& [right, y] : b) {
            std::vector<uint32_t> symbols;
            std::ranges::merge(left, right, std::back_inserter(symbols));
            const uint32_t made_on = left.empty() ? y.line : right.empty() ? x.line : line;
            result = sum(std::move(result), {{symbols, {wrapped_product(x.times, y.times), made_on}}});
        }
    return result;
}

}  // namespace

bool Slope::has(Kind kind, int axis) const {
    return std::ranges::any_of(factors, [&](const Symbol* s) { return s->kind == kind && s->axis == axis; });
}

std::string Slope::parameter() const {
    const auto found = std::ranges::find(factors, Kind::Number, &Symbol::kind);
    return found == factors.end() ? "" : (*found)->name;
}

IndexExpressions::IndexExpressions(const ptx::Function& kernel, std::span<const std::string> parameter_names,
                                   const Launch& launch)
    : kernel_(kernel), names_(parameter_names), launch_(launch) {
    constexpr size_t kMostTerms = 24, kHighestDegree = 5;
    for (const Kind kind : {Kind::ThreadIdx, Kind::BlockIdx, Kind::BlockDim, Kind::GridDim})
        for (int axis = 0; axis < 3; ++axis)
            symbols_.push_back({kind, axis, (kind == Kind::GridDim ? launch.shape.grid : launch.shape.block)[axis]});
    const auto assigns = [](const ptx::Instruction& in) {
        return !in.operands.empty() && in.operands[0].form != ptx::Operand::Form::Address && in.opcode != "bra";
    };
    std::map<std::string, int> assignments;
    for (const ptx::Instruction& in : kernel.body)
        if (assigns(in)) ++assignments[in.operands[0].key];
    for (size_t position = 0; position < kernel.body.size(); ++position) {
        const ptx::Instruction& in = kernel.body[position];
        makes_calls |= in.opcode == "call" && !ptx::calls_mathematics(in) &&
                       std::ranges::count(in.operands, "vprintf", &ptx::Operand::name) == 0;
        note_access(in, position);
        note_comparison(in, position);
        if (!assigns(in) || in.opcode == "setp") continue;
        const std::vector<ptx::Operand>& items = in.operands[0].items;
        for (size_t i = 0; i < items.size(); ++i)
            registers_[items[i].key] =
                in.opcode == "ld" && in.has("param") ? parameter(in, i) : fresh({Kind::Data}, in.line);
        const std::string& key = in.operands[0].key;
        uses_atomics |= in.opcode == "atom";
        if (key.empty()) continue;
        if (const auto counter = registers_.find(key); counter != registers_.end()) {
            note_step(counter->second, in);
            continue;
        }
        Polynomial value = result_of(in);
        if (value.size() > kMostTerms ||
            std::ranges::any_of(value, [](const auto& t) { return t.first.size() > kHighestDegree; }))
            value = fresh({Kind::Unknown}, in.line);
        registers_[key] = assignments[key] > 1 ? sum(value, fresh({Kind::Loop}, in.line)) : value;
    }
}

Polynomial IndexExpressions::fresh(Symbol symbol, uint32_t line) {
    symbols_.push_back(std::move(symbol));
    return {{{static_cast<uint32_t>(symbols_.size() - 1)}, {1, line}}};
}

Polynomial IndexExpressions::of(const ptx::Operand& operand, uint32_t line) {
    if (operand.name.empty())
        return operand.items.empty() ? constant(static_cast<int64_t>(operand.bits)) : fresh({Kind::Data}, line);
    if (const auto known = registers_.find(operand.key); known != registers_.end()) return known->second;
    const auto name = std::ranges::find(kBuiltIns, std::string_view(operand.name).substr(0, operand.name.find('.')));
    const int axis = operand.name.back() - 'x';
    if (name == kBuiltIns.end() || axis < 0 || axis > 2) return fresh({Kind::Unknown}, line);
    const uint32_t symbol = built_in(static_cast<Kind>(name - kBuiltIns.begin()), axis);
    built_ins_read_ |= 1U << symbol;
    return {{{symbol}, {1, line}}};
}

Polynomial IndexExpressions::parameter(const ptx::Instruction& load, size_t element) {
    const ptx::Operand& at = load.operands[1];
    const auto index = static_cast<size_t>(std::ranges::find(kernel_.parameters, at.key, &ptx::Variable::key) -
                                           kernel_.parameters.begin());
    if (index >= std::min({kernel_.parameters.size(), launch_.arguments.size(), names_.size()}))
        return fresh({Kind::Data}, load.line);
    const uint32_t size = load.types().at(0).bytes;
    const uint64_t first = at.bits + element * size;
    const auto [known, added] = parameters_.try_emplace({index, first});
    if (!added) return known->second;
    const auto* bytes = std::get_if<Bytes>(&launch_.arguments[index]);
    // The members of a struct have no names here.
    Symbol symbol{.kind = Kind::Number, .name = kernel_.parameters[index].is_array ? "" : names_[index]};
    if (bytes != nullptr && first < bytes->size() && size >= 4 && size <= bytes->size() - first)
        symbol.value = size == 8 ? read_as<int64_t>(&(*bytes)[first]) : read_as<int32_t>(&(*bytes)[first]);
    else
        symbol.kind = Kind::Unknown;
    int buffer = 0;
    for (const Argument& argument : launch_.arguments) {
        const auto* spec = std::get_if<BufferSpec>(&argument);
        if (spec == nullptr) continue;
        const uint64_t offset = bytes == nullptr ? 0 : static_cast<uint64_t>(symbol.value) - spec->address;
        if (bytes == nullptr ? &argument == &launch_.arguments[index] : spec->address != 0 && offset < spec->bytes())
            symbol = {Kind::Pointer, buffer, static_cast<int64_t>(offset)};
        ++buffer;
    }
    return known->second = fresh(std::move(symbol), 0);
}

Polynomial IndexExpressions::result_of(const ptx::Instruction& in) {
    const std::string& opcode = in.opcode;
    const size_t count = in.operands.size();
    const auto arg = [&](size_t i) { return of(in.operands[i], in.line); };
    const bool whole = std::ranges::none_of(in.types(), &ptx::Type::is_float) && !in.has("hi");
    if (opcode == "ld" && in.has("param") && whole && count == 2) return parameter(in);
    if (whole && count == 2 && (opcode == "mov" || opcode == "cvt" || opcode == "cvta")) return arg(1);
    if (whole && count == 2 && opcode == "neg") return sum({}, arg(1), -1);
    if (whole && count == 3 && (opcode == "add" || opcode == "sub"))
        return sum(arg(1), arg(2), opcode == "add" ? 1 : -1);
    if (whole && count == 3 && opcode == "mul") return product(arg(1), arg(2), in.line);
    if (whole && count == 4 && opcode == "mad") return sum(product(arg(1), arg(2), in.line), arg(3));
    if (whole && count == 3 && opcode == "shl" && in.operands[2].name.empty())
        return product(arg(1), constant(int64_t{1} << in.operands[2].bits % 63), in.line);
    bool is_data = opcode == "ld" || opcode == "atom" || opcode == "vote" || opcode == "shfl";
    for (size_t i = 1; i < count; ++i) is_data |= has(arg(i), Kind::Data);
    return fresh({is_data ? Kind::Data : Kind::Unknown}, in.line);
}

void IndexExpressions::note_access(const ptx::Instruction& in, size_t position) {
    const auto at = std::ranges::find(in.operands, ptx::Operand::Form::Address, &ptx::Operand::form);
    if (at == in.operands.end() || in.has("param")) return;
    IndexedAccess access{.address = sum(of(*at, in.line), constant(static_cast<int64_t>(at->bits))),
                         .access = in.opcode == "ld"   ? Access::Read
                                   : in.opcode == "st" ? Access::Write
                                                       : Access::Atomic,
                         .line = in.line,
                         .position = position};
    for (const auto& [symbols, factor] : access.address)
        if (symbols.size() == 1 && factor.times == 1 && symbols_[symbols[0]].kind == Kind::Pointer)
            access.buffer = symbols_[symbols[0]].axis;
    if (access.buffer >= 0) accesses.push_back(std::move(access));
}

void IndexExpressions::note_step(const Polynomial& counter, const ptx::Instruction& in) {
    const Polynomial step = sum(result_of(in), counter, -1);
    for (int axis = 0; axis < 3; ++axis) {
        const Factor *start = term(counter, {Kind::BlockIdx, Kind::BlockDim}, axis),
                     *block = term(step, {Kind::BlockDim}, axis), *grid = term(step, {Kind::GridDim}, axis);
        if (start != nullptr && !step.empty() &&
            step.size() == (block != nullptr ? 1U : 0U) + (grid != nullptr ? 1U : 0U))
            short_strides[static_cast<size_t>(axis)] = {constant_part(step), in.line};
    }
}

// The optimiser turns a test round as it likes, so only the place where the answer changes is known.
void IndexExpressions::note_comparison(const ptx::Instruction& in, size_t position) {
    const bool below = in.has("lt") || in.has("ge"), up_to = in.has("le") || in.has("gt");
    if (in.opcode != "setp" || in.operands.size() < 3 || (!below && !up_to) || in.types().at(0).is_float()) return;
    Polynomial index = of(in.operands[1], in.line), bound = of(in.operands[2], in.line);
    const bool turned = !has(index, Kind::ThreadIdx) && !has(index, Kind::BlockIdx);
    if (turned) index.swap(bound);
    if (has(bound, Kind::ThreadIdx) || has(bound, Kind::Data) || has(bound, Kind::Unknown) || has(bound, Kind::Loop))
        return;
    Guard guard{.axis = -1, .inclusive = turned ? below : up_to, .line = in.line, .position = position};
    for (int axis = 0; axis < 3; ++axis)
        if (has(index, Kind::ThreadIdx, axis) || has(index, Kind::BlockIdx, axis))
            guard.axis = guard.axis < 0 ? axis : 3;
    if (guard.axis < 0) return;
    guard.bound = wrapped_sum(constant_part(sum(bound, index, -1)), guard.inclusive ? 1 : 0);
    for (const auto& [symbols, factor] : bound)
        if (symbols.size() == 1 && bound.size() == 1) guard.parameter = symbols_[symbols[0]].name;
    guard.index = std::move(index);
    guards.push_back(std::move(guard));
}

Slope IndexExpressions::slope(const Polynomial& p, Kind kind, int axis) const {
    Slope found;
    for (const auto& [symbols, factor] : p) {
        const auto unknown = [&](uint32_t symbol) { return !symbols_[symbol].is_known(); };
        if (std::ranges::count_if(symbols, unknown) != 1 || std::ranges::count(symbols, built_in(kind, axis)) != 1)
            continue;
        int64_t value = factor.times;
        for (const uint32_t symbol : symbols) {
            if (unknown(symbol)) continue;
            value = wrapped_product(value, symbols_[symbol].value);
            found.factors.push_back(&symbols_[symbol]);
        }
        found.value = wrapped_sum(found.value, value);
        found.line = factor.line;
    }
    return found;
}

int64_t IndexExpressions::constant_part(const Polynomial& p) const {
    int64_t total = 0;
    for (const auto& [symbols, factor] : p) {
        int64_t value = factor.times;
        for (const uint32_t symbol : symbols)
            value = symbols_[symbol].is_known() ? wrapped_product(value, symbols_[symbol].value) : 0;
        total = wrapped_sum(total, value);
    }
    return total;
}

bool IndexExpressions::has(const Polynomial& p, Kind kind, int axis) const {
    return std::ranges::any_of(p, [&](const auto& each) {
        return std::ranges::any_of(each.first, [&](uint32_t symbol) {
            return symbols_[symbol].kind == kind && (axis < 0 || symbols_[symbol].axis == axis);
        });
    });
}

const Factor* IndexExpressions::term(const Polynomial& p, std::initializer_list<Kind> kinds, int axis) const {
    std::vector<uint32_t> symbols;
    for (const Kind kind : kinds) symbols.push_back(built_in(kind, axis));
    const auto found = p.find(symbols);
    return found == p.end() ? nullptr : &found->second;
}

bool IndexExpressions::reads(Kind kind, int axis) const { return (built_ins_read_ >> built_in(kind, axis) & 1) != 0; }

bool IndexExpressions::is_given(int64_t number) const {
    std::vector<int64_t> given;
    for (const Symbol& symbol : symbols_)
        if (symbol.kind == Kind::Number) given.push_back(symbol.value);
    return std::ranges::any_of(given, [&](int64_t a) {
        return a == number || std::ranges::any_of(given, [&](int64_t b) { return wrapped_product(a, b) == number; });
    });
}

}  // namespace wb::analysis

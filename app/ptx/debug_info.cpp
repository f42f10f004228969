// From DWARF's entries to types, scopes and variables.
#include <algorithm>
#include <charconv>

#include "ptx/dwarf.hpp"
#include "trace/limits.hpp"

namespace wb::ptx::dwarf {
namespace {

// NVIDIA's compilers write a letter outside ASCII as _u00f6.
std::string with_letters(std::string name) {
    for (size_t at = 0; (at = name.find("_u", at)) != std::string::npos && at + 6 <= name.size(); ++at) {
        uint32_t code = 0;
        const char* end = name.data() + at + 6;
        if (std::from_chars(end - 4, end, code, 16).ptr != end || code < 0xC0) continue;
        const auto byte = [](uint32_t bits) { return static_cast<char>(bits); };
        const std::string start = code < 0x800 ? std::string{byte(0xC0 | code >> 6)}
                                               : std::string{byte(0xE0 | code >> 12), byte(0x80 | (code >> 6 & 63))};
        name.replace(at, 6, start + byte(0x80 | (code & 63)));
    }
    return name;
}

class InfoReader {
public:
    InfoReader(const Module& module, const Entries& entries, const Section& lists, const std::set<uint64_t>& own_files)
        : entries_(entries), lists_(lists), own_files_(own_files) {
        // A label between the braces of a call has that scope in its key.
        for (const Function& function : module.functions)
            for (const auto& [key, at] : function.labels) labels_[key.substr(0, key.find('@'))] = {&function, at};
    }

    DebugInfo run() {
        for (const auto& [offset, entry] : entries_) {
            if (const Location home = home_of(entry); entry.tag == Tag::Variable && home.kind == Location::Kind::Memory)
                info_.symbols[home.symbol] = type_of(entry);
            const Label* begin = label(text(entry, Attribute::Begin));
            if (entry.tag != Tag::Function || begin == nullptr || info_.functions.contains(begin->function->name))
                continue;
            code_ = begin->function;
            function_ = &info_.functions[code_->name];
            function_->scopes.push_back({0, 0, code_->body.size(), text(entry, Attribute::Name)});
            fill(entry, 0);
            for (SourceVariable& variable : function_->variables) variable.name = with_letters(variable.name);
            for (SourceScope& scope : function_->scopes) scope.function = with_letters(scope.function);
        }
        return std::move(info_);
    }

private:
    using Kind = SourceType::Kind;
    static constexpr int kDeepestType = 64;
    static constexpr size_t kLongestName = 256, kMaxMoves = 1 << 20, kMaxDimensions = 16;

    struct Label {
        const Function* function = nullptr;
        size_t at = 0;
    };

    const Label* label(std::string_view name) const {
        const auto found = labels_.find(name);
        return found == labels_.end() ? nullptr : &found->second;
    }

    // An inlined copy, and the definition of what was declared before, leave most of their attributes to the original.
    const Value* find(const Entry& entry, Attribute attribute, int hops = 3) const {
        if (const auto own = entry.values.find(attribute); own != entry.values.end()) return &own->second;
        for (const Attribute link : {Attribute::Origin, Attribute::Specification})
            if (const auto to = entry.values.find(link); hops > 0 && to != entry.values.end())
                if (const auto other = entries_.find(to->second.number); other != entries_.end())
                    return find(other->second, attribute, hops - 1);
        return nullptr;
    }
    uint64_t number(const Entry& entry, Attribute attribute) const {
        const Value* value = find(entry, attribute);
        return value != nullptr ? value->number : 0;
    }
    std::string text(const Entry& entry, Attribute attribute) const {
        const Value* value = find(entry, attribute);
        return value != nullptr ? value->text.substr(0, kLongestName) : "";
    }

    Location home_of(const Entry& entry) const {
        if (const Value* place = find(entry, Attribute::Location))
            return place->block ? read_location(*place->block) : Location{};
        const Value* constant = find(entry, Attribute::Constant);
        if (constant == nullptr) return {};
        std::optional<Cursor> bytes = constant->block;
        return {.kind = Location::Kind::Constant,
                .value = bytes ? bytes->fixed(std::min<size_t>(bytes->left(), 8)) : constant->number};
    }

    // Where a range ends says nothing: the list follows the order of the text, and a thread does not.
    std::vector<SourceVariable::Move> moves_of(const Entry& entry) {
        std::vector<SourceVariable::Move> moves;
        const Value* list = find(entry, Attribute::Location);
        if (list == nullptr || list->block) return moves;
        for (Cursor in(lists_, list->number); !in.name().empty() && moves_read_++ < kMaxMoves;) {
            const Label* begin = label(in.name());
            in.block(16);
            const Cursor expression = in.block(in.fixed(2));
            if (begin != nullptr && begin->function == code_) moves.push_back({begin->at, read_location(expression)});
        }
        return moves;
    }

    // Two blocks of a function may each have a variable of that name.
    void stand_for_shared(SourceVariable& variable) {
        variable.name.erase(0, kSharedTypePrefix.size());
        variable.type = info_.plain(variable.type).element;
        variable.home = {Location::Kind::Memory};
        const SourceScope& scope = function_->scopes[variable.scope];
        for (size_t at = scope.begin; at < scope.end; ++at) {
            const Instruction& in = code_->body[at];
            if (in.line < variable.line || in.operands.size() != 2 || in.opcode != "mov") continue;
            const std::string& symbol = in.operands[1].name;
            if (symbol.starts_with("_Z") && source_name(symbol) == variable.name) {
                info_.symbols[variable.home.symbol = symbol] = variable.type;
                return;
            }
        }
    }

    void fill(const Entry& parent, uint32_t scope) {
        for (const uint64_t child : parent.children) {
            const Entry& entry = entries_.at(child);
            const bool is_own = own_files_.contains(number(entry, Attribute::File));
            if ((entry.tag == Tag::Variable || entry.tag == Tag::Parameter) && is_own)
                function_->variables.push_back({text(entry, Attribute::Name), type_of(entry),
                                                static_cast<uint32_t>(number(entry, Attribute::Line)), scope,
                                                entry.tag == Tag::Parameter, home_of(entry), moves_of(entry)});
            if (entry.tag == Tag::Variable && is_own && function_->variables.back().name.starts_with(kSharedTypePrefix))
                stand_for_shared(function_->variables.back());
            if (entry.tag != Tag::Block && entry.tag != Tag::InlinedCall) continue;
            const Label *begin = label(text(entry, Attribute::Begin)), *end = label(text(entry, Attribute::End));
            if (begin == nullptr || end == nullptr || begin->function != code_ || end->function != code_) continue;
            function_->scopes.push_back({scope, begin->at, end->at, is_own ? text(entry, Attribute::Name) : ""});
            fill(entry, static_cast<uint32_t>(function_->scopes.size() - 1));
        }
    }

    TypeId type_of(const Entry& user, int depth = 0) {
        const auto found = entries_.find(number(user, Attribute::Type));
        if (found == entries_.end() || depth > kDeepestType) return 0;
        if (const auto known = types_.find(found->first); known != types_.end()) return known->second;
        const Entry& entry = found->second;
        const bool has_members = entry.tag == Tag::Struct || entry.tag == Tag::Class || entry.tag == Tag::Union;
        // A struct is known before its members are, since they may point to it.
        const TypeId id = types_[found->first] =
            has_members ? record(entry) : derived(entry, type_of(entry, depth + 1));
        if (has_members && info_.types[id].kind == Kind::Struct)
            for (const uint64_t child : entry.children) add_member(id, entries_.at(child), depth);
        return id;
    }

    TypeId add(SourceType type) {
        const auto id = static_cast<TypeId>(info_.types.size());
        if (type.kind != Kind::Void) type.plain = id;
        type.name.resize(std::min(type.name.size(), kLongestName));
        info_.types.push_back(std::move(type));
        return id;
    }

    TypeId record(const Entry& entry) {
        const std::string name = text(entry, Attribute::Name);
        return add({.name = name.empty() ? "struct" : name,
                    .kind = name == "__half"          ? Kind::Real
                            : name == "__nv_bfloat16" ? Kind::BFloat
                                                      : Kind::Struct,
                    .bytes = number(entry, Attribute::Bytes)});
    }

    void add_member(TypeId owner, const Entry& entry, int depth) {
        if ((entry.tag != Tag::Member && entry.tag != Tag::Inheritance) || number(entry, Attribute::Declaration) != 0)
            return;
        SourceType::Member member{with_letters(text(entry, Attribute::Name)), type_of(entry, depth + 1),
                                  number(entry, Attribute::BitOffset),
                                  static_cast<uint32_t>(std::min<uint64_t>(number(entry, Attribute::Bits), 64))};
        if (member.name.starts_with("__b_")) member.name.clear();  // nvcc's name for a base class
        if (const Value* offset = find(entry, Attribute::MemberOffset)) {
            std::optional<Cursor> sum = offset->block;
            if (sum) sum->fixed(1);  // Operation::Plus
            member.bit_offset = 8 * (sum ? sum->variable() : offset->number);
        }
        if (const Value* from_top = find(entry, Attribute::BitsFromTop))
            member.bit_offset += 8 * number(entry, Attribute::Bytes) - from_top->number - member.bits;
        info_.types[owner].members.push_back(std::move(member));
    }

    TypeId derived(const Entry& entry, TypeId from) {
        const std::string own = text(entry, Attribute::Name), name = info_.types[from].name;
        const TypeId plain = info_.types[from].plain;
        const auto qualified = [&](const std::string& word) {
            return add({name.ends_with('*') ? name + " " + word : word + " " + name, plain});
        };
        switch (entry.tag) {
            case Tag::Base:
                return add({.name = own, .kind = kind_of(entry), .bytes = number(entry, Attribute::Bytes)});
            case Tag::Enumeration:
                return enumeration(entry, from);
            case Tag::Pointer:
                return add({.name = name + "*", .kind = Kind::Pointer, .bytes = 8, .element = from});
            case Tag::Reference:
            case Tag::RvalueReference:
                return add({.name = name + "&", .kind = Kind::Reference, .bytes = 8, .element = from});
            case Tag::Array:
                return number(entry, Attribute::Vector) != 0 ? vector(entry, from) : array(entry, from);
            case Tag::Typedef:
                return add({own, plain});
            case Tag::Const:
                return qualified("const");
            case Tag::Volatile:
                return qualified("volatile");
            case Tag::Restrict:
                return from;
            default:
                return 0;
        }
    }

    Kind kind_of(const Entry& base) const {
        const auto encoding = static_cast<Encoding>(number(base, Attribute::Encoding));
        if (encoding == Encoding::Boolean) return Kind::Boolean;
        if (encoding == Encoding::Real) return Kind::Real;
        return encoding == Encoding::Signed || encoding == Encoding::SignedChar ? Kind::Signed : Kind::Unsigned;
    }

    TypeId enumeration(const Entry& entry, TypeId base) {
        SourceType made{.name = text(entry, Attribute::Name),
                        .kind = info_.plain(base).kind == Kind::Unsigned ? Kind::Unsigned : Kind::Signed,
                        .bytes = number(entry, Attribute::Bytes)};
        if (made.name.empty()) made.name = "enum";
        for (const uint64_t child : entry.children)
            made.enumerators.try_emplace(static_cast<int64_t>(number(entries_.at(child), Attribute::Constant)),
                                         text(entries_.at(child), Attribute::Name));
        return add(std::move(made));
    }

    uint64_t length_of(const Entry& range) const {
        const Value* last = find(range, Attribute::UpperBound);
        const uint64_t count = last != nullptr ? last->number + 1 : number(range, Attribute::Count);
        return count > UINT32_MAX ? 0 : count;
    }

    TypeId array(const Entry& entry, TypeId element) {
        for (size_t i = std::min(entry.children.size(), kMaxDimensions); i-- > 0;) {
            const uint64_t count = length_of(entries_.at(entry.children[i]));
            std::string name = info_.types[element].name;
            name.insert(std::min(name.find('['), name.size()), count == 0 ? "[]" : "[" + std::to_string(count) + "]");
            element = add({name, 0, Kind::Array, count * info_.plain(element).bytes, element, count});
        }
        return element;
    }

    // OpenCL's, which are shown as CUDA's are.
    TypeId vector(const Entry& entry, TypeId element) {
        constexpr std::string_view kFew = "xyzw", kMany = "0123456789abcdef";
        const uint64_t count = entry.children.empty() ? 0 : length_of(entries_.at(entry.children.front())),
                       bytes = info_.plain(element).bytes;
        SourceType made{info_.types[element].name + std::to_string(count), 0, Kind::Struct,
                        (count == 3 ? 4 : count) * bytes};
        for (size_t i = 0; i < std::min<uint64_t>(count, kMany.size()); ++i)
            made.members.push_back(
                {count <= kFew.size() ? std::string{kFew[i]} : std::string{'s', kMany[i]}, element, 8 * i * bytes});
        return add(std::move(made));
    }

    const Entries& entries_;
    const Section& lists_;
    const std::set<uint64_t>& own_files_;
    std::map<std::string, Label, std::less<>> labels_;
    std::map<uint64_t, TypeId> types_;  // by the offsets of their entries
    DebugInfo info_;
    const Function* code_ = nullptr;
    SourceFunction* function_ = nullptr;
    size_t moves_read_ = 0;
};

}  // namespace

std::shared_ptr<const DebugInfo> read_debug_info(const Module& module,
                                                 const std::map<std::string_view, std::string_view>& sections,
                                                 const std::set<uint64_t>& own_files) try {
    const auto section = [&](std::string_view name) {
        return Section(sections.contains(name) ? sections.at(name) : "");
    };
    const Section info = section(".debug_info"), lists = section(".debug_loc");
    const Entries entries = read_entries(info, section(".debug_abbrev"));
    return std::make_shared<DebugInfo>(InfoReader(module, entries, lists, own_files).run());
} catch (const Unsupported&) {
    return nullptr;
}

}  // namespace wb::ptx::dwarf

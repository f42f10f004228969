#include "launch/data/roles.hpp"

#include <re2/re2.h>

#include <array>

namespace wb::launch {

Role role_of(const std::string& name) {
    struct Rule {
        RE2 pattern;
        Role role;
    };
    // The first that fits decides.
    static const std::array<Rule, 10> rules = {
        {{{"(?i)(mask|filter|kernel|blur|window|k)_?(width|size|dim)", RE2::Latin1}, Role::MaskWidth},
         {{"(?i).*channels|comps?|bpp", RE2::Latin1}, Role::Channels},
         {{"(?i)w|k|nx|ld[abc]?|.*(width|cols|columns|pitch)", RE2::Latin1}, Role::Width},
         {{"(?i)h|ny|.*(height|rows)", RE2::Latin1}, Role::Height},
         {{"(?i)d|nz|.*depth", RE2::Latin1}, Role::Depth},
         {{"(?i)m", RE2::Latin1}, Role::Rows},
         {{"(?i)dim", RE2::Latin1}, Role::Side},
         {{"(?i)n", RE2::Latin1}, Role::SideOrCount},
         {{"(?i)num.*|.*(size|count|len|length|total|elements|cells|pixels)", RE2::Latin1}, Role::Count},
         {{"(?i).*(offset|start|first)", RE2::Latin1}, Role::Offset}}};
    for (const Rule& rule : rules)
        if (RE2::FullMatch(name, rule.pattern)) return rule.role;
    return Role::Other;
}

}  // namespace wb::launch

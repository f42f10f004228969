#include "compile/translate/translate.hpp"

#include "compile/choice.hpp"
#include "compile/translate/translator.hpp"

namespace wb::compile {

std::string translate(std::string_view llvm_text, const CompileRequest& request) {
    const ir::Module module = ir::read(llvm_text);
    backend::Symbols symbols(module);
    backend::Locations locations(module.metadata, request.source.name);
    backend::DebugTables tables(module, request.source.name);
    std::map<const ir::Function*, std::string> bodies;  // in the order of the module
    while (const ir::Function* function = symbols.next_function())
        bodies[function] = backend::Translator(*function, symbols, locations, tables, request.mode).run();

    const bool debug = request.mode == Mode::Debug;
    std::string ptx = fmt::format("{}\n\n.version 9.0\n.target sm_{}{}\n.address_size 64\n\n", kTranslatorBanner,
                                  request.source.capability, debug ? ", debug" : "");
    ptx += symbols.declarations();
    for (const auto& [function, body] : bodies) ptx += "\n" + body;
    return ptx + "\n" + locations.tables() + (debug ? tables.sections(symbols) : "");
}

}  // namespace wb::compile

// write_header OUTPUT TYPES...: `bake codegen --baking` for declared types alone.

#include <fstream>

#include "declared/declared_types.hpp"
#include "generate/generate.hpp"

int main(int count, char** arguments) {
    bake::InputLog inputs;
    bake::Diagnostics diagnostics;
    std::vector<bake::TypePtr> types;
    for (const auto& declared :
         bake::declared::read_declared_types({arguments + 2, arguments + count}, inputs, diagnostics)) {
        types.push_back(declared.type);
    }
    const auto header = bake::generate::cpp_header(types, types, {.baking = true});
    return diagnostics.empty() && header && (std::ofstream(arguments[1]) << *header) ? 0 : 1;
}

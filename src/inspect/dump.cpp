#include "core/text.hpp"
#include "inspect/inspect.hpp"
#include "inspect/path_table.hpp"
#include "inspect/value_printer.hpp"
#include "json/writer.hpp"
#include "runtime/read/whole_scene.hpp"

namespace bake::inspect {
namespace {

void dump_section(const runtime::WholeScene& scene, const PathTable& paths, const Section& section, Output& output) {
    std::string& out = output.text;
    const auto print_id = [&](std::uint64_t id) { out.append("\"").append(id_text(id)).append("\""); };
    const ValuePrinter printer{
        output, [&](std::uint64_t bits) { print_id(scene.id(static_cast<std::uint32_t>(bits - 1))); }, &section};

    for (const Archetype& archetype : section.archetypes()) {
        for (std::uint32_t row = 0; row < archetype.ids.size(); ++row) {
            const std::uint32_t entity = archetype.first_entity + row;
            out += entity == 0 ? "\n  {\"id\": " : ",\n  {\"id\": ";
            print_id(archetype.ids[row]);
            out += R"(, "path": ")";
            paths.append(out, entity);
            out += R"(", "section": )";
            json::append_number(out, section.info().index);
            out += ", \"components\": ";
            printer.print_components(archetype, row);
            out += '}';
            output.flush_if_full();
        }
    }
}

}  // namespace

Result<void> dump(const SceneFile& file, const Sink& sink) {
    return runtime::guarded([&] {
        const auto scene = runtime::WholeScene::checked(file);
        Output output(sink);
        output.text += "{\"formatVersion\": " + std::to_string(format_version) + ", \"name\": ";
        json::append_string(output.text, file.name());
        output.text += ", \"entities\": [";
        const PathTable paths(scene);
        for (const Section& section : scene.sections()) dump_section(scene, paths, section, output);
        output.text += "\n]}\n";
        output.flush();
    });
}

}  // namespace bake::inspect

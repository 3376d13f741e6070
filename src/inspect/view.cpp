#include <page_text.hpp>

#include "core/text.hpp"
#include "format/bounds.hpp"
#include "inspect/inspect.hpp"
#include "inspect/summary.hpp"
#include "inspect/value_printer.hpp"
#include "json/writer.hpp"
#include "reflect/value_memory.hpp"

namespace bake::inspect {
namespace {

/// The page reads one chunk to show one entity.
constexpr std::uint32_t entities_per_chunk = 512;
constexpr std::uint32_t longest_list_on_page = 256;

/// The page's data is in script elements, which only a '<' can end. In the data it occurs only inside JSON strings.
Result<void> write_inside_script(const Sink& sink, std::string_view data) {
    std::string escaped;
    for (auto at = data.find('<'); at != std::string_view::npos; at = data.find('<')) {
        escaped.append(data.substr(0, at)).append("\\u003c");
        data.remove_prefix(at + 1);
    }
    return sink(escaped.empty() ? data : escaped.append(data));
}

/// Where the map shows the entity. Entity prefabs are nowhere.
std::optional<Vec3> position_on_map(const Archetype& archetype, std::size_t row) {
    const RawColumn* column = archetype.find("LocalToWorld");
    const std::optional<std::uint32_t> offset =
        column != nullptr ? runtime::position_offset(*column->type) : std::nullopt;
    if (!offset || archetype.find("Prefab") != nullptr) return std::nullopt;
    const auto point = load<Vec3>(column->values.data + row * column->type->size + *offset);
    return is_finite(point) ? std::optional(point) : std::nullopt;
}

class PageWriter {
public:
    PageWriter(const SceneFile& file, const Sink& sink)
        : scene_(runtime::WholeScene::checked(file)),
          sink_(sink),
          data_sink_([&sink](std::string_view data) { return write_inside_script(sink, data); }) {}

    void write() {
        markup(page_markup);
        markup("\n<script type=\"application/json\" id=\"summary-data\">");
        print_summary_json(scene_, data_);
        markup("</script>\n<script type=\"application/json\" id=\"entity-data\">[");
        for_each_row(
            [this](const Section&, const Archetype& archetype, std::uint32_t row) { write_row(archetype, row); });
        markup("]");
        for_each_row([this](const auto&... place) { write_components(place...); });
        markup("</script>\n<script>");
        markup(page_script);
        markup("</script>\n</html>\n");
    }

private:
    void markup(std::string_view text) {
        data_.flush();
        runtime::value_or_fail(sink_(text));
    }

    template <class Visit>
    void for_each_row(const Visit& visit) {
        for (const Section& section : scene_.sections()) {
            for (const Archetype& archetype : section.archetypes()) {
                for (std::uint32_t row = 0; row < archetype.ids.size(); ++row) {
                    visit(section, archetype, row);
                    data_.flush_if_full();
                }
            }
        }
    }

    /// [id, name, parent or -1, is additional, position or null]
    void write_row(const Archetype& archetype, std::uint32_t row) {
        std::string& out = data_.text;
        const PathStep step = scene_.path_step(archetype.first_entity + row);
        out += (archetype.first_entity + row == 0 ? "[\"" : ",\n[\"") + id_text(archetype.ids[row]) + "\",";
        json::append_string(out, step.name);
        out += "," + (step.parent ? std::to_string(*step.parent) : "-1") + (step.is_additional ? ",1," : ",0,");
        const std::optional<Vec3> position = position_on_map(archetype, row);
        if (position) json::append_point(out, *position);
        out += position ? "]" : "null]";
    }

    /// One line, as in a dump, except that a reference is `@` and the target's number.
    void write_components(const Section& section, const Archetype& archetype, std::uint32_t row) {
        const std::uint32_t number = archetype.first_entity + row;
        if (number % entities_per_chunk == 0) {
            markup("</script>\n<script type=\"text/plain\" data-first=\"" + std::to_string(number) + "\">");
        }
        const auto print_reference = [this](std::uint64_t bits) { data_.text += "@" + std::to_string(bits - 1); };
        ValuePrinter{data_, print_reference, &section, longest_list_on_page}.print_components(archetype, row);
        data_.text += '\n';
    }

    runtime::WholeScene scene_;
    const Sink& sink_;
    Sink data_sink_;
    Output data_{data_sink_};
};

}  // namespace

Result<void> view(const SceneFile& file, const Sink& sink) {
    return runtime::guarded([&] { PageWriter(file, sink).write(); });
}

}  // namespace bake::inspect

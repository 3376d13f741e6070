#include "importers/gltf/detail_levels.hpp"

#include <charconv>

#include "core/text.hpp"
#include "importers/conventions.hpp"
#include "importers/gltf/property_adapter.hpp"

namespace bake::importers::gltf {
namespace {

constexpr std::size_t max_levels = 32;

struct LevelName {
    std::string stem;
    std::size_t level;
};

/// Blender puts ".001" after the name of a copy. It stays part of the stem.
std::optional<LevelName> parse_level_name(const std::string& name) {
    const std::size_t mark = to_lower(name).rfind("_lod");
    if (mark == std::string::npos) return std::nullopt;
    std::size_t level = 0;
    const auto [end, error] = std::from_chars(name.data() + mark + 4, name.data() + name.size(), level);
    const std::string rest(end);
    if (error != std::errc() || level >= max_levels || !(rest.empty() || rest.starts_with('.'))) return std::nullopt;
    return LevelName{name.substr(0, mark), level};
}

bool has_own_group(const Value& node) {
    return std::ranges::any_of(unwrapped(node["extras"]).items, [](const Value& property) {
        return to_lower(property.key).starts_with("lodgroup") ||
               (equal_ignoring_case(property.key, "components") &&
                std::ranges::any_of(unwrapped(property).items, [](const Value& component) {
                    return equal_ignoring_case(member_ignoring_case(component, "type").text, "LODGroup");
                }));
    });
}

}  // namespace

DetailLevels::DetailLevels(const Part& root, const NodeGraph& graph, const std::vector<std::string>& ids,
                           const scene::ImportRequest& request, Reporter& reporter)
    : root_(root), graph_(graph), ids_(ids), request_(request), reporter_(reporter) {
    const auto is_level = [&](std::size_t node) { return parse_level_name(graph.names[node]).has_value(); };
    if (!is_standard_type(request, "LODGroup") || std::ranges::none_of(graph.in_scene, is_level)) return;
    // Whoever sets up one group by hand has taken charge of them all.
    if (std::ranges::any_of(root.list("nodes"), has_own_group)) return;
    group_siblings(std::nullopt, graph.roots);
    for (const std::size_t node : graph.in_scene) group_siblings(node, graph.children[node]);
}

void DetailLevels::group_siblings(std::optional<std::size_t> parent, std::span<const std::size_t> siblings) {
    std::map<std::string, Levels> by_stem;
    for (const std::size_t node : siblings) {
        if (const std::optional<LevelName> name = parse_level_name(graph_.names[node]))
            by_stem[name->stem][name->level].push_back(node);
    }
    std::erase_if(by_stem, [](const auto& item) { return item.second.size() < 2; });
    for (const auto& [stem, levels] : by_stem) {
        // Several copies side by side, such as Tree_LOD0 and Tree_LOD0.001, are told apart by their ends.
        std::map<std::string, Levels> copies;
        for (const auto& [level, nodes] : levels) {
            for (const std::size_t node : nodes)
                copies[graph_.names[node].substr(
                    std::min(graph_.names[node].find('.', stem.size()), graph_.names[node].size()))][level]
                    .push_back(node);
        }
        const bool is_one_copy =
            std::ranges::all_of(levels, [](const auto& level) { return level.second.size() == 1; });
        if (is_one_copy) add_group(by_stem.size() == 1 ? parent : std::nullopt, levels);
        for (const auto& [ending, own] : copies) {
            if (!is_one_copy && own.size() > 1) add_group(std::nullopt, own);
        }
    }
}

/// Without a parent of their own, the group goes on the finest level, and refers to the others.
void DetailLevels::add_group(std::optional<std::size_t> parent, const Levels& levels) {
    const std::size_t finest = levels.begin()->second.front();
    Value list = Value::list();
    for (const auto& [number, nodes] : levels) {
        const std::size_t index = list.items.size();
        Value& level = list.items.emplace_back(Value::map());
        const double halved = std::ldexp(1.0, -static_cast<int>(index + 1));
        level.add("screenHeight", Value::single(index + 1 == levels.size() ? std::min(0.01, halved) : halved));
        if (parent) {
            Value member = make_component(newer_type_name(request_, "LODLevel"));
            member.add("index", Value::integer(static_cast<std::int64_t>(index)));
            components_.emplace(nodes.front(), std::move(member));
            continue;
        }
        Value& renderers = level.add("renderers", Value::list());
        for (const std::size_t node : renderers_below(nodes)) {
            if (ids_[node].empty())
                return node_part(root_, finest, reporter_)
                    .warn(
                        "its levels of detail are not grouped, as their names are not unique; give them a parent of "
                        "their own");
            renderers.items.push_back(Value::string(ids_[node]));
        }
    }
    Value group = make_component("LODGroup");
    group.add("levels", std::move(list));
    components_.emplace(parent.value_or(finest), std::move(group));
}

std::vector<std::size_t> DetailLevels::renderers_below(std::vector<std::size_t> nodes) const {
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        const std::vector<std::size_t>& children = graph_.children[nodes[at]];
        nodes.insert(nodes.end(), children.begin(), children.end());
    }
    std::erase_if(nodes, [&](std::size_t node) { return root_["nodes"].items[node]["mesh"].is_null(); });
    return nodes;
}

void DetailLevels::add_components(std::size_t node, Value& components) const {
    const auto [first, end] = components_.equal_range(node);
    for (auto item = first; item != end; ++item) components.items.push_back(item->second);
}

}  // namespace bake::importers::gltf

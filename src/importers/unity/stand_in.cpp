#include "importers/unity/stand_in.hpp"

#include <map>
#include <utility>

#include "importers/conventions.hpp"
#include "importers/unity/serialized.hpp"

namespace bake::importers::unity {
namespace {

/// The ids of a root's object, transform and renderer.
struct RootIds {
    std::int64_t object = 0;
    std::int64_t transform = 0;
    std::int64_t renderer = 0;
};

/// Since 2019 they are hashes of the root's path, and so the same in every model.
constexpr RootIds hashed_root_ids{919132149155446097, -8679921383154817045, -7511558181221131132};

/// Unity overrides the whole pose of an instance's root, and only what was changed of anything else.
RootIds guess_root_ids(std::span<const Value> modifications) {
    RootIds ids;
    std::map<std::int64_t, int> scores;
    int best = 0;
    for (const Value& modification : modifications) {
        const std::string& path = modification["propertyPath"].text;
        const std::int64_t target = file_id(modification["target"]);
        if (path == "m_Name" && ids.object == 0) ids.object = target;
        const bool is_pose = path.starts_with("m_LocalPosition.") || path.starts_with("m_LocalRotation.");
        const int score = scores[target] += path == "m_RootOrder" ? 4 : static_cast<int>(is_pose);
        if (score > best) {
            best = score;
            ids.transform = target;
        }
    }
    return ids;
}

RootIds find_root_ids(const Value& instance, const ProjectAsset* asset, bool is_model) {
    const std::span<const Value> modifications = instance["m_Modification"]["m_Modifications"].elements();
    for (const Value& modification : modifications) {
        if (file_id(modification["target"]) == hashed_root_ids.transform && is_model) return hashed_root_ids;
    }
    if (asset != nullptr && asset->root_ids.contains(4)) {
        const auto of_class = [&](int class_id) {
            return asset->root_ids.contains(class_id) ? asset->root_ids.at(class_id) : 0;
        };
        return {of_class(1), of_class(4), of_class(23)};
    }
    const RootIds guessed = guess_root_ids(modifications);
    return guessed.transform == 0 && guessed.object == 0 ? hashed_root_ids : guessed;
}

Element& add_element(Graph& graph, Element::Role role, std::string_view class_name, Place place, std::int64_t id) {
    if (id != 0) graph.by_file_id.emplace(id, graph.elements.size());
    Value body{.form = Value::Form::map, .place = place, .key = std::string(class_name)};
    const Offset owner = offset_between(graph.elements.size(), 0);
    return graph.elements.emplace_back(
        Element{.role = role, .owner = owner, .body = std::make_shared<Value>(std::move(body))});
}

}  // namespace

Graph make_stand_in(const Value& instance, const ProjectAsset* asset, bool is_model) {
    const RootIds ids = find_root_ids(instance, asset, is_model);
    Graph graph;
    graph.roots = {0};
    Element& object = add_element(graph, Element::Role::object, "GameObject", instance.place, ids.object);
    object.id = "root";
    object.body->add("m_Name", Value::string(asset == nullptr ? "Missing Prefab" : file_stem(asset->path)));
    object.transform = 1;
    add_element(graph, Element::Role::transform, "Transform", instance.place, ids.transform);
    if (is_model && asset != nullptr) {
        graph.elements[0].components.push_back(offset_between(0, graph.elements.size()));
        Value& renderer =
            *add_element(graph, Element::Role::component, "MeshRenderer", instance.place, ids.renderer).body;
        renderer.add("m_Mesh", Value::map()).add(embedded_key, Value::string(asset->path));
        // How many materials the model has is not known, so overrides lengthen this list.
        renderer.add("m_Materials", Value::list()).text = open_ended;
    }
    graph.fallback = graph.elements.size();
    add_element(graph, Element::Role::hidden, "", instance.place, 0);
    return graph;
}

}  // namespace bake::importers::unity

#include "importers/unity/object_tree.hpp"

#include <utility>

#include "core/text.hpp"
#include "importers/unity/entities_package.hpp"
#include "importers/unity/field_converter.hpp"
#include "importers/unity/refinements.hpp"
#include "importers/unity/serialized.hpp"
#include "importers/unity/standard_components.hpp"

namespace bake::importers::unity {
namespace {

Value object_keys(const Value& body) {
    Value keys = Value::map();
    keys.place = body.place;
    keys.add("name", Value::string(body["m_Name"].text));
    if (body["m_IsActive"].text == "0") keys.add("active", Value::boolean(false));
    const Value& static_flags = any_of(body, {"m_StaticEditorFlags", "m_IsStatic"});
    if (static_flags.to_double().value_or(0) != 0) keys.add("static", Value::boolean(true));
    const std::string& tag = body["m_TagString"].text;
    if (!tag.empty() && tag != "Untagged") keys.add("tag", Value::string(tag));
    const std::int64_t layer = body["m_Layer"].to_integer().value_or(0);
    if (layer != 0) keys.add("layer", Value::integer(layer));
    return keys;
}

}  // namespace

std::vector<std::size_t> GraphTree::roots() const {
    std::vector<std::size_t> kept = graph_.roots;
    std::erase_if(kept, [&](std::size_t root) { return graph_.elements[root].removed; });
    return kept;
}

ObjectTree::Object GraphTree::describe(std::size_t object) {
    const Element& element = graph_.elements[object];
    Object described{.keys = object_keys(*element.body), .id = element.id};
    if (Value keys = transform_keys(object); !keys.items.empty()) described.keys.add("transform", std::move(keys));
    if (Value list = components(object); !list.items.empty()) described.keys.add("components", std::move(list));
    for (const Offset offset : element.children) {
        const std::size_t child = at_offset(object, offset);
        if (!graph_.elements[child].removed) described.children.push_back(child);
    }
    return described;
}

Value GraphTree::transform_keys(std::size_t object) {
    const Value& transform = *graph_.elements[at_offset(object, graph_.elements[object].transform)].body;
    Reporter& reporter = context_.reporter();
    Pose pose;
    read_parts(transform["m_LocalPosition"], "xyz", pose.position, reporter);
    read_parts(transform["m_LocalRotation"], "xyzw", pose.rotation, reporter);
    read_parts(transform["m_LocalScale"], "xyz", pose.scale, reporter);
    if (pose.rotation == std::array<double, 4>{}) {
        reporter.warn(transform["m_LocalRotation"].place,
                      "the rotation is a zero quaternion, and is read as no rotation");
        pose.rotation = Pose().rotation;
    }
    if (transform.key == "RectTransform") lay_out(object, transform, pose);
    Value keys = pose_keys(pose);
    keys.place = transform.place;
    return keys;
}

/// A RectTransform's saved x and y are out of date: Unity works them out from the anchors when it loads.
void GraphTree::lay_out(std::size_t object, const Value& transform, Pose& pose) {
    context_.reporter().warn_once(
        transform.place,
        "each RectTransform becomes a plain transform, placed by its anchors; its size is not "
        "imported, and no layout or canvas scaling is run");
    const auto pair = [&](std::string_view name, std::array<double, 2> numbers) {
        read_parts(transform[name], "xy", numbers, context_.reporter());
        return numbers;
    };
    const auto low = pair("m_AnchorMin", {});
    const auto high = pair("m_AnchorMax", {});
    const auto pivot = pair("m_Pivot", {});
    const auto extra_size = pair("m_SizeDelta", {});
    const auto anchored = pair("m_AnchoredPosition", {pose.position[0], pose.position[1]});
    const auto parent = rects_.find(at_offset(object, graph_.elements[object].owner));
    const Rect outer = parent == rects_.end() ? Rect{} : parent->second;
    Rect& own = rects_[object];
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const double span = high[axis] - low[axis];
        own.size[axis] = outer.size[axis] * span + extra_size[axis];
        own.corner[axis] = -own.size[axis] * pivot[axis];
        pose.position[axis] = outer.corner[axis] + outer.size[axis] * (low[axis] + span * pivot[axis]) + anchored[axis];
    }
}

Value GraphTree::components(std::size_t object) {
    std::vector<std::size_t> kept;
    const Value* mesh_filter = nullptr;
    bool has_renderer = false;
    for (const Offset offset : graph_.elements[object].components) {
        const Element& element = graph_.elements[at_offset(object, offset)];
        if (element.removed) continue;
        kept.push_back(at_offset(object, offset));
        if (element.body->key == "MeshFilter") mesh_filter = element.body.get();
        has_renderer |= element.body->key == "MeshRenderer";
    }
    const bool sets_scale =
        graph_.elements[at_offset(object, graph_.elements[object].transform)].body->find("m_LocalScale") != nullptr;
    Value list = Value::list();
    for (const std::size_t index : kept) {
        const Value& body = *graph_.elements[index].body;
        if (&body == mesh_filter && has_renderer) continue;
        std::optional<Value> converted = component({body, index, mesh_filter, sets_scale});
        if (!converted || converted->is_null()) continue;
        std::vector<Value> all = refinements_of(body, context_);
        all.insert(all.begin(), *std::move(converted));
        for (Value& each : all) {
            each.place = body.place;
            if (body["m_Enabled"].text == "0") each.add("enabled", Value::boolean(false));
            list.items.push_back(std::move(each));
        }
    }
    return list;
}

std::optional<Value> GraphTree::component(const SavedComponent& saved) {
    const Value& body = saved.body;
    if (auto standard = standard_component(saved, references_, context_)) return standard;
    if (auto script = entities_component(saved, references_, context_)) return script;
    const std::string name = context_.type_name(body);
    const Type* type = context_.request().find_type(name);
    const bool is_script = body.key == "MonoBehaviour";
    if (is_script && !check_script(body, type != nullptr)) return std::nullopt;
    Value converted = make_component(name);
    FieldConverter(body, saved.element, references_, context_.reporter()).add_fields(converted, type, !is_script);
    return converted;
}

/// False if the component has no script at all.
bool GraphTree::check_script(const Value& body, bool is_registered) {
    if (is_registered || !context_.script_name(body).empty()) return true;
    const Value& script = body["m_Script"];
    if (guid_of(script).empty()) {
        context_.reporter().warn(body.place, "missing script: this component names none, and is left out");
        return false;
    }
    const ProjectAsset* library = context_.find_asset(script);
    const bool is_one_of_many = library != nullptr || file_id(script) != source_script_id;
    const std::string key = guid_of(script) + (is_one_of_many ? ":" + std::to_string(file_id(script)) : "");
    context_.reporter().warn_once(
        script.place, "missing script: " +
                          (library == nullptr ? context_.why_unknown(script) : "it is compiled into " + library->path) +
                          "; its type is called " + context_.type_name(body) + " until you add " + quote(key) +
                          " to \"unity-scripts\" in the config");
    return true;
}

}  // namespace bake::importers::unity

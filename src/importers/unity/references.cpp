#include "importers/unity/references.hpp"

#include "assets/primitives.hpp"
#include "core/text.hpp"
#include "importers/conventions.hpp"
#include "importers/unity/serialized.hpp"

namespace bake::importers::unity {
namespace {

/// The first object of each class in a file has the id `class id * 100000`. The file's name is enough for it.
bool is_first_of_class(std::int64_t id) {
    return id > 0 && id <= INT32_MAX && id % 100000 == 0;
}

bool is_prefab(const ProjectAsset* asset) {
    return asset != nullptr && file_extension(asset->path) == ".prefab";
}

std::size_t link_target(const Value& saved, std::size_t holder, const Graph& graph) {
    const std::optional<std::int64_t> offset = saved[link_key].to_integer();
    return offset && at_offset(holder, *offset) < graph.elements.size() ? at_offset(holder, *offset) : no_index;
}

}  // namespace

References::References(const Graph& graph, Context& context)
    : graph_(graph), context_(context), names_(context), kept_(graph.elements.size()) {
    std::vector<std::size_t> waiting = graph.roots;
    while (!waiting.empty()) {
        const std::size_t object = waiting.back();
        waiting.pop_back();
        if (graph.elements[object].removed) continue;
        kept_[object] = true;
        for (const Offset child : graph.elements[object].children) waiting.push_back(at_offset(object, child));
    }
}

bool References::is_reference(const Value& saved) {
    return !any_of(saved, {"fileID", link_key, embedded_key, dangling_key}).is_null();
}

Value References::lose(const Value& saved, const std::string& reason) const {
    context_.reporter().warn(saved.place,
                             (saved.key.empty() ? "a reference" : quote(saved.key)) + " is left empty: " + reason);
    return {};
}

Value References::entity(const Value& saved, std::size_t holder) const {
    if (saved.find(dangling_key) != nullptr) return lose(saved, "its target is not in the file");
    const std::size_t target = link_target(saved, holder, graph_);
    if (target == no_index) {
        return lose(saved, is_reference(saved) ? "it refers to an asset, and the field is for an object of the scene"
                                               : "the field is for a reference, and Unity saved something else");
    }
    if (graph_.elements[target].role == Element::Role::stale) {
        return lose(saved, "its target is inside a model, or no longer in its prefab");
    }
    const std::size_t object = graph_.object_of(target);
    if (graph_.elements[target].removed || !kept_[object]) return lose(saved, "its target is removed");
    return Value::string(graph_.elements[object].id);
}

Value References::prefab(const Value& saved, std::size_t holder) const {
    const scene::ImportRequest& request = context_.request();
    if (const std::size_t target = link_target(saved, holder, graph_); target != no_index) {
        const bool is_own_root =
            file_extension(request.path) == ".prefab" && graph_.roots == std::vector{graph_.object_of(target)};
        if (is_own_root) return Value::string(path_in_json(request, request.path));
    }
    if (guid_of(saved).empty()) return lose(saved, "it does not refer to a prefab asset");
    const ProjectAsset* found = context_.find_asset(saved);
    if (found == nullptr) return lose(saved, "missing prefab: " + context_.why_unknown(saved));
    if (!is_prefab(found)) return lose(saved, found->path + " is not a prefab; make a prefab variant of it");
    if (!context_.exists(*found)) return lose(saved, "missing prefab: " + found->path + " has only its .meta file");
    return Value::string(path_in_json(request, context_.disk_path(*found)));
}

Value References::file(const Value& saved) const {
    const scene::ImportRequest& request = context_.request();
    if (saved.is_string()) {
        return Value::string(
            path_in_json(request, request.inputs.resolve(context_.reporter().files()[saved.place.file], saved.text)));
    }
    const ProjectAsset* found = context_.find_asset(saved);
    if (found == nullptr) return lose(saved, context_.why_unknown(saved));
    return Value::string(path_in_json(request, context_.disk_path(*found)));
}

Value References::scene(const Value& saved) const {
    if (saved.is_string()) return file(saved);
    const ProjectAsset* found = context_.find_asset(saved);
    if (found == nullptr) return lose(saved, "missing scene: " + context_.why_unknown(saved));
    if (!context_.exists(*found)) return lose(saved, "missing scene: " + found->path + " has only its .meta file");
    return file(saved);
}

Value References::whole_model(const Value& saved, bool sets_scale) const {
    return names_.spell({saved[embedded_key].text,
                         std::string(sets_scale ? assets::unity_root_part : assets::unity_scaled_root_part), true},
                        saved.place, true);
}

Value References::asset(const Value& saved, bool may_locate) const {
    if (!saved.is_map()) return Value::string(saved.text);
    if (const Value* embedded = saved.find(embedded_key)) {
        const std::size_t mark = embedded->text.rfind('#');
        return names_.spell({embedded->text.substr(0, mark), embedded->text.substr(mark + 1), false}, saved.place,
                            may_locate);
    }
    if (guid_of(saved).empty()) {
        lose(saved, "it does not refer to an asset");
        return Value::string("");
    }
    const std::int64_t id = file_id(saved);
    const ProjectAsset* found = context_.find_asset(saved);
    if (found != nullptr)
        return names_.spell({found->path, is_prefab(found) ? "" : std::to_string(id), is_first_of_class(id)},
                            saved.place, may_locate);
    const std::string name = guid_of(saved) + ":" + std::to_string(id);
    const bool is_generated = may_locate && context_.request().asset_root.empty() && assets::is_unity_primitive(name);
    return is_generated ? located_asset(name, "", "") : Value::string(name);
}

Value References::any(const Value& saved, std::size_t holder) const {
    if (saved.find(link_key) != nullptr || saved.find(dangling_key) != nullptr) return entity(saved, holder);
    const ProjectAsset* found = context_.find_asset(saved);
    return is_prefab(found) ? Value::string(path_in_json(context_.request(), context_.disk_path(*found)))
                            : asset(saved, false);
}

}  // namespace bake::importers::unity

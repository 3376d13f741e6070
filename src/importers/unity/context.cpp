#include "importers/unity/context.hpp"

#include "core/text.hpp"
#include "importers/conventions.hpp"
#include "importers/unity/serialized.hpp"

namespace bake::importers::unity {

Context::Context(const scene::ImportRequest& request, Reporter& reporter, ProjectCache& projects,
                 const ScriptNames& scripts, assets::ModelLibrary& models)
    : request_(request),
      reporter_(reporter),
      projects_(projects),
      scripts_(scripts),
      models_(models),
      project_(find_project(request.path, request.inputs)) {}

const ProjectAsset* Context::find_asset(const Value& reference) {
    if (!project_.found) return nullptr;
    if (!index_) index_ = projects_.index(project_.root, request_.inputs);
    const auto found = index_->by_guid.find(guid_of(reference));
    if (found == index_->by_guid.end()) return nullptr;
    const ProjectAsset& asset = found->second;
    if (!asset.rival.empty()) {
        reporter_.warn_once(reference.place, asset.path + " and " + asset.rival + " have one GUID; the first is used");
    }
    return &asset;
}

bool Context::exists(const ProjectAsset& asset) const {
    return request_.inputs.exists(disk_path(asset));
}

std::string Context::why_unknown(const Value& reference) const {
    const std::string guid = "the GUID " + quote(guid_of(reference));
    if (!project_.found) return guid + " cannot be looked up, as no folder above this file holds \"Assets\"";
    return "no .meta file under Assets or Packages has " + guid;
}

const std::string* Context::configured_name(const Value& behaviour) const {
    const Value& script = behaviour["m_Script"];
    const std::string guid = guid_of(script);
    for (const std::string& key : {guid + ":" + std::to_string(file_id(script)), guid}) {
        if (const auto named = scripts_.find(key); named != scripts_.end()) return &named->second;
    }
    return nullptr;
}

std::string Context::script_name(const Value& behaviour) {
    if (const std::string* name = configured_name(behaviour)) return *name;
    const ProjectAsset* asset = find_asset(behaviour["m_Script"]);
    if (asset != nullptr && file_extension(asset->path) != ".dll") return file_stem(asset->path);
    // Unity 6 saves "Assembly::Namespace.Class" here.
    const std::string& identifier = behaviour["m_EditorClassIdentifier"].text;
    return identifier.substr(identifier.find_last_of(":.") + 1);
}

std::string Context::type_name(const Value& component) {
    if (component.key != "MonoBehaviour") return component.key;
    if (std::string name = script_name(component); !name.empty()) return name;
    const Value& script = component["m_Script"];
    const std::int64_t id = file_id(script);
    return "Script_" + guid_of(script) +
           (id == source_script_id ? "" : "_" + std::to_string(static_cast<std::uint32_t>(id)));
}

}  // namespace bake::importers::unity

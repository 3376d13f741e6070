#pragma once

#include <map>
#include <memory>
#include <string>

#include "assets/model_library.hpp"
#include "importers/reporter.hpp"
#include "importers/unity/project.hpp"
#include "scene/read/importer.hpp"

namespace bake::importers::unity {

using ScriptNames = std::map<std::string, std::string>;

/// What all steps of one import share: the request, its messages, and the meaning of GUIDs.
class Context {
public:
    Context(const scene::ImportRequest& request, Reporter& reporter, ProjectCache& projects, const ScriptNames& scripts,
            assets::ModelLibrary& models);

    const scene::ImportRequest& request() const { return request_; }
    Reporter& reporter() const { return reporter_; }
    const ProjectPlace& project() const { return project_; }
    assets::ModelLibrary& models() const { return models_; }

    /// The asset that a `{fileID, guid}` points into, or null.
    const ProjectAsset* find_asset(const Value& reference);
    std::string disk_path(const ProjectAsset& asset) const { return project_.root + asset.path; }
    /// Whether the file is there, and not only its .meta file.
    bool exists(const ProjectAsset& asset) const;
    /// Why find_asset() gave nothing.
    std::string why_unknown(const Value& reference) const;

    /// Whether "unity-scripts" gives its script a type.
    bool is_named_in_config(const Value& behaviour) const { return configured_name(behaviour) != nullptr; }
    /// The type that a MonoBehaviour's script names, or nothing if the script is unknown.
    std::string script_name(const Value& behaviour);
    /// What a component is called in a scene file: its class, its script, or `Script_GUID`.
    std::string type_name(const Value& component);

private:
    const std::string* configured_name(const Value& behaviour) const;

    const scene::ImportRequest& request_;
    Reporter& reporter_;
    ProjectCache& projects_;
    const ScriptNames& scripts_;
    assets::ModelLibrary& models_;
    ProjectPlace project_;
    std::shared_ptr<const ProjectIndex> index_;
};

}  // namespace bake::importers::unity

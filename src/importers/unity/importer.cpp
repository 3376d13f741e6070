#include "importers/unity/importer.hpp"

#include "core/text.hpp"
#include "importers/format_importer.hpp"
#include "importers/unity/loader.hpp"
#include "importers/unity/object_tree.hpp"

namespace bake::importers::unity {
namespace {

class UnityImporter final : public FormatImporter {
public:
    UnityImporter(const ScriptNames& scripts, assets::ModelLibrary& models) : models_(models) {
        for (const auto& [guid, name] : scripts) scripts_.emplace(to_lower(guid), name);
    }

    bool handles(std::string_view extension) const override { return extension == ".unity" || extension == ".prefab"; }
    std::optional<std::string> path_in_project(const std::string& path, InputLog& inputs) const override {
        const ProjectPlace place = find_project(path, inputs);
        return place.found ? std::optional(place.path) : std::nullopt;
    }

private:
    scene::ImportedScene convert(const scene::ImportRequest& request, Reporter& reporter) const override {
        Context context(request, reporter, projects_, scripts_, models_);
        const Graph graph = load_graph(context);
        GraphTree tree(graph, context);
        return write_scene(request, tree, reporter);
    }

    assets::ModelLibrary& models_;
    ScriptNames scripts_;
    mutable ProjectCache projects_;
};

}  // namespace

std::unique_ptr<scene::Importer> make_importer(const std::map<std::string, std::string>& scripts,
                                               assets::ModelLibrary& models) {
    return std::make_unique<UnityImporter>(scripts, models);
}

}  // namespace bake::importers::unity

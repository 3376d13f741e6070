#include "importers/gltf/importer.hpp"

#include <cmath>
#include <unordered_map>
#include <utility>

#include "core/text.hpp"
#include "importers/conventions.hpp"
#include "importers/format_importer.hpp"
#include "importers/gltf/attachments.hpp"
#include "importers/gltf/detail_levels.hpp"
#include "importers/gltf/extras.hpp"
#include "importers/gltf/node_graph.hpp"
#include "importers/gltf/omissions.hpp"
#include "importers/scene_writer.hpp"

namespace bake::importers::gltf {
namespace {

Value node_transform(const Part& node, bool in_full) {
    if (!node.has("matrix")) {
        Pose pose;
        node.read("translation", pose.position);
        node.read("rotation", pose.rotation);
        node.read("scale", pose.scale);
        return pose_keys(pose, in_full);
    }
    if (node.has("translation") || node.has("rotation") || node.has("scale")) {
        node.warn("it has a matrix, so its translation, rotation and scale are not used");
    }
    std::array<double, 16> matrix{};
    node.read("matrix", matrix);
    // Exporters that invert matrices leave rounding errors in the last row.
    for (std::size_t i = 3; i < matrix.size(); i += 4) {
        const double exact = i == 15 ? 1 : 0;
        if (std::abs(matrix[i] - exact) < 1e-5) matrix[i] = exact;
    }
    Value keys = Value::map();
    keys.add("matrix", Value::singles(matrix));
    return keys;
}

class NodeTree final : public ObjectTree {
public:
    NodeTree(const Document& document, const scene::ImportRequest& request, Reporter& reporter)
        : reporter_(reporter),
          root_(document.root, "", reporter),
          graph_(read_node_graph(root_, reporter)),
          attachments_(document, request, reporter),
          adapter_(request),
          extras_(request, adapter_),
          ids_(graph_.names.size()) {
        assign_written_ids();
        assign_names_as_ids();
        levels_.emplace(root_, graph_, ids_, request, reporter);
    }

    std::vector<std::size_t> roots() const override { return graph_.roots; }

    Object describe(std::size_t index) override {
        const Part node = node_part(root_, index, reporter_);
        Object object{
            .id = ids_[index], .spare_id = spare_id(index), .label = node.label(), .children = graph_.children[index]};
        try {
            object.keys = keys_of(node, index);
        } catch (const Abandoned&) {
            // The other nodes may have errors to report too.
            object.keys = Value::map();
        }
        return object;
    }

    void report_unused() const {
        extras_.report_unused(reporter_);
        report_omissions(root_);
    }

private:
    Value keys_of(const Part& node, std::size_t index) {
        Value keys = Value::map();
        keys.add("name", Value::string(graph_.names[index]));
        Value components = attachments_.components(node);
        extras_.apply(node, keys, components);
        levels_->add_components(index, components);
        // An instance takes from its prefab's root whatever it leaves out.
        Value transform = node_transform(node, keys.find("prefab") != nullptr);
        if (!transform.items.empty()) keys.add("transform", std::move(transform));
        if (!components.items.empty()) keys.add("components", std::move(components));
        return keys;
    }

    /// Duplicating an object in Blender copies its properties, so a repeated id belongs to none of them.
    void assign_written_ids() {
        for (const std::size_t index : graph_.in_scene) {
            ids_[index] = Extras::id_of(node_part(root_, index, reporter_));
            if (!ids_[index].empty()) ++id_uses_[ids_[index]];
        }
        for (const std::size_t index : graph_.in_scene) {
            if (ids_[index].empty() || id_uses_[ids_[index]] == 1) continue;
            node_part(root_, index, reporter_)
                .warn("the id " + quote(ids_[index]) + " is not used: another node has it too");
            ids_[index].clear();
        }
    }

    void assign_names_as_ids() {
        std::unordered_map<std::string_view, std::size_t> name_uses;
        for (const std::size_t index : graph_.in_scene) ++name_uses[graph_.names[index]];
        for (const std::size_t index : graph_.in_scene) {
            const std::string& name = graph_.names[index];
            if (name_uses[name] != 1 || !id_uses_.emplace(name, 1).second) continue;
            if (ids_[index].empty()) {
                ids_[index] = name;
            } else {
                adapter_.add_alias(name, ids_[index]);
            }
        }
    }

    std::string spare_id(std::size_t index) const {
        std::string id = "#" + std::to_string(index);
        while (id_uses_.contains(id)) id.insert(0, "#");
        return id;
    }

    Reporter& reporter_;
    Part root_;
    NodeGraph graph_;
    Attachments attachments_;
    PropertyAdapter adapter_;
    Extras extras_;
    std::vector<std::string> ids_;
    std::unordered_map<std::string, std::size_t> id_uses_;
    std::optional<DetailLevels> levels_;
};

class GltfImporter final : public FormatImporter {
public:
    bool handles(std::string_view extension) const override { return extension == ".gltf" || extension == ".glb"; }

private:
    scene::ImportedScene convert(const scene::ImportRequest& request, Reporter& reporter) const override {
        const Document document = read_document(request.bytes, reporter);
        NodeTree tree(document, request, reporter);
        scene::ImportedScene imported = write_scene(request, tree, reporter);
        tree.report_unused();
        return imported;
    }
};

}  // namespace

std::unique_ptr<scene::Importer> make_importer() {
    return std::make_unique<GltfImporter>();
}

}  // namespace bake::importers::gltf

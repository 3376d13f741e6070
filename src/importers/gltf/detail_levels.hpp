#pragma once

#include <map>

#include "importers/gltf/node_graph.hpp"
#include "scene/read/importer.hpp"

namespace bake::importers::gltf {

/// Makes levels of detail of sibling nodes that are named as artists name them: Tree_LOD0, Tree_LOD1 and so on.
class DetailLevels {
public:
    /// `ids` are those of the nodes' objects.
    DetailLevels(const Part& root, const NodeGraph& graph, const std::vector<std::string>& ids,
                 const scene::ImportRequest& request, Reporter& reporter);

    /// Adds to the list of a node's components.
    void add_components(std::size_t node, Value& components) const;

private:
    /// The nodes of each level.
    using Levels = std::map<std::size_t, std::vector<std::size_t>>;

    void group_siblings(std::optional<std::size_t> parent, std::span<const std::size_t> siblings);
    void add_group(std::optional<std::size_t> parent, const Levels& levels);
    std::vector<std::size_t> renderers_below(std::vector<std::size_t> nodes) const;

    const Part& root_;
    const NodeGraph& graph_;
    const std::vector<std::string>& ids_;
    const scene::ImportRequest& request_;
    Reporter& reporter_;
    std::multimap<std::size_t, Value> components_;
};

}  // namespace bake::importers::gltf

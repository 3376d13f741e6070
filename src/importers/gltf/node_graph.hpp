#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "importers/gltf/document.hpp"

namespace bake::importers::gltf {

/// The nodes of a file, checked to form a forest, and the scene that is baked.
struct NodeGraph {
    std::vector<std::string> names;
    std::vector<std::vector<std::size_t>> children;
    std::vector<std::size_t> roots;
    std::vector<std::size_t> in_scene;  ///< The roots and all below them.
};

NodeGraph read_node_graph(const Part& root, Reporter& reporter);

Part node_part(const Part& root, std::size_t node, Reporter& reporter);

}  // namespace bake::importers::gltf

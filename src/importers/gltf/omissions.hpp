#pragma once

#include "importers/gltf/node_graph.hpp"

namespace bake::importers::gltf {

/// Warns about the parts of a file that a scene has no place for.
void report_omissions(const Document& document, const NodeGraph& graph, Reporter& reporter);

}  // namespace bake::importers::gltf

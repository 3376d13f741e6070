#pragma once

#include "importers/unity/context.hpp"
#include "importers/unity/graph.hpp"

namespace bake::importers::unity {

/// Reads the file being imported and each prefab that it instantiates, once, and expands the instances.
Graph load_graph(Context& context);

}  // namespace bake::importers::unity

#pragma once

#include <string>

#include "bake/core/result.hpp"
#include "importers/unity/context.hpp"
#include "importers/unity/link/graph.hpp"

namespace bake::importers::unity {

/// The prefab that Unity makes of a model, with the file ids that it gives to all inside. The error says why there is
/// none.
Result<Graph> make_model_graph(const ProjectAsset& asset, const std::string& guid, Context& context);

}  // namespace bake::importers::unity

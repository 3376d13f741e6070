#pragma once

#include "importers/unity/context.hpp"
#include "importers/unity/link/graph.hpp"

namespace bake::importers::unity {

/// One object in place of a prefab that cannot be read: a model, which it names, or one that is missing.
/// `asset` is null if not even its .meta file is there.
Graph make_stand_in(const Document& instance, const ProjectAsset* asset, bool is_model, Context& context);

}  // namespace bake::importers::unity

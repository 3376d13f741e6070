#pragma once

#include "importers/unity/graph.hpp"
#include "importers/unity/project.hpp"

namespace bake::importers::unity {

/// One object in place of a prefab that cannot be read: a model, which it names, or one that is missing.
/// `asset` is null if not even its .meta file is there.
Graph make_stand_in(const Value& instance, const ProjectAsset* asset, bool is_model);

}  // namespace bake::importers::unity

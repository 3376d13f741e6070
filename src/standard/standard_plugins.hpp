#pragma once

#include <vector>

#include "bake/plugin.hpp"
#include "reflect/field_match.hpp"
#include "scene/read/authoring_types.hpp"

BAKE_DECLARE_PLUGIN(geometry);
BAKE_DECLARE_PLUGIN(graphics);
BAKE_DECLARE_PLUGIN(hierarchy);
BAKE_DECLARE_PLUGIN(physics);
BAKE_DECLARE_PLUGIN(transforms);

namespace bake::standard {

inline std::vector<const detail::PluginEntry*> standard_plugins() {
    return {BAKE_LINKED_PLUGIN(geometry), BAKE_LINKED_PLUGIN(graphics), BAKE_LINKED_PLUGIN(hierarchy),
            BAKE_LINKED_PLUGIN(physics), BAKE_LINKED_PLUGIN(transforms)};
}

/// Lets a pass refuse too many MeshInstances before it has created them.
inline void mark_entity_lists(scene::AuthoringTypes& types) {
    const scene::AuthoringType* found = types.find("MeshInstances");
    const Field* list = found != nullptr ? find_field(*found->type, "instances") : nullptr;
    if (list != nullptr && list->type->kind == Kind::list) types[found->index].entity_list = list;
}

}  // namespace bake::standard

#pragma once

#include <vector>

#include "bake/plugin.hpp"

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

}  // namespace bake::standard

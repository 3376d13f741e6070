#pragma once

#include "bake/plugin.hpp"

namespace bake::standard {

/// Adds the baker and the systems for LODGroup.
void define_detail_levels(Plugin& plugin);

}  // namespace bake::standard

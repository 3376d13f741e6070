#pragma once

#include "bake/plugin/formats.hpp"

namespace bake::importers::gltf {

/// For .gltf and .glb files. It opens no buffer unless the triangles are wanted.
ModelData read_meshes(ImportSource& source, ModelDetail wanted);

}  // namespace bake::importers::gltf

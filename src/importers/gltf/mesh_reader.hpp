#pragma once

#include "bake/plugin/formats.hpp"
#include "importers/gltf/document.hpp"

namespace bake::importers::gltf {

/// For .gltf and .glb files. It opens no buffer unless the triangles are wanted.
ModelData read_meshes(ImportSource& source, ModelDetail wanted);

/// What read_meshes() gives for ModelDetail::bounds. Nothing if that would report an error.
std::optional<ModelData> read_bounds(Document& document);

}  // namespace bake::importers::gltf

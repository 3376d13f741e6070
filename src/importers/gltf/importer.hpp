#pragma once

#include <memory>

#include "scene/read/importer.hpp"

namespace bake::importers::gltf {

/// For .gltf and .glb files.
std::unique_ptr<scene::Importer> make_importer();

}  // namespace bake::importers::gltf

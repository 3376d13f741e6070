#pragma once

#include <string>

#include "bake/plugin/formats.hpp"
#include "importers/gltf/document.hpp"

// Geometry in the extensions for meshopt and Draco. A build may lack either library, and then says so.
namespace bake::importers::gltf {

/// The bytes of a buffer view, from the `packed` ones that its `extension` names.
Result<std::string> unpack_meshopt(const Part& extension, std::string_view packed);

/// The positions and triangles of a primitive. Positions are as stored, before any normalising.
ModelData::Mesh unpack_draco(const Part& extension, std::string_view packed);

}  // namespace bake::importers::gltf

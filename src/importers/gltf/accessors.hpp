#pragma once

#include <cstddef>
#include <vector>

#include "bake/core/result.hpp"
#include "importers/gltf/buffers.hpp"
#include "importers/gltf/document.hpp"

namespace bake::importers::gltf {

/// The numbers of an accessor of vectors with `width` parts, end to end. The caller has bounded its `count`.
/// An Error is one of Buffers::view_bytes().
Result<std::vector<double>> read_vectors(const Part& root, const Part& accessor, std::size_t width, Buffers& buffers);

}  // namespace bake::importers::gltf

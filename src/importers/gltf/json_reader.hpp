#pragma once

#include <string_view>

#include "importers/value.hpp"
#include "json/reader.hpp"

namespace bake::importers::gltf {

/// `text` is padded. Throws json::SyntaxError.
Value parse_json(std::string_view text);

}  // namespace bake::importers::gltf

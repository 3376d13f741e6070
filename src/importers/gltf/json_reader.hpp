#pragma once

#include <string_view>

#include "importers/value.hpp"
#include "json/reader.hpp"

namespace bake::importers::gltf {

/// `text` is padded. A member of the root with the `skipped_key` is left out. Throws json::SyntaxError.
Value parse_json(std::string_view text, std::string_view skipped_key = "");

}  // namespace bake::importers::gltf

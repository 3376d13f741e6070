#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "importers/value.hpp"

namespace bake::importers::gltf {

struct ParsedJson {
    Value value{};
    std::string error{};  ///< Empty on success.
    std::size_t error_offset = 0;
};

ParsedJson parse_json(std::string_view text);

}  // namespace bake::importers::gltf

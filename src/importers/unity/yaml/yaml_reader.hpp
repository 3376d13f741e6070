#pragma once

#include <string>
#include <string_view>

#include "importers/unity/yaml/plain_yaml.hpp"

namespace bake::importers::unity {

/// Thrown where there is no Reporter at hand, since several threads read at once.
struct YamlFault {
    Place place;
    std::string message;
};

/// One YAML document without its `---` line, starting at `start`. Every scalar becomes a string. Throws YamlFault.
Value parse_yaml(std::string_view text, Place start);

/// The object whose header stands at `header`, as a map whose key is its class name. Throws YamlFault.
Value parse_object(std::string_view text, Place header, const FieldFilter& wanted);

}  // namespace bake::importers::unity

#pragma once

#include <string_view>

#include "importers/reporter.hpp"
#include "importers/value.hpp"

namespace bake::importers::unity {

/// One YAML document without its `---` line, starting at `start`. Every scalar becomes a string.
Value parse_yaml(std::string_view text, Place start, Reporter& reporter);

}  // namespace bake::importers::unity

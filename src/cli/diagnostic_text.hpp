#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "bake/core/diagnostic.hpp"

namespace bake::cli {

/// "file:line:column: severity: message", then the source line and a caret. It does not end in a line break.
std::string diagnostic_text(const Diagnostic& diagnostic, bool colours);

/// "1 scene", "2 scenes".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

/// "4.2 ms", "1.35 s".
std::string duration_text(double seconds);

}  // namespace bake::cli

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bake {

enum class Severity : std::uint8_t { warning, error };

/// One message about the input. Its texts may hold any character that the user wrote.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string file{};        ///< Empty if no file is at fault.
    std::uint32_t line = 0;    ///< From 1; 0 if the message is about the whole file.
    std::uint32_t column = 0;  ///< From 1, in characters.
    std::string message{};
    std::string excerpt{};             ///< The source line, or the part of a long line around the column.
    std::uint32_t excerpt_offset = 0;  ///< The byte of `excerpt` that the column points at.

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

inline bool has_errors(const Diagnostics& diagnostics) {
    bool found = false;
    for (const Diagnostic& diagnostic : diagnostics) found |= diagnostic.severity == Severity::error;
    return found;
}

}  // namespace bake

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "bake/runtime/section.hpp"
#include "runtime/format/failure.hpp"

namespace bake::runtime {

/// Appends an entity's path. `step_of(number)` gives an optional PathStep.
template <class StepOf>
void append_path(std::string& out, std::uint32_t entity, std::uint32_t entity_count, const StepOf& step_of) {
    // The chain runs from the end of the path to its start, so the text is built backwards.
    const auto start = static_cast<std::ptrdiff_t>(out.size());
    for (std::uint32_t length = 1;; ++length) {
        const std::optional<PathStep> step = step_of(entity);
        if (!step || length > entity_count) fail_damaged("a path is broken");
        out.append(step->name.rbegin(), step->name.rend());
        if (!step->parent) break;
        out += step->is_additional ? '#' : '/';
        entity = *step->parent;
    }
    std::reverse(out.begin() + start, out.end());
}

}  // namespace bake::runtime

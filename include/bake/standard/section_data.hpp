#pragma once

#include <cstdint>

#include "bake/reflect/schema.hpp"

namespace bake {

/// Marks an entity of section 0 whose other components belong to a whole section.
struct SectionData {
    std::uint32_t section = 0;
    static constexpr auto schema = component("bake.SectionData", field("section", &SectionData::section));
};

}  // namespace bake

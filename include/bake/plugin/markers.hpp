#pragma once

// The components that baking itself gives or obeys.

#include "bake/reflect/schema.hpp"

namespace bake {

/// The object or one of its ancestors is not active.
struct Disabled {
    static constexpr auto schema = component("Disabled");
};

struct Static {
    static constexpr auto schema = component("Static");
};

/// Part of an entity prefab: a pattern to instantiate, not a thing in the level.
struct Prefab {
    static constexpr auto schema = component("Prefab");
};

/// Leaves this entity out of the output. Its children and additional entities stay.
struct BakingOnlyEntity {
    static constexpr auto schema = baking("BakingOnlyEntity");
};

/// The entities that are instantiated and destroyed with this one, itself first.
struct LinkedEntityGroup {
    Entity value;
    static constexpr auto schema = component("LinkedEntityGroup", field("value", &LinkedEntityGroup::value)).buffer();
};

}  // namespace bake

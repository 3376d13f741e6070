#pragma once

#include "importers/unity/context.hpp"

namespace bake::importers::unity {

/// The components for those fields of a Rigidbody, Camera or Light that its standard type has no room for.
/// There is none where Unity's defaults hold.
std::vector<Value> refinements_of(const Value& body, Context& context);

}  // namespace bake::importers::unity

#pragma once

#include "importers/unity/standard_components.hpp"

// The scripts of Unity's Entities package. A project does not hold their .meta files, so they are known by GUID.
namespace bake::importers::unity {

/// Nothing for any other component.
std::optional<Value> entities_component(const SavedComponent& saved, const References& references, Context& context);

}  // namespace bake::importers::unity

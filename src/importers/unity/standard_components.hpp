#pragma once

#include <optional>
#include <string_view>

#include "importers/reporter.hpp"
#include "importers/unity/references.hpp"

namespace bake::importers::unity {

/// Whether the fields of this class of Unity's go into a standard component.
bool is_standard_class(std::string_view class_name);

/// Nothing for any other class. `mesh_filter` is the object's MeshFilter, or null.
std::optional<Value> standard_component(const Value& body, const Value* mesh_filter, const References& references,
                                        Reporter& reporter);

}  // namespace bake::importers::unity

#pragma once

#include <optional>
#include <string_view>

#include "importers/reporter.hpp"
#include "importers/unity/references.hpp"

namespace bake::importers::unity {

/// Whether the fields of this class of Unity's go into a standard component.
bool is_standard_class(std::string_view class_name);

/// A saved component, with what it needs of its object.
struct SavedComponent {
    const Value& body;
    std::size_t element;
    const Value* mesh_filter;  ///< The object's MeshFilter, or null.
    bool object_sets_scale;
};

/// Nothing for any other class. A null value if the component has no effect, and is left out.
std::optional<Value> standard_component(const SavedComponent& saved, const References& references, Context& context);

}  // namespace bake::importers::unity

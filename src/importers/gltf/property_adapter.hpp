#pragma once

#include <map>
#include <string>
#include <string_view>

#include "importers/value.hpp"
#include "scene/read/importer.hpp"

namespace bake::importers::gltf {

/// Blender's editor has no property for a group or a list of groups, so artists type those as JSON text.
Value unwrapped(const Value& value);

/// A null value if there is none.
const Value& member_ignoring_case(const Value& map, std::string_view key);

/// Respells the values of custom properties as a scene file has them: references, paths, and JSON typed as text.
class PropertyAdapter {
public:
    explicit PropertyAdapter(const scene::ImportRequest& request) : request_(request) {}

    /// Lets references name a node that has an id of its own.
    void add_alias(const std::string& name, const std::string& id) { ids_by_name_.emplace(name, id); }

    void adapt_object(Value& object) const;
    void adapt_component(Value& component) const;

private:
    void adapt_fields(Value& fields, const Type& type) const;
    void adapt(Value& value, const Type& type) const;
    void rebase(Value& path) const;

    const scene::ImportRequest& request_;
    std::map<std::string, std::string> ids_by_name_;
};

}  // namespace bake::importers::gltf

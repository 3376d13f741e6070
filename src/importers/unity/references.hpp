#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "importers/unity/asset_names.hpp"
#include "importers/unity/context.hpp"
#include "importers/unity/graph.hpp"

namespace bake::importers::unity {

/// Turns the references in a linked graph into what a scene file holds. One that cannot be kept becomes null,
/// with a warning. `holder` is the element that has the reference.
class References {
public:
    References(const Graph& graph, Context& context);

    static bool is_reference(const Value& saved);

    Value entity(const Value& saved, std::size_t holder) const;
    Value prefab(const Value& saved, std::size_t holder) const;
    Value file(const Value& saved) const;
    Value scene(const Value& saved) const;
    /// Empty for a null reference. Only a field of the type `asset` can say where it is.
    Value asset(const Value& saved, bool may_locate) const;
    /// For the one object that stands for an instance of a model. `sets_scale` if the scene gives it its scale.
    Value whole_model(const Value& saved, bool sets_scale) const;
    /// Whichever of the above fits.
    Value any(const Value& saved, std::size_t holder) const;

private:
    Value lose(const Value& saved, const std::string& reason) const;

    const Graph& graph_;
    Context& context_;
    mutable AssetNames names_;
    std::vector<bool> kept_;  ///< By element: an object that no override removes, nor one above it.
};

}  // namespace bake::importers::unity

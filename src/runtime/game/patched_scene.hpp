#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/game/loaded_section.hpp"
#include "runtime/patch/decoded_scene.hpp"

namespace bake::detail {
struct InstanceState;
}

namespace bake::runtime {

/// An instance's scene in a form that takes a patch at a cost in line with that patch. The instance's file and the
/// handles of its sections fall behind meanwhile, until something needs them.
struct PatchedScene {
    /// Decodes the instance's file.
    explicit PatchedScene(const detail::InstanceState& state);

    /// For a section that has just been loaded.
    void add_handles(const LoadedSection& loaded);

    DecodedScene scene;
    FlatMap<Entity> handles;  ///< By stable id, for the loaded sections.
    /// Those of the file, and of the patches since.
    std::map<std::string_view, const KnownType*> types;
    std::vector<Binding> bindings;
    std::vector<std::shared_ptr<const void>> patches;
    std::size_t changes_taken = 0;
    bool is_ahead = false;  ///< Of the instance's file.
    bool has_other_prefabs = false;
};

/// Gives false, and changes nothing, for a patch that is better taken as a whole new file: one that changes the
/// description of a type, or much of the scene.
Result<bool> apply_in_place(detail::InstanceState& state, const Patch& patch);
/// Encodes the patched scene as the instance's file, if it is ahead.
Result<void> catch_up(detail::InstanceState& state);

}  // namespace bake::runtime

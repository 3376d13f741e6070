#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "bake/core/result.hpp"
#include "core/pages.hpp"

namespace bake::runtime {

/// An entity scene that changes part by part, and tells each change as a patch.
class SceneStore {
public:
    /// Takes the result of encode_scene().
    static Result<SceneStore> open(Pages scene, unsigned threads);

    SceneStore(SceneStore&& other) noexcept;
    SceneStore& operator=(SceneStore&& other) noexcept;
    ~SceneStore();

    /// Replaces the entities `old_ids` with those of `part`, a result of encode_scene() with the same header.
    /// No reference or path leads from either set to the other entities, or back. Costs time in line with the
    /// part, not with the scene. Returns the patch, which is empty if nothing changed.
    /// Fails, and changes nothing, if an id of `part` belongs to one of the other entities.
    Result<std::vector<std::byte>> replace(std::span<const std::uint64_t> old_ids, std::span<const std::byte> part);

    /// Like replace(), for the whole scene. The header and the types may differ.
    Result<std::vector<std::byte>> replace_all(Pages scene);

    /// What encode_scene() gives for the current entities. Valid until the next change.
    Result<std::span<const std::byte>> bytes();

private:
    struct State;
    explicit SceneStore(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace bake::runtime

#pragma once

#include <optional>
#include <string>

#include "bake/plugin.hpp"
#include "bake/standard/meshes.hpp"
#include "bake/standard/streaming.hpp"
#include "bake/standard/transforms.hpp"

// Where things lie on the streaming grid, and which sections its cells are.
namespace bake::standard {

/// The grid has this many cells on each side of the origin.
inline constexpr std::int32_t grid_reach = 16'000;

/// The section of the cell that holds the point, or 0 beyond the grid's reach.
std::uint32_t section_at(const StreamingGrid& grid, const Vec3& point);
/// Nothing for an index that no cell has.
std::optional<GridCell> cell_of(std::uint32_t section);

/// The box around an entity's mesh and colliders, or else its position.
MeshBounds world_bounds(EntityRef entity, const LocalToWorld& placed, const RenderBounds* mesh);

/// Such as "cell (3, -1)".
std::string cell_text(std::uint32_t section);

}  // namespace bake::standard

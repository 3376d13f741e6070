#include "standard/grid_cells.hpp"

#include <cmath>

#include "bake/standard/geometry.hpp"

namespace bake::standard {
namespace {

// An index is a set bit and then 15 bits for each axis. Games may have stored these, so they never change.
constexpr std::uint32_t first_cell_section = 1U << 30U;
constexpr std::int32_t axis_span = 1 << 15;
constexpr std::int32_t axis_origin = axis_span / 2;

/// Much quicker than std::floor() on plain x86-64.
std::int32_t round_down(double number) {
    const auto whole = static_cast<std::int32_t>(number);
    return whole - (number < whole ? 1 : 0);
}

bool is_within_reach(double coordinate) {
    return coordinate >= -grid_reach && coordinate < grid_reach;
}

}  // namespace

std::uint32_t section_at(const StreamingGrid& grid, const Vec3& point) {
    const double x = double{point.x} / grid.cell_size;
    const double y = double{grid.up == UpAxis::z ? point.y : point.z} / grid.cell_size;
    if (!is_within_reach(x) || !is_within_reach(y)) return 0;
    return first_cell_section +
           static_cast<std::uint32_t>((round_down(y) + axis_origin) * axis_span + round_down(x) + axis_origin);
}

std::optional<GridCell> cell_of(std::uint32_t section) {
    if (section < first_cell_section) return std::nullopt;
    const auto number = static_cast<std::int32_t>(section - first_cell_section);
    const GridCell cell{number % axis_span - axis_origin, number / axis_span - axis_origin};
    return is_within_reach(cell.x) && is_within_reach(cell.y) ? std::optional(cell) : std::nullopt;
}

MeshBounds world_bounds(EntityRef entity, const LocalToWorld& placed, const RenderBounds* mesh) {
    const auto& m = placed.value.m;
    const Pose pose{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, placed.value.position()};
    MeshBounds all{pose.position, pose.position};
    bool has_box = false;
    const auto add = [&](const Vec3& local_center, const Vec3& half) {
        const auto reach = [&](float Vec3::*axis) {
            return std::abs(pose.x.*axis * half.x) + std::abs(pose.y.*axis * half.y) + std::abs(pose.z.*axis * half.z);
        };
        const Vec3 center = pose.point(local_center);
        const Vec3 extents{reach(&Vec3::x), reach(&Vec3::y), reach(&Vec3::z)};
        // An endless collider, as for a floor, has no centre.
        if (extents * 0 != Vec3{}) return;
        all = std::exchange(has_box, true) ? all.with(center - extents).with(center + extents)
                                           : MeshBounds{center - extents, center + extents};
    };
    if (mesh != nullptr) add(mesh->center, mesh->extents);
    for (const BoundingBox& box : entity.buffer<const BoundingBox>()) add(box.center, box.size * 0.5F);
    return all;
}

std::string cell_text(std::uint32_t section) {
    const GridCell cell = cell_of(section).value_or(GridCell{});
    return "cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")";
}

}  // namespace bake::standard

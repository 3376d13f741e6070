#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "bake/plugin/formats.hpp"

namespace bake::assets {

// The parts that stand for a model instance in a Unity scene, which is one object. They leave out what that object's
// transform holds already: the position and rotation of the model's root, and its scale if the scene sets that.
inline constexpr std::string_view unity_root_part = "unity-root";
inline constexpr std::string_view unity_scaled_root_part = "unity-root-with-scale";

/// How Unity imports a model, as its .meta file says. It always mirrors x.
struct UnityImport {
    float global_scale = 1;
    bool uses_file_scale = false;
    bool preserves_hierarchy = false;
    bool converts_axes = false;
    /// Older files list the names of what is inside, by file id.
    std::map<std::int64_t, std::string> names;

    /// Nothing unless it is the .meta file of a model.
    static std::optional<UnityImport> parse(std::string_view meta);

    /// The file id of each of these meshes or materials. `class_id` is Unity's number for `class_name`.
    std::multimap<std::int64_t, std::uint32_t> file_ids(std::span<const std::string> part_names,
                                                        std::string_view class_name, int class_id) const;
};

/// The number that a part such as "4300002" is.
std::optional<std::int64_t> to_file_id(std::string_view part);

}  // namespace bake::assets

#pragma once

#include <array>
#include <string>
#include <string_view>

#include "bake/reflect/type.hpp"
#include "importers/value.hpp"
#include "scene/importer.hpp"

// How scene JSON spells things, for all importers.
namespace bake::importers {

struct Pose {
    std::array<double, 3> position{0, 0, 0};
    std::array<double, 4> rotation{0, 0, 0, 1};
    std::array<double, 3> scale{1, 1, 1};
};

/// The members of a `transform`. Those that have their default are left out unless `in_full`.
Value pose_keys(const Pose& pose, bool in_full = false);

/// A component with no fields yet.
Value make_component(std::string_view type);

/// Whether a component uses this key for itself, so that no field can have it.
bool is_component_key(std::string_view key);

/// By name or alias, ignoring case.
const Field* find_field(const Type& type, std::string_view name);

/// `path` as the scene JSON must write it.
std::string path_in_json(const scene::ImportRequest& request, const std::string& path);

std::string file_name(const std::string& path);
std::string file_stem(const std::string& path);
/// In lower case, with its dot.
std::string file_extension(const std::string& path);

}  // namespace bake::importers

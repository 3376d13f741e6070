#include "importers/conventions.hpp"

#include <filesystem>

#include "core/files.hpp"
#include "core/text.hpp"

namespace bake::importers {
namespace {

namespace fs = std::filesystem;

/// The file itself may be a link, as in a build sandbox, and is not followed.
fs::path real_folder_of(const std::string& path) {
    const fs::path folder = fs::path(path).parent_path();
    return canonical_path(folder.empty() ? "." : folder.string());
}

}  // namespace

Value pose_keys(const Pose& pose, bool in_full) {
    const Pose identity;
    Value keys = Value::map();
    if (in_full || pose.position != identity.position) keys.add("position", Value::singles(pose.position));
    if (in_full || pose.rotation != identity.rotation) keys.add("rotation", Value::singles(pose.rotation));
    if (in_full || pose.scale != identity.scale) keys.add("scale", Value::singles(pose.scale));
    return keys;
}

Value make_component(std::string_view type) {
    Value component = Value::map();
    component.add("type", Value::string(type));
    return component;
}

bool is_component_key(std::string_view key) {
    return equal_ignoring_case(key, "type") || equal_ignoring_case(key, "enabled") || equal_ignoring_case(key, "when");
}

const Field* find_field(const Type& type, std::string_view name) {
    for (const Field& field : type.fields) {
        if (equal_ignoring_case(field.name, name)) return &field;
        for (const std::string& alias : field.aliases) {
            if (equal_ignoring_case(alias, name)) return &field;
        }
    }
    return nullptr;
}

std::string path_in_json(const scene::ImportRequest& request, const std::string& path) {
    const fs::path from = real_folder_of(request.json_path.empty() ? request.path : request.json_path);
    return (real_folder_of(path) / fs::path(path).filename()).lexically_relative(from).generic_string();
}

std::string file_name(const std::string& path) {
    return fs::path(path).filename().string();
}

std::string file_stem(const std::string& path) {
    return fs::path(path).stem().string();
}

std::string file_extension(const std::string& path) {
    return to_lower(fs::path(path).extension().string());
}

}  // namespace bake::importers

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "inputs/input_log.hpp"

namespace bake::importers::unity {

/// What a .meta file says.
struct ProjectAsset {
    std::string path{};  ///< From the project's folder: "Assets/Ships/Hull.fbx".
    /// For an older model, the file ids of its root object and that object's components, by class id.
    std::map<int, std::int64_t> root_ids{};
    std::string rival{};  ///< Another asset with the same GUID.
};

struct ProjectIndex {
    std::unordered_map<std::string, ProjectAsset> by_guid;
    std::vector<Input> inputs;
};

struct ProjectPlace {
    std::string root;  ///< Ends in a slash, or is empty for the working directory.
    std::string path;  ///< Of the file, from `root`.
    bool found = false;
};

/// The nearest folder above `file` that holds `Assets`.
ProjectPlace find_project(const std::string& file, InputLog& inputs);

/// Reads each project's .meta files once, for all scenes and threads.
class ProjectCache {
public:
    /// Records in `inputs` all that the index was made from, whenever that was read.
    std::shared_ptr<const ProjectIndex> index(const std::string& root, InputLog& inputs);

private:
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const ProjectIndex>> by_root_;
};

}  // namespace bake::importers::unity

#include "cli/watch/path_watches.hpp"

#include <deque>
#include <filesystem>

namespace bake::cli {
namespace {

namespace fs = std::filesystem;

/// Puts the names of `path` in front of `names`. An absolute path starts again at the root.
void enter_path(const fs::path& path, fs::path& folder, std::deque<fs::path>& names) {
    if (path.is_absolute()) folder = path.root_path();
    auto position = names.begin();
    for (const fs::path& name : path.relative_path()) {
        if (!name.empty() && name != ".") position = names.insert(position, name) + 1;
    }
}

}  // namespace

Result<void> PathWatches::follow(const std::string& path) {
    forget(path);
    fs::path folder = ".";
    std::deque<fs::path> names;
    enter_path(path, folder, names);
    int links_left = 40;
    while (!names.empty()) {
        const fs::path name = names.front();
        names.pop_front();
        // Watch first and look second, or a change between the two would be lost.
        if (Result<void> added = add(folder, name, {path, names.empty() ? Part::file : Part::way}); !added)
            return added;
        std::error_code error;
        const fs::path target = fs::read_symlink(folder / name, error);
        if (!error && links_left-- > 0) {
            enter_path(target, folder, names);
        } else if (fs::is_directory(folder / name, error)) {
            folder /= name;
        } else {
            return {};
        }
    }
    return add(folder, "", {path, Part::member});
}

std::vector<PathWatches::Interest> PathWatches::concerned_by(const FolderEvent& event) const {
    std::vector<Interest> concerned;
    for (const Name& name : {Name{event.folder, event.name}, Name{event.folder, ""}}) {
        const auto found = interests_.find(name);
        if (found != interests_.end()) concerned.insert(concerned.end(), found->second.begin(), found->second.end());
    }
    return concerned;
}

Result<void> PathWatches::add(const std::string& folder, const std::string& name, const Interest& interest) {
    const Result<std::optional<int>> number = events_.watch(folder, interest.part == Part::file);
    if (!number) return number.error();
    if (const std::optional<int> watched = *number) {
        const Name key{*watched, name};
        if (interests_[key].insert(interest).second) names_by_path_[interest.path].emplace_back(key, interest.part);
    }
    return {};
}

void PathWatches::forget(const std::string& path) {
    for (const auto& [name, part] : std::exchange(names_by_path_[path], {})) {
        std::set<Interest>& interests = interests_[name];
        interests.erase({path, part});
        if (interests.empty()) interests_.erase(name);
    }
}

}  // namespace bake::cli

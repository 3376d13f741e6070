#include "cli/batch/jobs.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "cli/config_file.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace bake::cli {
namespace {

namespace fs = std::filesystem;

bool has_scene_name(const fs::path& path) {
    const std::string name = to_lower(path.filename().string());
    return name != default_config_name && !name.ends_with(".schema.json") && has_source_extension(name);
}

class JobPlanner {
public:
    JobPlanner(const Invocation& invocation, Diagnostics& diagnostics)
        : settings_(invocation.settings), diagnostics_(diagnostics) {
        for (const std::string& path : settings_.types) not_scenes_.insert(canonical_path(path));
        for (const std::string& path : {settings_.config, settings_.report}) {
            if (!path.empty()) not_scenes_.insert(canonical_path(path));
        }
    }

    void add(const std::string& operand) {
        std::error_code ignored;
        if (operand == "-") {
            const std::string name = settings_.stdin_name.empty() ? "stdin" : settings_.stdin_name;
            jobs_.push_back({name, output_path(settings_, name, fs::path(name).filename()), true});
        } else if (fs::is_directory(operand, ignored)) {
            add_folder(operand);
        } else {
            add_scene(operand, fs::path(operand).filename());
        }
    }

    const std::vector<Job>& jobs() const { return jobs_; }

private:
    void add_scene(const std::string& scene, const std::string& below_out_dir) {
        Job job{scene, output_path(settings_, scene, below_out_dir)};
        // Overlapping wildcards name a scene twice, which does no harm.
        const auto tidy = [](const std::string& path) { return fs::path(path).lexically_normal().string(); };
        if (planned_.emplace(tidy(job.scene), tidy(job.output)).second) jobs_.push_back(std::move(job));
    }

    void add_folder(const fs::path& folder) {
        std::set<fs::path> scenes;
        collect(folder, scenes);
        if (scenes.empty()) diagnostics_.push_back({.file = folder, .message = "the folder holds no scene"});
        for (const fs::path& scene : scenes) add_scene(scene, scene.lexically_relative(folder));
    }

    void collect(const fs::path& folder, std::set<fs::path>& scenes) {
        const std::string canonical = canonical_path(folder);
        if (!open_folders_.insert(canonical).second) return;  // A link to a folder above.
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
            const fs::path& path = entry->path();
            std::error_code ignored;
            if (path.filename().string().starts_with('.')) continue;
            if (entry->is_directory(ignored)) {
                collect(path, scenes);
            } else if (has_scene_name(path) && (not_scenes_.empty() || !not_scenes_.contains(canonical_path(path)))) {
                scenes.insert(path);
            }
        }
        if (error) diagnostics_.push_back({.file = folder, .message = "cannot list the folder: " + error.message()});
        open_folders_.erase(canonical);
    }

    const Settings& settings_;
    Diagnostics& diagnostics_;
    std::set<std::string> not_scenes_;
    std::set<std::string> open_folders_;
    std::set<std::pair<std::string, std::string>> planned_;
    std::vector<Job> jobs_;
};

}  // namespace

bool has_source_extension(const std::string& path) {
    static constexpr auto extensions = std::to_array<std::string_view>({".json", ".gltf", ".glb", ".unity", ".prefab"});
    const std::string name = to_lower(path);
    return std::any_of(extensions.begin(), extensions.end(), [&](std::string_view end) { return name.ends_with(end); });
}

std::vector<Job> plan_jobs(const Invocation& invocation, Diagnostics& diagnostics) {
    JobPlanner planner(invocation, diagnostics);
    for (const std::string& operand : invocation.operands) planner.add(operand);
    return planner.jobs();
}

std::string output_path(const Settings& settings, const std::string& scene, const std::string& below_out_dir) {
    if (!settings.output.empty()) return settings.output;
    fs::path path = settings.out_dir.empty() ? fs::path(scene) : fs::path(settings.out_dir) / below_out_dir;
    return path.replace_extension(".entities");
}

}  // namespace bake::cli

#include "importers/unity/project.hpp"

#include <algorithm>
#include <charconv>
#include <deque>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "inputs/path.hpp"
#include "text/source_text.hpp"

namespace bake::importers::unity {
namespace {

std::string meta_guid(std::string_view text) {
    const std::size_t key = text.starts_with("guid:") ? 0 : std::min(text.find("\nguid:"), text.find("\rguid:"));
    const std::size_t start =
        key == std::string_view::npos ? key : text.find_first_not_of(" \t\"'", text.find(':', key) + 1);
    if (start == std::string_view::npos) return "";
    return to_lower(text.substr(start, text.find_first_of(" \t\r\n\"'", start) - start));
}

/// The root is listed as "400002: //RootNode", or as "4: 400002" with "second: //RootNode" on the next line.
std::map<int, std::int64_t> model_root_ids(std::string_view text) {
    constexpr std::string_view mark = ": //RootNode";
    constexpr std::string_view digits = "-0123456789";
    constexpr std::int64_t ids_per_class = 100000;
    std::map<int, std::int64_t> ids;
    for (std::size_t end = text.find(mark); end != std::string_view::npos; end = text.find(mark)) {
        std::string_view before = text.substr(0, end);
        text.remove_prefix(end + mark.size());
        before = before.substr(0, before.find_last_of(digits) + 1);
        before.remove_prefix(before.find_last_not_of(digits) + 1);
        std::int64_t id = 0;
        std::from_chars(before.begin(), before.end(), id);
        if (id > 0 && id <= INT32_MAX) ids.emplace(static_cast<int>(id / ids_per_class), id);
    }
    return ids;
}

class ProjectScan {
public:
    ProjectScan(std::string root, KnownInputs& known) : root_(std::move(root)), log_(&known) {}

    ProjectIndex run() {
        for (; !folders_.empty(); folders_.pop_front()) {
            // A link can lead back up the tree.
            if (visited_.insert(log_.identity(root_ + "Assets", root_ + folders_.front())).second)
                scan_folder(folders_.front());
        }
        index_.inputs = log_.inputs();

        return std::move(index_);
    }

private:
    void scan_folder(const std::string& folder) {
        for (const std::string& name : log_.list(root_ + folder)) {
            // Unity leaves these out of a project too.
            if (name.starts_with('.') || name.ends_with("~/")) continue;
            const std::string path = (folder + '/').append(name);
            if (name.ends_with('/')) folders_.push_back(path.substr(0, path.size() - 1));
            if (name.ends_with(".meta")) read_meta(path);
        }
    }

    void read_meta(const std::string& path) {
        Result<Pages> bytes = log_.read(root_ + path);
        if (!bytes) return;
        const Result<Pages> text = decode_text(std::move(*bytes));
        if (!text) return;
        const std::string guid = meta_guid(text->text());
        if (guid.empty()) return;
        const ProjectAsset asset{path.substr(0, path.rfind('.')), model_root_ids(text->text())};
        const auto [known, added] = index_.by_guid.emplace(guid, asset);
        if (added) return;
        // Moving an asset outside Unity leaves its .meta file behind.
        if (!log_.exists(root_ + known->second.path) && log_.exists(root_ + asset.path)) {
            known->second = asset;
        } else if (log_.exists(root_ + asset.path)) {
            known->second.rival = asset.path;
        }
    }

    std::string root_;
    std::deque<std::string> folders_{"Assets", "Packages"};
    std::set<std::string> visited_;
    InputLog log_;
    ProjectIndex index_;
};

}  // namespace

ProjectPlace find_project(const std::string& file, InputLog& inputs) {
    ProjectPlace place{.root = "", .path = file_name(file)};
    std::string below = place.path;
    for (std::string folder = inputs.resolve(file, ".");;) {
        if (inputs.is_folder(join_path(folder, "Assets"))) {
            place = {join_path(folder, ""), below, true};
            // A folder with a .meta file is itself an asset, of a project further up.
            if (!inputs.exists(join_path(folder, "Assets.meta"))) return place;
        }
        const std::optional<InputLog::FolderAbove> above = inputs.folder_above(folder);
        if (!above) return place;
        folder = above->path;
        below.insert(0, above->name_below + "/");
    }
}

std::shared_ptr<const ProjectIndex> ProjectCache::index(const std::string& root, InputLog& inputs) {
    std::unique_lock lock(mutex_);
    std::shared_ptr<const ProjectIndex>& kept = by_root_[root];
    if (!kept || !inputs.known().are_current(kept->inputs)) {
        kept = std::make_shared<ProjectIndex>(ProjectScan(root, inputs.known()).run());
    }
    std::shared_ptr<const ProjectIndex> found = kept;
    lock.unlock();
    inputs.add(found->inputs);
    return found;
}

}  // namespace bake::importers::unity

#include "importers/unity/loader.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <unordered_set>
#include <utility>

#include "core/padded.hpp"
#include "core/text.hpp"
#include "importers/conventions.hpp"
#include "importers/unity/linker.hpp"
#include "importers/unity/stand_in.hpp"
#include "importers/unity/standard_components.hpp"

namespace bake::importers::unity {
namespace {

constexpr std::size_t max_objects = 50'000'000;
constexpr std::size_t max_prefab_nesting = 256;
/// No object or component takes fewer bytes of scene JSON.
constexpr std::size_t least_object_text = 50;
constexpr std::size_t least_component_text = 12;

/// A file that has been read, and how large it will be once it is expanded.
struct Source {
    std::string project_path;
    UnityFile file{};
    std::vector<Instance> instances{};
    std::size_t objects = 0;
    std::size_t text = 0;
    bool is_open = true;  ///< While the prefabs inside it are being read.
    Graph graph{};
};

bool is_instance_class(const Document& document) {
    return (document.is("PrefabInstance") || document.is("Prefab")) && !document.stripped;
}

/// Old versions saved some instances as full copies, which need no expanding.
std::unordered_set<std::int64_t> instances_saved_in_full(const UnityFile& file) {
    std::unordered_set<std::int64_t> ids;
    for (const Document& document : file.documents) {
        if (!document.stripped && document.body.find("m_Component") != nullptr &&
            source_object_id(document.body) != 0) {
            ids.insert(instance_id(document.body));
        }
    }
    return ids;
}

class Loader {
public:
    explicit Loader(Context& context) : context_(context), reporter_(context.reporter()) {}

    /// All files are read and counted before any is expanded, so that an explosive one costs little.
    Graph load() {
        Source& top = read_source(context_.project().path, context_.request().bytes, 0);
        PropertyWriter properties(reporter_);
        for (Source* source : innermost_first_) {
            source->graph =
                link_file(source->file, source->project_path, std::move(source->instances), context_, properties);
            const Place whole_file{source->file.number, 0};
            if (source != &top && source->graph.roots.empty()) reporter_.fail(whole_file, "the prefab holds no object");
            source->file = {};
        }
        return std::move(top.graph);
    }

private:
    bool wants_fields(std::string_view class_name) const {
        constexpr std::array<std::string_view, 7> structural{
            "GameObject", "Transform", "RectTransform", "MonoBehaviour", "PrefabInstance", "Prefab", "SceneRoots"};
        return std::ranges::find(structural, class_name) != structural.end() || is_standard_class(class_name) ||
               context_.request().find_type(class_name) != nullptr;
    }

    Source& read_source(const std::string& project_path, std::string_view bytes, std::uint32_t file) {
        Source& source = sources_.emplace(project_path, Source{project_path}).first->second;
        source.file = read_documents(
            bytes, file, [this](std::string_view name) { return wants_fields(name); }, reporter_);
        open_.push_back(&source);
        const std::unordered_set<std::int64_t> in_full = instances_saved_in_full(source.file);
        for (const Document& document : source.file.documents) {
            if (is_instance_class(document)) {
                if (!in_full.contains(document.id)) add_instance(source, document);
            } else if (!document.stripped) {
                source.objects += document.is("GameObject") ? 1U : 0U;
                source.text += document.is("GameObject") ? least_object_text : least_component_text;
            }
            if (source.objects > max_objects) {
                reporter_.fail(
                    document.body.place,
                    "with its prefabs expanded, the file has more than the limit of 50 million (50000000) objects");
            }
        }
        open_.pop_back();
        if (open_.empty() && source.text > max_input_size) {
            reporter_.fail(
                {},
                "with its prefabs expanded, the scene is larger as JSON than the limit of 2 GiB (2147483648 bytes)");
        }
        source.is_open = false;
        innermost_first_.push_back(&source);
        return source;
    }

    void add_instance(Source& holder, const Document& document) {
        const Value& reference = source_prefab(document.body);
        if (!reference.is_map())
            reporter_.fail(document.body.place,
                           "this prefab instance names no prefab: the file is truncated or damaged");
        if (document.is("Prefab") && any_of(document.body, {"m_IsPrefabParent", "m_IsPrefabAsset"}).text == "1") return;
        const ProjectAsset* asset = context_.find_asset(reference);
        const bool is_model = asset != nullptr && file_extension(asset->path) != ".prefab";
        const Source* prefab = asset == nullptr || is_model ? nullptr : find_prefab(*asset, reference.place);
        if (prefab != nullptr) {
            holder.instances.push_back({&document, &prefab->graph});
            holder.objects += prefab->objects;
            holder.text += prefab->text + prefab->objects * (std::to_string(document.id).size() + 1);
            return;
        }
        if (is_model) {
            reporter_.warn_once(reference.place, "each instance of the model " + asset->path +
                                                     " becomes one object that names it; the objects inside a model, "
                                                     "and overrides of them, are not imported");
        } else if (asset == nullptr) {
            warn_of_missing(reference.place, context_.why_unknown(reference));
        }
        holder.instances.push_back(
            {&document, &stand_ins_.emplace_back(make_stand_in(document.body, asset, is_model))});
        ++holder.objects;
        holder.text += least_object_text;
    }

    void warn_of_missing(Place place, const std::string& reason) {
        reporter_.warn_once(place, "missing prefab: " + reason + "; each instance becomes one empty object");
    }

    const Source* find_prefab(const ProjectAsset& asset, Place place) {
        if (const auto known = sources_.find(asset.path); known != sources_.end()) {
            if (known->second.is_open) refuse_cycle(known->second, place);
            return &known->second;
        }
        if (open_.size() > max_prefab_nesting) {
            reporter_.fail(place, "prefabs are nested deeper than the limit of " + std::to_string(max_prefab_nesting));
        }
        const std::string path = context_.disk_path(asset);
        const Result<Pages> bytes = context_.request().inputs.read(path);
        if (bytes) return &read_source(asset.path, bytes->text(), reporter_.add_file(path));
        warn_of_missing(place, asset.path + ": " + bytes.error().message);
        return nullptr;
    }

    [[noreturn]] void refuse_cycle(const Source& again, Place place) const {
        std::string chain;
        for (auto source = std::ranges::find(open_, &again); source != open_.end(); ++source) {
            chain += (*source)->project_path + " -> ";
        }
        reporter_.fail(place, "a cycle of prefabs: " + chain + again.project_path);
    }

    Context& context_;
    Reporter& reporter_;
    std::map<std::string, Source> sources_;
    std::vector<const Source*> open_;
    std::vector<Source*> innermost_first_;
    std::deque<Graph> stand_ins_;
};

}  // namespace

Graph load_graph(Context& context) {
    return Loader(context).load();
}

}  // namespace bake::importers::unity

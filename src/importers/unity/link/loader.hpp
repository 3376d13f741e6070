#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "importers/unity/context.hpp"
#include "importers/unity/link/linked_file.hpp"

namespace bake::importers::unity {

/// Reads the file being imported, and each prefab and model that it instantiates once, and expands the instances.
class Loader {
public:
    /// What the import after a save can use again. The documents' texts are gone with their request.
    struct Kept {
        std::vector<Document> documents;
        std::optional<LinkedFile::Shape> shape;  ///< To be dropped when another file changes.
        std::uint64_t stand_ins;                 ///< A digest of the instances whose sources are made from them.
    };

    explicit Loader(Context& context, Kept earlier = {});

    LinkedFile& scene() { return *scene_; }
    Kept take_kept() { return {std::move(top_.file.documents), scene_->take_shape(), stand_ins_digest_}; }

private:
    /// A file that has been read, and how large it will be once it is expanded.
    struct Source {
        std::string path{};
        Pages bytes{};
        UnityFile file{};
        std::vector<Instance> instances{};
        std::size_t objects = 0;
        std::size_t text = 0;
        std::string problem{};  ///< Why it cannot be read.
        Graph graph{};
    };

    void find_instances(Source& source);
    void add_instance(Source& holder, const Document& document);
    const Source& find_source(const ProjectAsset& asset, const std::string& guid, Place place);
    void read_prefab(Source& source, const ProjectAsset& asset, Place place);
    [[noreturn]] void refuse_cycle(const Source& again, Place place) const;

    Context& context_;
    Reporter& reporter_;
    PropertyWriter properties_;
    Source top_;
    std::map<std::string, Source> sources_;
    std::vector<const Source*> open_;  ///< Those whose prefabs are being read, outermost first.
    std::vector<Source*> innermost_first_;
    std::deque<Graph> stand_ins_;
    std::uint64_t stand_ins_digest_ = 0;
    std::optional<LinkedFile> scene_;
};

}  // namespace bake::importers::unity

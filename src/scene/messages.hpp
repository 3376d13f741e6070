#pragma once

#include <map>
#include <string>
#include <vector>

#include "scene/link/prefab_graph.hpp"

namespace bake::scene {

/// A pass reports at most this many of each, and says how many more there were.
inline constexpr std::size_t max_errors = 100;
inline constexpr std::size_t max_warnings = 200;

/// Such as "level.json:4:3". The file's text must be up to date.
std::string place_text(Place place);

/// Gathers a pass's messages and gives them their lines. The result does not depend on the order of adding.
class MessageList {
public:
    MessageList(SourceFile& scene, const AuthoringTypes& types) : scene_(scene), types_(types) {}

    /// Adds what reading the scene file, or a prefab, found.
    void add_scene_findings();
    void add_prefab_findings(const PrefabFile& file) { add_findings(*file.source, &file); }

    /// `message` must outlive this list.
    void add(const Message& message);
    void add(Diagnostic diagnostic);

    bool has_errors() const { return has_errors_; }
    bool is_empty() const { return items_.empty() && located_.empty() && unknown_types_.empty(); }

    /// Errors first, then by file and line.
    Diagnostics finish(bool strict);

private:
    struct Item {
        Severity severity;
        Place place;
        const std::string* text;
        const std::vector<Mark>* marks;
        std::uint32_t offset = 0;
    };
    struct UnknownType {
        std::vector<std::pair<Place, const std::string*>> uses;
    };

    void add_findings(const SourceFile& source, const PrefabFile* prefab);
    void summarise_unknown_types();
    bool comes_before(const Item& a, const Item& b) const;
    Diagnostics locate(const std::vector<Item>& items);

    SourceFile& scene_;
    const AuthoringTypes& types_;
    std::vector<Item> items_;
    Diagnostics located_;
    std::map<std::string, UnknownType> unknown_types_;
    std::deque<std::string> texts_;
    std::deque<std::vector<Mark>> chains_;
    bool has_errors_ = false;
};

}  // namespace bake::scene

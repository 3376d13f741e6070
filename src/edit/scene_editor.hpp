#pragma once

#include <functional>
#include <map>

#include "edit/json_text.hpp"
#include "scene/link/scene.hpp"

namespace bake::edit {

/// Carries out one direct edit by rewriting the text of the entries that it concerns, so that an edit and a saved
/// file take the same way through the workspace. An object inside a prefab instance is edited through an override.
class SceneEditor {
public:
    /// `part` holds every entry that the edit's references could lead to.
    SceneEditor(scene::SourceFile& file, const scene::Scene& part, const scene::AuthoringTypes& types)
        : file_(file), part_(part), types_(types), lookup_(part.hierarchy(), scene::Lookup::Paths::from_top) {}

    /// Calls `edit`, which calls one of the functions below, and gives the file the result, or nothing on failure.
    Result<void> apply(const std::function<void()>& edit, scene::SourceFile::Changes& changes);

    void set_key(std::string_view object, std::string_view key, std::string_view json);
    void set_field(std::string_view object, std::string_view type, std::string_view field, std::string_view json,
                   std::size_t index);
    void add_component(std::string_view object, std::string_view json);
    void remove_component(std::string_view object, std::string_view type, std::size_t index);
    void add_object(std::string_view parent, std::string_view json);
    void remove_object(std::string_view object);
    void reparent(std::string_view object, std::string_view parent);

private:
    /// An object, or its override, in an entry's text.
    struct Site {
        const scene::Entry* entry;
        JsonText& text;
        std::uint32_t offset;
    };

    std::uint32_t find(std::string_view reference) const;
    const scene::AuthoringType& find_type(std::string_view name) const;
    std::size_t count_components(std::uint32_t object, const scene::AuthoringType& type) const;
    std::vector<std::uint32_t> written_components(const Site& site, const scene::AuthoringType& type) const;
    Site open(std::uint32_t object);
    void cut(const Site& site);

    scene::SourceFile& file_;
    const scene::Scene& part_;
    const scene::AuthoringTypes& types_;
    scene::Lookup lookup_;
    std::map<const scene::Entry*, JsonText> edited_;
    std::vector<const scene::Entry*> removed_;
    std::string appended_;
};

}  // namespace bake::edit

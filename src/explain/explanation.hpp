#pragma once

#include <string>

#include "pipeline/actors.hpp"

namespace bake::explain {

/// Writes what `bake explain` prints about one object, part by part.
class Explanation {
public:
    Explanation(const pipeline::Setup& project, const pipeline::PassRun& run, std::uint32_t object);

    /// Which file, prefab or override each value came from. In explain_authoring.cpp.
    void add_authoring();
    /// Bakers, usage, systems and filtering, as far as the pass got. In explain_baking.cpp.
    void add_baking();

    const std::string& text() const { return text_; }

private:
    void line(unsigned depth, const std::string& text);
    std::string entity_name(std::uint64_t id) const;
    std::string show(const Type& type, const void* value) const;
    void add_keys(const std::vector<const scene::ObjectData*>& layers);
    void add_component(const std::vector<const scene::ObjectData*>& layers, const scene::Component& component,
                       std::size_t ordinal);

    bool is_own(std::uint64_t id) const;
    std::string effect_text(const pipeline::Effect& effect);
    void add_bakers();
    void add_usage();
    void add_systems();
    void add_filtering(const world::Row& row);
    std::string why_left_out(const world::Row& row) const;

    const pipeline::Setup& project_;
    const pipeline::PassRun& run_;
    const scene::Scene& scene_;
    std::uint32_t object_;
    FlatMap<world::Row*> rows_;
    std::vector<pipeline::ActorRecord> records_;
    /// Each component as the effects so far left it, by entity and type.
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::string> state_;
    Arena memory_;
    std::string text_;
};

}  // namespace bake::explain

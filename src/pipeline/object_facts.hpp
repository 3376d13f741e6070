#pragma once

#include <optional>

#include "pipeline/pass.hpp"

namespace bake::pipeline {

/// Answers a baker's questions about authoring objects. A fingerprint is made from the answer itself, so a baker runs
/// again exactly when it would be told something else.
class ObjectFacts {
public:
    explicit ObjectFacts(const Pass& pass) : pass_(pass), scene_(pass.inputs.scene) {}

    std::string_view text(std::uint32_t object, ReadKind kind) const;
    std::uint32_t number(std::uint32_t object, ReadKind kind) const;
    Pose pose(std::uint32_t object, ReadKind kind) const;
    std::optional<Pose> relative_pose(std::uint32_t object, std::uint32_t space) const;

    /// `object` is the read's subject, or no_object if that is gone.
    std::uint64_t fingerprint(const Read& read, std::uint32_t object);
    std::uint64_t fingerprint(const scene::Component& component);

private:
    std::uint64_t components_fingerprint(std::uint32_t object, std::string_view type_name);

    const Pass& pass_;
    const scene::Scene& scene_;
    std::string encoded_;
};

}  // namespace bake::pipeline

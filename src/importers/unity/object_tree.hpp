#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

#include "importers/conventions.hpp"
#include "importers/scene_writer.hpp"
#include "importers/unity/context.hpp"
#include "importers/unity/graph.hpp"
#include "importers/unity/references.hpp"
#include "importers/unity/standard_components.hpp"

namespace bake::importers::unity {

/// The objects of a linked graph, as a scene file describes them.
class GraphTree final : public ObjectTree {
public:
    GraphTree(const Graph& graph, Context& context) : graph_(graph), context_(context), references_(graph, context) {}

    std::vector<std::size_t> roots() const override;
    Object describe(std::size_t object) override;

private:
    struct Rect {
        std::array<double, 2> corner{};
        std::array<double, 2> size{};
    };

    Value transform_keys(std::size_t object);
    void lay_out(std::size_t object, const Value& transform, Pose& pose);
    Value components(std::size_t object);
    std::optional<Value> component(const SavedComponent& saved);
    bool check_script(const Value& body, bool is_registered);

    const Graph& graph_;
    Context& context_;
    References references_;
    std::unordered_map<std::size_t, Rect> rects_;  ///< By object, each in its own space.
};

}  // namespace bake::importers::unity

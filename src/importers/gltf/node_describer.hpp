#pragma once

#include "importers/gltf/attachments.hpp"
#include "importers/gltf/extras.hpp"
#include "importers/gltf/level.hpp"

namespace bake::importers::gltf {

/// Gives nodes the keys of their objects. For one thread.
class NodeDescriber final : private PropertyAdapter::Targets {
public:
    NodeDescriber(Level& level, Reporter& reporter);

    struct Description {
        Value keys = Value::map();  ///< All but `id`, `name` and `children`.
        /// Any plain node with the same mesh and extras has the same keys, but for `transform`.
        bool is_typical = false;
    };
    Description describe(const Part& node, std::size_t index);

    /// It grows whenever a node gives cause for a message.
    std::size_t remarks() const { return reporter_.message_count() + extras_.unused_count(); }
    void report_unused() const { extras_.report_unused(reporter_); }

private:
    Value transform(bool in_full) const;
    void find_object(Value& reference) override;
    void find_asset(Value& pointer) override;
    void find_asset_file(Value& path) override;

    Level& level_;
    Reporter& reporter_;
    Attachments attachments_;
    PropertyAdapter adapter_;
    Extras extras_;

    // The node in hand.
    const Part* node_ = nullptr;
    std::size_t index_ = 0;
    bool has_references_ = false;
};

}  // namespace bake::importers::gltf

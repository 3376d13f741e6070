#pragma once

#include "pipeline/object_facts.hpp"
#include "pipeline/run_context.hpp"

namespace bake::pipeline {

/// Runs bakers on one thread, or repeats their records.
class BakerRunner final : public detail::BakerHost {
public:
    /// Additional entities are appended to `created`.
    BakerRunner(Pass& pass, Worker& worker, std::vector<world::Row*>& created);
    BakerRunner(const BakerRunner&) = delete;
    BakerRunner& operator=(const BakerRunner&) = delete;
    ~BakerRunner();

    /// By component, then by baker name, which is the order of buffer elements.
    void bake_object(std::uint32_t object);

    // In baker_reads.cpp.
    std::string_view text(std::uint32_t object, detail::ObjectFact fact) override;
    std::uint32_t number(std::uint32_t object, detail::ObjectFact fact) override;
    Pose pose(std::uint32_t object, detail::PoseFact fact) override;
    std::optional<Pose> relative_pose(std::uint32_t object, std::uint32_t space) override;
    std::uint32_t parent(std::uint32_t object) override;
    std::uint32_t child(std::uint32_t object, std::uint32_t previous) override;
    const void* component(std::uint32_t object, const Type& type, std::uint32_t& cursor) override;
    std::uint32_t find(Entity entity) override;
    Entity entity(std::uint32_t object) override;

    void request_usage(Entity entity, TransformUsage usage) override;
    detail::AddTarget own_entity(std::optional<TransformUsage> usage) override;
    detail::AddTarget create_entity(std::string_view key, TransformUsage usage, const Pose& pose) override;

private:
    struct Addition {
        const world::Row* row;
        world::TypeId type;
        const plugins::BakerInfo* baker;
    };

    static void add_to_target(const detail::AddTarget& target, const Type& type, const void* value);
    void run(const plugins::BakerInfo& baker, const scene::Component& component, std::uint32_t ordinal);
    void replay(std::string_view effects);
    void add(world::Row& row, const world::ComponentType& type, const void* value);
    void record_add(world::Row& row, const world::ComponentType& type, const void* value);
    void request(world::Row& row, TransformUsage usage);
    world::Row& create(std::string_view key, const Pose& pose);
    world::Row* find_row(std::uint64_t id) const;
    std::uint32_t find_object(std::uint64_t id) const;
    const scene::AuthoringType* authoring_type(const Type& type);
    /// Refuses a null object, and records the read.
    void touch(std::uint32_t object, ReadKind kind, std::string_view argument = {});

    Pass& pass_;
    const scene::Scene& scene_;
    Worker& worker_;
    RunContext context_;
    ObjectFacts facts_;
    std::vector<world::Row*>& created_;
    FlatMap<std::uint32_t> created_by_id_;
    BakerRunner* outer_;
    FlatMap<const scene::AuthoringType*> authoring_by_address_;

    std::uint32_t object_ = 0;
    const plugins::BakerInfo* baker_ = nullptr;
    std::uint64_t run_;
    std::size_t first_created_ = 0;    ///< Of this run.
    std::vector<Addition> additions_;  ///< To this object's entities.
};

}  // namespace bake::pipeline

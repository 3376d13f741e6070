#pragma once

#include "pipeline/run_context.hpp"
#include "pipeline/unit.hpp"

namespace bake::pipeline {

/// Runs systems on one thread, or repeats their records.
class SystemRunner final : public detail::SystemHost {
public:
    SystemRunner(Pass& pass, Worker& worker)
        : pass_(pass), storage_(pass.storage), worker_(worker), context_(pass, worker), unit_(pass) {}

    void run_on_block(std::size_t step, const world::Block& block);
    void run_on_world(std::size_t step);

    // In system_calls.cpp.
    std::uint32_t number(detail::EntityRow* row, detail::EntityFact fact) override;
    std::string_view name(detail::EntityRow* row) override;
    Pose pose(detail::EntityRow* row, detail::PoseFact fact) override;
    detail::EntityRow* parent(detail::EntityRow* row) override;
    detail::EntityRow* next(detail::EntityRow* top, detail::EntityRow* previous) override;
    detail::EntityRow* find(Entity entity) override;
    bool is_destroyed(Entity entity) override;
    std::span<void* const> select(std::span<const detail::Term> terms) override;
    void* component(detail::EntityRow* row, const Type& type, bool writes) override;
    void put(detail::EntityRow* row, const Type& type, const void* value) override;
    void remove(detail::EntityRow* row, const Type& type) override;
    void set_section(detail::EntityRow* row, std::uint32_t section) override;
    detail::EntityRow* create(detail::EntityRow* owner, std::string_view key) override;
    void destroy(detail::EntityRow* row) override;
    void publish(const Type& type, const void* value) override;
    void report(detail::EntityRow* row, Severity severity, std::string_view message) override;

private:
    void run_on_tree(const world::Tree& tree);
    void run(world::Row* subject);
    void replay(std::string_view effects);
    void record_writes();
    void apply_structure();
    world::Row& create_row(world::Row* owner, std::string_view key);
    void put_value(world::Row& row, const world::ComponentType& type, const void* value);
    const world::ComponentType& usable_type(const Type& type);

    /// Records an aspect of the unit as it was before the run. Every write touches its aspect first.
    void touch(ReadKind kind, const world::ComponentType* type = nullptr) {
        if (context_.is_recording()) record_read(kind, type);
    }
    void record_read(ReadKind kind, const world::ComponentType* type);
    void will_write(world::Row& row, const world::ComponentType& type) {
        if (!context_.is_recording()) return;
        record_read(ReadKind::values, &type);
        written_.emplace_back(&row, &type);
    }

    Pass& pass_;
    world::Storage& storage_;
    Worker& worker_;
    RunContext context_;
    Unit unit_;
    std::size_t step_ = 0;
    const plugins::SystemInfo* system_ = nullptr;

    // Of the current run.
    std::vector<void*> arguments_;
    std::vector<std::vector<void*>> selections_;
    std::vector<std::pair<ReadKind, const world::ComponentType*>> touched_;
    std::vector<std::pair<world::Row*, const world::ComponentType*>> written_;
    std::vector<world::Row*> created_;
    std::vector<world::Row*> doomed_;
};

/// Whether the entity satisfies the terms. If so, `values` gets one address for each.
bool matches(const world::Row& row, std::span<const plugins::SystemTerm> terms, void** values);

constexpr bool is_write(detail::Access access) {
    return access == detail::Access::write || access == detail::Access::write_if_present;
}

}  // namespace bake::pipeline

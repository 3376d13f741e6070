#include "pipeline/system_runner.hpp"

#include <algorithm>

#include "core/stopwatch.hpp"

namespace bake::pipeline {
namespace {

bool is_required(detail::Access access) {
    return access == detail::Access::read || access == detail::Access::write || access == detail::Access::with;
}

}  // namespace

bool matches(const world::Row& row, std::span<const plugins::SystemTerm> terms, void** values) {
    for (const plugins::SystemTerm& term : terms) {
        void* value = *values++ = row.find(term.type->id);
        if (value == nullptr ? is_required(term.access) : term.access == detail::Access::without) return false;
    }
    return true;
}

void SystemRunner::run_on_block(std::size_t step, const world::Block& block) {
    const Stopwatch watch;
    step_ = step;
    system_ = pass_.inputs.schedule.steps[step].system;
    arguments_.resize(system_->terms.size());
    std::uint64_t required = 0;
    for (const plugins::SystemTerm& term : system_->terms) {
        if (is_required(term.access)) required |= world::type_bit(term.type->id);
    }
    for (std::uint32_t index = block.first_tree; index < block.end_tree; ++index) {
        if ((storage_.trees[index].mask & required) == required) run_on_tree(storage_.trees[index]);
    }
    worker_.systems[step].seconds += watch.seconds();
}

void SystemRunner::run_on_tree(const world::Tree& tree) {
    const std::size_t size = tree.size();  // Without those that this system creates.
    if (system_->entry.scope == detail::Scope::entity) {
        for (std::size_t at = 0; at < size; ++at) {
            world::Row& row = storage_.row(tree, at);
            if (row.is_destroyed || !matches(row, system_->terms, arguments_.data())) continue;
            unit_.aim(nullptr, &row);
            run(&row);
        }
        return;
    }
    const auto is_present = [&](const plugins::SystemTerm& term) {
        std::size_t at = 0;
        while (at < size && storage_.row(tree, at).find(term.type->id) == nullptr) ++at;
        return at < size;
    };
    if (!std::all_of(system_->terms.begin(), system_->terms.end(), is_present)) return;
    unit_.aim(&tree, nullptr);
    run(&storage_.row(tree, 0));
}

void SystemRunner::run_on_world(std::size_t step) {
    const Stopwatch watch;
    step_ = step;
    system_ = pass_.inputs.schedule.steps[step].system;
    unit_.aim(nullptr, nullptr);
    run(nullptr);
    worker_.systems[step].seconds += watch.seconds();
}

void SystemRunner::run(world::Row* subject) {
    context_.begin(*system_, subject, 0);
    const detail::Scope scope = system_->entry.scope;
    if (context_.is_recording()) {
        const auto effects =
            context_.reusable_effects([&](const Read& read) { return unit_.fingerprint(read.kind, read.subject); });
        if (effects) {
            replay(*effects);
            return apply_structure();
        }
        touched_.clear();
        if (scope == detail::Scope::tree) touch(ReadKind::structure);
        for (std::size_t index = 0; scope == detail::Scope::entity && index < arguments_.size(); ++index) {
            const plugins::SystemTerm& term = system_->terms[index];
            if (term.access != detail::Access::with) touch(ReadKind::values, term.type);
            if (is_write(term.access) && arguments_[index] != nullptr) will_write(*subject, *term.type);
        }
    }
    ++worker_.systems[step_].runs;
    context_.guard([&] {
        system_->entry.call(system_->entry.function, {context_, *this, subject, arguments_.data()});
    });
    selections_.clear();
    if (context_.is_recording()) {
        record_writes();
        context_.finish();
    }
    apply_structure();
}

void SystemRunner::record_read(ReadKind kind, const world::ComponentType* type) {
    if (std::find(touched_.begin(), touched_.end(), std::pair(kind, type)) != touched_.end()) return;
    touched_.emplace_back(kind, type);
    const std::uint64_t layout = type != nullptr ? type->layout : 0;
    const std::string_view name = type != nullptr ? std::string_view(type->type->name) : std::string_view();
    context_.note(Read{kind, layout, unit_.fingerprint(kind, layout), name});
}

void SystemRunner::record_writes() {
    const auto key = [](const auto& item) { return std::pair(item.first->id(), item.second->id); };
    std::sort(written_.begin(), written_.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
    written_.erase(std::unique(written_.begin(), written_.end()), written_.end());
    for (const auto& [row, type] : written_) {
        const void* value = row->find(type->id);
        std::string& bytes = context_.scratch();
        if (value != nullptr) world::encode_component(*type->type, value, bytes);
        context_.note(Effect{value != nullptr ? EffectKind::set : EffectKind::remove, row->id(), type->layout, bytes});
    }
    written_.clear();
}

void SystemRunner::replay(std::string_view effects) {
    FlatMap<world::Row*> created;
    const auto row_of = [&](std::uint64_t id) -> world::Row* {
        if (id == 0) return nullptr;
        world::Row* const* own = created.find(id);
        return own != nullptr ? *own : unit_.find(id);
    };
    const auto type_of = [&](const Effect& effect) -> const world::ComponentType& {
        return *pass_.inputs.registry.components.with_layout(effect.detail);
    };
    while (!effects.empty()) {
        auto effect = take_item<Effect>(effects);
        world::Row* row = row_of(effect.kind == EffectKind::create ? effect.detail : effect.entity);
        switch (effect.kind) {
            case EffectKind::create: created[effect.entity] = &create_row(row, effect.bytes); break;
            case EffectKind::set:
                worker_.editor.restore(*row, type_of(effect), effect.bytes);
                storage_.note_types(*row);
                break;
            case EffectKind::remove: worker_.editor.remove(*row, type_of(effect).id); break;
            case EffectKind::destroy: doomed_.push_back(row); break;
            case EffectKind::section: row->set_section(static_cast<std::uint32_t>(effect.detail)); break;
            case EffectKind::publish:
                pass_.published[type_of(effect).id] = worker_.editor.decode(*type_of(effect).type, effect.bytes);
                break;
            default: context_.emit(Severity::warning, row, effect.bytes);
        }
    }
}

world::Row& SystemRunner::create_row(world::Row* owner, std::string_view key) {
    return *created_.emplace_back(&worker_.editor.create(context_.claim_id(owner, key), owner, key, {}));
}

void SystemRunner::apply_structure() {
    for (world::Row* row : created_) storage_.attach(*row);
    for (world::Row* row : doomed_) worker_.editor.destroy(*row);
    created_.clear();
    doomed_.clear();
}

}  // namespace bake::pipeline

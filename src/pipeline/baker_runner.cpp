#include "pipeline/baker_runner.hpp"

#include <algorithm>
#include <atomic>

#include "reflect/value_codec.hpp"

namespace bake::pipeline {
namespace {

// An EntityBuilder finds its runner through these, and not by an address that it could keep for too long.
thread_local BakerRunner* active_runner = nullptr;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

std::uint64_t new_run_numbers() {
    static std::atomic<std::uint64_t> next = 0;
    return ++next << 32U;
}

}  // namespace

BakerRunner::BakerRunner(Pass& pass, Worker& worker, std::vector<world::Row*>& created)
    : pass_(pass),
      scene_(pass.inputs.scene),
      worker_(worker),
      context_(pass, worker),
      facts_(pass),
      created_(created),
      outer_(std::exchange(active_runner, this)),
      run_(new_run_numbers()) {}

BakerRunner::~BakerRunner() {
    active_runner = outer_;
}

void BakerRunner::bake_object(std::uint32_t object) {
    scene_.hierarchy().prefetch_data(object, 4);
    object_ = object;
    additions_.clear();
    const std::span<const scene::Component> components = scene_[object].data->components();
    FlatMap<std::uint32_t> counts;
    for (const scene::Component& component : components) {
        const std::uint32_t ordinal = context_.is_recording() ? counts[component.type + 1U]++ : 0;
        if (!component.enabled) continue;
        for (const plugins::BakerInfo& baker : pass_.inputs.registry.bakers[component.type])
            run(baker, component, ordinal);
    }
}

void BakerRunner::run(const plugins::BakerInfo& baker, const scene::Component& component, std::uint32_t ordinal) {
    world::Row& row = pass_.storage.rows[object_];
    baker_ = &baker;
    first_created_ = created_.size();
    context_.begin(baker, &row, ordinal, component.place());
    if (context_.is_recording()) {
        const std::uint64_t own = facts_.fingerprint(component);
        const auto effects = context_.reusable_effects([&](const Read& read) {
            return read.kind == ReadKind::own_component ? own : facts_.fingerprint(read, find_object(read.subject));
        });
        if (effects) return context_.guard([&] { replay(*effects); });
        context_.note(Read{ReadKind::own_component, 0, own, {}});
    }
    ++worker_.baker_runs;
    context_.guard([&] {
        if (baker.declared != nullptr) {
            request_usage(row, baker.declared_usage);
            return record_add(row, *baker.declared, component.value);
        }
        Baker view(context_, *this, object_);
        baker.entry.call(baker.entry.function, component.value, view);
    });
    ++run_;
    if (context_.is_recording()) context_.finish();
}

void BakerRunner::replay(std::string_view effects) {
    while (!effects.empty()) {
        auto effect = take_item<Effect>(effects);
        if (effect.kind == EffectKind::create) {
            create(effect.bytes.substr(sizeof(Pose)), load<Pose>(effect.bytes.data()));
            continue;
        }
        world::Row& row = *find_row(effect.entity);
        if (effect.kind == EffectKind::usage) {
            request(row, static_cast<TransformUsage>(effect.detail));
        } else if (effect.kind == EffectKind::warning) {
            context_.emit(Severity::warning, &row, effect.bytes);
        } else {
            const world::ComponentType& type = *pass_.inputs.registry.components.with_layout(effect.detail);
            add(row, type, effect.kind == EffectKind::add ? worker_.editor.decode(*type.type, effect.bytes) : nullptr);
        }
    }
}

void BakerRunner::add_to_target(const detail::AddTarget& target, const Type& type, const void* value) {
    BakerRunner* runner = active_runner;
    if (runner == nullptr || runner->run_ != target.run) {
        throw Misuse("it adds through an EntityBuilder from another run; a baker may add only to its own entities");
    }
    world::Row& row = target.index == detail::no_index ? runner->pass_.storage.rows[runner->object_]
                                                       : *runner->created_[target.index];
    runner->record_add(row, runner->context_.component_type(type), value);
}

void BakerRunner::record_add(world::Row& row, const world::ComponentType& type, const void* value) {
    if (context_.is_recording()) {
        std::string& bytes = context_.scratch();
        if (value != nullptr) encode_value(*type.type, value, bytes);
        context_.note(Read{ReadKind::type_exists, type.layout, 1, {}});
        context_.note(
            Effect{value != nullptr ? EffectKind::add : EffectKind::add_buffer, row.id(), type.layout, bytes});
    }
    add(row, type, value);
}

void BakerRunner::add(world::Row& row, const world::ComponentType& type, const void* value) {
    const Type& layout = *type.type;
    if (row.find(type.id) != nullptr) {
        if (value == nullptr || layout.size == 0) return;
        if (!layout.is_buffer) {
            const auto first = std::find_if(additions_.begin(), additions_.end(), [&](const Addition& item) {
                return item.row == &row && item.type == type.id;
            });
            return context_.emit(
                Severity::error, &row,
                "it adds " + quote(layout.name) + ", which the " + first->baker->label + " has added already");
        }
    }
    additions_.push_back({&row, type.id, baker_});
    worker_.editor.put(row, type, value);
}

void BakerRunner::request(world::Row& row, TransformUsage usage) {
    const std::uint8_t flags = world::Row::request(usage);
    if (&row == &pass_.storage.rows[object_] || row.extra != nullptr) {
        row.requests |= flags;
    } else {
        worker_.foreign_requests.emplace_back(&row, flags);
    }
}

void BakerRunner::request_usage(Entity entity, TransformUsage usage) {
    if (!entity) return;
    world::Row* row = find_row(entity.bits);
    if (row == nullptr) throw Misuse("it asks for the transform usage of an entity that does not exist");
    request(*row, usage);
    if (!context_.is_recording()) return;
    if (row->extra == nullptr && row != &pass_.storage.rows[object_])
        touch(pass_.storage.object_of(*row), ReadKind::exists);
    context_.note(Effect{EffectKind::usage, entity.bits, static_cast<std::uint64_t>(usage), {}});
}

detail::AddTarget BakerRunner::own_entity(std::optional<TransformUsage> usage) {
    const Entity own = pass_.storage.rows[object_];  // NOLINT(cppcoreguidelines-slicing)
    if (usage) request_usage(own, *usage);
    return {&add_to_target, run_, detail::no_index, own};
}

world::Row& BakerRunner::create(std::string_view key, const Pose& pose) {
    world::Row& owner = pass_.storage.rows[object_];
    const std::uint64_t id = context_.claim_id(&owner, key);
    created_by_id_[id] = static_cast<std::uint32_t>(created_.size());
    return *created_.emplace_back(&worker_.editor.create(id, &owner, key, pose));
}

detail::AddTarget BakerRunner::create_entity(std::string_view key, TransformUsage usage, const Pose& pose) {
    const Entity created{create(key, pose).id()};
    if (context_.is_recording()) {
        std::string& bytes = context_.scratch().append(reinterpret_cast<const char*>(&pose), sizeof pose).append(key);
        context_.note(Effect{EffectKind::create, created.bits, scene_[object_].id, bytes});
    }
    request_usage(created, usage);
    return {&add_to_target, run_, static_cast<std::uint32_t>(created_.size() - 1), created};
}

std::uint32_t BakerRunner::find_object(std::uint64_t id) const {
    return id == scene_[object_].id ? object_ : scene_.find(id);
}

world::Row* BakerRunner::find_row(std::uint64_t id) const {
    if (id == pass_.storage.rows[object_].id()) return &pass_.storage.rows[object_];
    if (const std::uint32_t* index = created_by_id_.find(id); index != nullptr && *index >= first_created_) {
        return created_[*index];
    }
    const std::uint32_t object = scene_.find(id);
    return object != scene::no_object ? &pass_.storage.rows[object] : nullptr;
}

}  // namespace bake::pipeline

#pragma once

// The adapter for EnTT. It is all in this header, so only a game that includes it needs EnTT.

#include <entt/entity/registry.hpp>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "bake/runtime/game_world.hpp"

namespace bake {

/// The EnTT entity in an entity field; entt::null for the null entity.
template <class Id = entt::entity>
Id to_entt(Entity entity) {
    return entity ? static_cast<Id>(entity.bits - 1) : Id{entt::null};
}

template <class Id>
Entity from_entt(Id entity) {
    return {entity == entt::null ? 0 : std::uint64_t{entt::to_integral(entity)} + 1};
}

namespace detail {

/// Keeps `Kept`, made by `convert`, for each `T`. `refresh(before, after, kept)` follows a change of the baked value.
template <class Registry, class T, class Kept, class Convert, class Refresh>
class EnttStore final : public ComponentStore<T> {
    using Id = typename Registry::entity_type;
    using Value = typename ComponentStore<T>::Value;

public:
    EnttStore(Registry& registry, Convert convert, Refresh refresh)
        : registry_(registry), convert_(std::move(convert)), refresh_(std::move(refresh)) {}

    void reserve(std::size_t more) override {
        // An exact size for each of many small sections would copy the storage every time.
        auto& storage = registry_.template storage<Kept>();
        if (more > storage.size()) storage.reserve(storage.size() + more);
    }

    void insert(std::span<const Entity> entities, std::span<const Value> values) override {
        auto& storage = registry_.template storage<Kept>();
        for (std::size_t i = 0; i < entities.size(); ++i) {
            if constexpr (std::is_empty_v<Kept>) {
                storage.emplace(to_entt<Id>(entities[i]));
            } else {
                storage.emplace(to_entt<Id>(entities[i]), convert_(values[i]));
            }
        }
    }

    void update(Entity entity, const Value& before, const Value& after) override {
        if constexpr (!std::is_empty_v<Kept>) {
            auto& storage = registry_.template storage<Kept>();
            if (!storage.contains(to_entt<Id>(entity))) return;  // The game took it off.
            storage.patch(to_entt<Id>(entity), [&](Kept& kept) { refresh_(before, after, kept); });
        }
    }

    void remove(Entity entity) override { registry_.template remove<Kept>(to_entt<Id>(entity)); }

private:
    Registry& registry_;
    Convert convert_;
    Refresh refresh_;
};

}  // namespace detail

/// Lets instances load into a registry, which must outlive it.
template <class Registry = entt::registry>
class EnttWorld final : public GameWorld {
    using Id = typename Registry::entity_type;

public:
    explicit EnttWorld(Registry& registry) : registry_(registry) {}

    /// Keeps these components as they are, and a buffer as a std::vector of its elements.
    template <detail::Reflected... T>
    void add() {
        (add_one<T>(), ...);
    }

    /// Keeps what `convert(value)` returns instead of each `T`. When the baked value changes, it is converted anew.
    template <detail::Reflected T, class Convert>
    void convert(Convert convert) {
        this->convert<T>(convert, [convert](const auto&, const auto& after, auto& kept) { kept = convert(after); });
    }

    /// When the baked value changes, calls `refresh(before, after, kept)`, which can spare the game's state.
    template <detail::Reflected T, class Convert, class Refresh>
    void convert(Convert convert, Refresh refresh) {
        using Kept = std::remove_cvref_t<std::invoke_result_t<Convert&, const typename ComponentStore<T>::Value&>>;
        using Store = detail::EnttStore<Registry, T, Kept, Convert, Refresh>;
        add_store(std::make_unique<Store>(registry_, std::move(convert), std::move(refresh)));
    }

    Result<void> create(std::span<Entity> entities) override {
        constexpr std::size_t capacity = entt::entt_traits<Id>::entity_mask;
        auto& storage = registry_.template storage<Id>();
        if (storage.free_list() + entities.size() > capacity) {
            return Error{"the registry would pass its limit of " + std::to_string(capacity) +
                         " entities; give it a 64-bit entity type"};
        }
        if (entities.size() > storage.size()) storage.reserve(storage.size() + entities.size());
        for (Entity& entity : entities) entity = from_entt(registry_.create());
        return {};
    }

    void destroy(Entity entity) override { registry_.destroy(to_entt<Id>(entity)); }
    bool is_alive(Entity entity) const override { return registry_.valid(to_entt<Id>(entity)); }

private:
    template <class T>
    void add_one() {
        if constexpr (T::schema.is_buffer) {
            convert<T>([](std::span<const T> elements) { return std::vector<T>(elements.begin(), elements.end()); });
        } else {
            convert<T>([](const T& value) -> const T& { return value; }, &merge_changes<T>);
        }
    }

    Registry& registry_;
};

}  // namespace bake

#pragma once

#include <array>
#include <tuple>

#include "bake/plugin/context.hpp"
#include "bake/plugin/entity_ref.hpp"

namespace bake {

/// As a parameter or in a Query: only entities that have T. Beside a Tree: only trees with such an entity.
template <class T>
struct With {};

/// As a parameter or in a Query: only entities that lack T.
template <class T>
struct Without {};

namespace detail {

template <class T>
constexpr Term term_for(Access access) {
    using Plain = std::remove_const_t<T>;
    static_assert(Plain::schema.role != Role::authoring, "systems see components, not authoring types");
    return {&described<Plain>, access};
}

template <class T>
struct QueryTerm {
    using Component = std::remove_const_t<T>;
    static constexpr Access access = std::is_const_v<T> ? Access::read : Access::write;
    static auto get(void* address) {
        return std::tuple<decltype(view_component<T>(address))>(view_component<T>(address));
    }
};

template <class T>
struct QueryTerm<With<T>> {
    using Component = T;
    static constexpr Access access = Access::with;
    static std::tuple<> get(void* /*address*/) { return {}; }
};

template <class T>
struct QueryTerm<Without<T>> : QueryTerm<With<T>> {
    static constexpr Access access = Access::without;
};

}  // namespace detail

/// The entities that match when the query is made, in scene order, disabled and prefab ones too:
///
///     for (auto [entity, a, b] : query) ...    // Query<const A, B, Without<Disabled>>; a buffer gives a span
template <class... Terms>
class Query {
    static_assert(((detail::QueryTerm<Terms>::Component::schema.role != Role::temporary) && ...),
                  "only entity-scope systems may read a temporary type");
    static constexpr std::size_t stride = 1 + sizeof...(Terms);

public:
    class Iterator {
    public:
        Iterator(detail::SystemHost& host, void* const* at) : host_(&host), at_(at) {}

        bool operator==(const Iterator&) const = default;
        void operator++() { at_ += stride; }
        auto operator*() const { return get(std::index_sequence_for<Terms...>{}); }

    private:
        template <std::size_t... Index>
        auto get(std::index_sequence<Index...> /*indices*/) const {
            return std::tuple_cat(std::tuple(TreeEntity(*host_, static_cast<detail::EntityRow*>(at_[0]))),
                                  detail::QueryTerm<Terms>::get(at_[1 + Index])...);
        }

        detail::SystemHost* host_;
        void* const* at_;
    };

    static constexpr std::array<detail::Term, sizeof...(Terms)> terms{
        detail::term_for<typename detail::QueryTerm<Terms>::Component>(detail::QueryTerm<Terms>::access)...};

    explicit Query(detail::SystemHost& host) : host_(&host), matches_(host.select(terms)) {}

    Iterator begin() const { return {*host_, matches_.data()}; }
    Iterator end() const { return {*host_, matches_.data() + matches_.size()}; }
    std::size_t size() const { return matches_.size() / stride; }

private:
    detail::SystemHost* host_;
    std::span<void* const> matches_;
};

/// The scope of a system that takes it: one root object with its descendants and their additional entities.
class Tree : public Context {
public:
    Tree(detail::ContextHost& context, detail::SystemHost& host) : Context(context), host_(host) {}

    /// A range of TreeEntity, parents before children.
    auto entities() const { return detail::Sequence(TreeEntity::Walk{&host_, nullptr}); }
    std::size_t index_limit() const { return host_.number(nullptr, detail::EntityFact::tree_size); }

    template <class... Terms>
    Query<Terms...> query() const {
        return Query<Terms...>(host_);
    }
    /// Null if it is outside the tree, or destroyed.
    TreeEntity find(Entity entity) const { return {host_, host_.find(entity)}; }
    /// Whether it was part of this tree until an earlier system destroyed it.
    bool is_destroyed(Entity entity) const { return host_.is_destroyed(entity); }

private:
    detail::SystemHost& host_;
};

/// The scope of a system that takes it or a Query: all entities.
class World : public Context {
public:
    World(detail::ContextHost& context, detail::SystemHost& host) : Context(context), host_(host) {}

    template <class... Terms>
    Query<Terms...> query() const {
        return Query<Terms...>(host_);
    }
    TreeEntity find(Entity entity) const { return {host_, host_.find(entity)}; }

    /// An entity that belongs to no object. `key` is unique for this system, and is its path.
    EntityRef create(std::string_view key) const { return {host_, host_.create(nullptr, key)}; }

    /// For bakers and later systems to read. Only in PreBakingSystemGroup.
    template <class T>
    void publish(const T& value) const {
        static_assert(!detail::is_buffer<T>, "publish a type with a list field, not a buffer");
        host_.publish(detail::component_type<T>(), &value);
    }

private:
    detail::SystemHost& host_;
};

}  // namespace bake

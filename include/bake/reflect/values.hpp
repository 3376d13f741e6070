#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "bake/core/detail/misuse.hpp"

namespace bake {

/// A reference to an entity; 0 is null. While baking, `bits` is the target's stable id.
struct Entity {
    std::uint64_t bits = 0;

    explicit operator bool() const { return bits != 0; }
    bool operator==(const Entity&) const = default;
};

/// The root entity of an entity prefab. A scene writes it as the path of the prefab file.
struct EntityPrefab : Entity {};

/// A weak reference, which may cross sections. It holds its target's stable id, in a game too, where
/// Instance::find() looks it up. 0 is null.
struct Link {
    std::uint64_t id = 0;

    explicit operator bool() const { return id != 0; }
    bool operator==(const Link&) const = default;
};

namespace detail {

/// What String and List hold: 0 when empty, else the address of the elements, which follow their 32-bit count.
/// Inside a file it is an offset with the lowest bit set, which only that file's reader can follow.
struct Handle {
    /// Elements are aligned to 4, which frees this bit: 16 bytes before them stands an Asset's resource.
    static constexpr std::uint64_t has_resource = 2;

    std::uint64_t bits = 0;

    static Handle to(const void* elements) { return {reinterpret_cast<std::uintptr_t>(elements)}; }

    const std::byte* address() const {
        if ((bits & 1U) != 0) abort_on_misuse("a string or list from a file was used without resolve()");
        return reinterpret_cast<const std::byte*>(static_cast<std::uintptr_t>(bits & ~has_resource));
    }

    std::uint32_t count() const {
        std::uint32_t result = 0;
        if (bits != 0) std::memcpy(&result, address() - sizeof result, sizeof result);
        return result;
    }
};

}  // namespace detail

/// Immutable UTF-8 text. It does not own its characters: the bake, file or instance that made it does.
struct String {
    detail::Handle handle{};

    std::string_view view() const { return {c_str(), handle.count()}; }
    const char* c_str() const { return empty() ? "" : reinterpret_cast<const char*>(handle.address()); }
    bool empty() const { return handle.bits == 0; }
    operator std::string_view() const { return view(); }
    bool operator==(std::string_view other) const { return view() == other; }
};

/// The name of something that the game loads. Baking stores it as written.
struct Asset : String {
    /// In a game's world, what the instance's asset callback returned for this name. Elsewhere 0.
    std::uint64_t resource() const {
        std::uint64_t result = 0;
        if ((handle.bits & detail::Handle::has_resource) != 0)
            std::memcpy(&result, handle.address() - 16, sizeof result);
        return result;
    }
};

/// The path of a file that a baker may read. Only authoring types have such fields.
struct File : String {};

/// Another scene. While baking, it is the path of that scene's file, as in a File. In the output, it is that file's
/// path below the root, with the extension .entities.
struct SceneName : String {};

/// An immutable list. A file stores equal lists once, so this is also the type for large shared data (blobs).
template <class T>
struct List {
    detail::Handle handle{};

    const T* data() const { return reinterpret_cast<const T*>(handle.address()); }
    std::size_t size() const { return handle.count(); }
    bool empty() const { return size() == 0; }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    const T& operator[](std::size_t index) const { return data()[index]; }
    std::span<const T> span() const { return {data(), size()}; }
};

}  // namespace bake

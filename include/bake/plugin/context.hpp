#pragma once

#include <initializer_list>
#include <iterator>
#include <optional>
#include <string_view>

#include "bake/plugin/detail/host.hpp"

namespace bake {

/// What bakers and systems have in common. All that they read through it is recorded, so that they run again when it
/// changes. Nothing that it gives may be kept beyond the run, except inside components.
class Context {
public:
    explicit Context(detail::ContextHost& host) : host_(host) {}
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    String string(std::string_view text) const { return {host_.copy(text.data(), text.size(), 1)}; }
    Asset asset(std::string_view name) const { return {string(name)}; }

    /// A copy of a vector, array or span.
    template <class Range>
    auto list(const Range& elements) const {
        using Element = std::remove_cvref_t<decltype(*std::data(elements))>;
        static_assert(std::is_trivially_copyable_v<Element>, "a list holds plain values, bake::String or bake::List");
        return List<Element>{host_.copy(std::data(elements), std::size(elements), sizeof(Element))};
    }

    /// The value of `-D key=value`.
    std::optional<std::string_view> setting(std::string_view key) const { return host_.setting(key); }

    /// The bytes of the file that a field names, or nothing if it cannot be read.
    std::optional<std::string_view> read_file(File file) const { return host_.read_file(file, false); }
    /// Likewise, for a path relative to the scene.
    std::optional<std::string_view> read_file(std::string_view path) const { return host_.read_file(path, true); }

    /// What a system in PreBakingSystemGroup published, or null.
    template <class T>
    const T* published() const {
        return static_cast<const T*>(host_.published(detail::component_type<T>()));
    }

    void warn(std::string_view message) const { host_.report(Severity::warning, message); }
    /// Fails the bake. The run goes on, so that it can report more.
    void error(std::string_view message) const { host_.report(Severity::error, message); }

private:
    detail::ContextHost& host_;
};

}  // namespace bake

#pragma once

// Storage for the defaults of string and list fields, which do not own their contents:
//
//     static constexpr bake::StaticText default_motto{"Onward"};
//     static constexpr bake::StaticList<float, 2> default_weights{{0.25F, 0.75F}};
//     bake::String motto = default_motto;
//     bake::List<float> weights = default_weights;
//
// A list of strings or of lists holds addresses, so it is `static inline const` instead of `static constexpr`.

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "bake/reflect/values.hpp"

namespace bake {

/// Converts to a String, an Asset or a File that points into it.
template <std::size_t Size>
class StaticText {
public:
    constexpr StaticText(const char (&text)[Size]) {  // NOLINT(*-avoid-c-arrays): that is what a literal is.
        for (std::size_t i = 0; i < Size; ++i) characters_[i] = text[i];
    }

    template <class Text, class = std::enable_if_t<std::is_base_of_v<String, Text>>>
    operator Text() const {
        Text text;
        if (count_ != 0) text.handle = detail::Handle::to(characters_.data());
        return text;
    }

private:
    std::uint32_t count_ = Size - 1;
    std::array<char, Size> characters_{};
};

/// Converts to a List that points into it.
template <class T, std::size_t Count>
class alignas(8) StaticList {
    static_assert(Count > 0, "an empty List needs no storage");

public:
    constexpr StaticList(const T (&elements)[Count]) {  // NOLINT(*-avoid-c-arrays): takes a list in braces.
        for (std::size_t i = 0; i < Count; ++i) elements_[i] = elements[i];
    }

    operator List<T>() const { return {detail::Handle::to(elements_.data())}; }

private:
    [[maybe_unused]] std::array<std::uint32_t, 2> padded_count_{0, Count};
    std::array<T, Count> elements_{};
};

}  // namespace bake

#pragma once

#include <iterator>
#include <ranges>
#include <type_traits>

namespace bake::detail {

/// A forward range over whatever `Source::next()` gives until that is false. A pointer gives a reference.
template <class Source>
class Sequence : public std::ranges::view_base {
    using Item = decltype(std::declval<Source&>().next());

public:
    class Iterator {
    public:
        using value_type = std::remove_cv_t<std::remove_pointer_t<Item>>;
        using reference = std::conditional_t<std::is_pointer_v<Item>, std::remove_pointer_t<Item>&, Item>;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using iterator_category = std::forward_iterator_tag;

        Iterator() = default;
        explicit Iterator(Source source) : source_(source), current_(source_.next()) {}

        bool operator==(const Iterator& other) const { return current_ ? current_ == other.current_ : !other.current_; }
        Iterator& operator++() {
            current_ = source_.next();
            return *this;
        }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        reference operator*() const {
            if constexpr (std::is_pointer_v<Item>) {
                return *current_;
            } else {
                return current_;
            }
        }

    private:
        Source source_{};
        Item current_{};
    };

    Sequence() = default;
    explicit Sequence(Source source) : first_(source) {}

    Iterator begin() const { return first_; }
    Iterator end() const { return {}; }
    bool empty() const { return first_ == end(); }

private:
    Iterator first_;
};

}  // namespace bake::detail

template <class Source>
inline constexpr bool std::ranges::enable_borrowed_range<bake::detail::Sequence<Source>> = true;

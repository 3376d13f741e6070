#pragma once

#include <optional>
#include <string>
#include <utility>

#include "bake/core/detail/misuse.hpp"

namespace bake {

/// Why an operation failed, in words for a person.
struct Error {
    std::string message;
};

/// A value or an Error. Taking the value of a failed result aborts.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }
    const Error& error() const { return error_; }

    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }
    T* operator->() {
        if (!value_) fail();
        return &*value_;
    }
    const T* operator->() const {
        if (!value_) fail();
        return &*value_;
    }

private:
    [[noreturn]] void fail() const { detail::abort_on_misuse("a failed result was used: ", error_.message.c_str()); }

    std::optional<T> value_;
    Error error_;
};

/// Success (`return {};`) or an Error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : failed_(true), error_(std::move(error)) {}

    explicit operator bool() const { return !failed_; }
    const Error& error() const { return error_; }

private:
    bool failed_ = false;
    Error error_;
};

}  // namespace bake

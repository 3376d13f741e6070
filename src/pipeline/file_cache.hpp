#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "bake/core/input.hpp"
#include "core/pages.hpp"
#include "inputs/input_log.hpp"

namespace bake::pipeline {

/// The files that bakers and systems read. Each is read once, so all of them see the same bytes.
class FileCache {
public:
    explicit FileCache(KnownInputs& known) : log_(std::in_place, &known) {}

    struct File {
        Input input;
        std::optional<Pages> contents;
    };

    /// Thread-safe, unlike the rest.
    const File& get(const std::string& path);

    template <class Predicate>
    void forget_if(const Predicate& is_stale) {
        std::erase_if(files_, [&](const auto& item) { return is_stale(item.first); });
    }

    std::vector<Input> inputs() const;
    InputLog& log() { return *log_; }

private:
    std::optional<InputLog> log_;
    std::mutex mutex_;
    std::map<std::string, File> files_;
};

}  // namespace bake::pipeline

#pragma once

#include <mutex>
#include <unordered_map>

#include "inputs/input_log.hpp"

namespace bake::pipeline {

/// The files that bakers and systems read. Each is read once, so all of them see the same bytes.
class FileCache {
public:
    struct File {
        Input input;
        std::optional<Pages> contents;
        std::string hint;  ///< If it is missing, and another has nearly that name.
    };

    explicit FileCache(KnownInputs& known) : lookups_(&known) {}

    /// What the readers of a file have an edge to.
    static std::uint64_t id_of(std::string_view path);

    /// Thread-safe, like lookups() and unlike the rest.
    const File& get(const std::string& path);
    InputLog& lookups() { return lookups_; }

    /// Forgets the files that are no longer current, and gives their ids.
    std::vector<std::uint64_t> forget_changed();
    void forget(std::uint64_t id) { files_.erase(id); }

    std::vector<Input> inputs() const;

private:
    InputLog lookups_;
    std::mutex mutex_;
    std::unordered_map<std::uint64_t, File> files_;
};

}  // namespace bake::pipeline

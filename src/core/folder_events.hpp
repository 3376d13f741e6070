#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bake/core/result.hpp"
#include "core/descriptor.hpp"

namespace bake {

struct FolderEvent {
    enum class Kind : std::uint8_t {
        created,
        moved_in,
        removed,  ///< Or moved away.
        written,
        closed,  ///< By a writer.
        attributes,
        overflow,  ///< Events were lost, in any folder.
    };

    Kind kind = Kind::overflow;
    int folder = 0;
    std::string name{};
};

/// What the kernel tells about the files in some folders.
class FolderEvents {
public:
    static Result<FolderEvents> open();

    /// Returns the folder's number in events, or nothing if it is absent or not ours to read.
    /// Writes are reported only for a folder that was once watched `with_writes`.
    Result<std::optional<int>> watch(const std::string& folder, bool with_writes);

    /// Waits for at least one event, at most for `timeout`.
    std::vector<FolderEvent> read(std::optional<std::chrono::milliseconds> timeout);

private:
    explicit FolderEvents(Descriptor queue) : queue_(std::move(queue)) {}

    Descriptor queue_;
};

}  // namespace bake

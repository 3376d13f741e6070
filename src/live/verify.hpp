#pragma once

#include <optional>
#include <string>

#include "pipeline/pass_run.hpp"

namespace bake::live {

struct LiveOutcome {
    std::span<const std::byte> bytes;
    const Diagnostics& diagnostics;
    const pipeline::Memo& records;
};

/// Bakes the file's current text from nothing. If that differs from `live`, tells how, and who is to blame.
std::optional<std::string> find_difference(const pipeline::Setup& project, scene::SourceFile& file,
                                           pipeline::FileCache& files, unsigned threads, const LiveOutcome& live);

}  // namespace bake::live

#pragma once

#include <string_view>
#include <unordered_map>

#include "bake/runtime/instance.hpp"
#include "core/arena.hpp"

namespace bake::runtime {

/// Each asset name once, with what the game made of it.
class AssetTable {
public:
    explicit AssetTable(InstanceOptions options) : options_(std::move(options)) {}

    Result<Asset> resolve(std::string_view name);

private:
    InstanceOptions options_;
    Arena arena_;
    std::unordered_map<std::string_view, Asset> by_name_;
};

}  // namespace bake::runtime

#include "runtime/game/asset_table.hpp"

#include "core/text.hpp"
#include "reflect/value_memory.hpp"

namespace bake::runtime {

Result<Asset> AssetTable::resolve(std::string_view name) {
    if (name.empty()) return Asset{};
    if (const auto known = by_name_.find(name); known != by_name_.end()) return known->second;
    const Result<std::uint64_t> resource = options_.resolve_asset ? options_.resolve_asset(name) : std::uint64_t{0};
    if (!resource) return Error{"asset " + quote(name) + ": " + resource.error().message};

    std::byte* characters = arena_.allocate(16 + name.size() + 1) + 16;
    store(characters - 16, *resource);
    store(characters - 4, static_cast<std::uint32_t>(name.size()));
    std::memcpy(characters, name.data(), name.size());
    const Asset asset{{{detail::Handle::to(characters).bits | detail::Handle::has_resource}}};
    by_name_.emplace(asset.view(), asset);
    return asset;
}

}  // namespace bake::runtime

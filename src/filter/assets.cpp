

#include "filter/filter.hpp"
#include "reflect/type_info.hpp"
#include "reflect/value_memory.hpp"
#include "runtime/patch/digest.hpp"

// The check of the assets that output components name.
namespace bake::filter {

void Filter::check_assets(const Row& row, unsigned worker, std::vector<world::Note>& notes,
                          std::vector<world::Edge>* edges) {
    if (!inputs_.assets.checks_assets()) return;
    const auto may_hold_assets = [](const Type& part) {
        return part.has_handles && (!part.element || part.element->has_handles);
    };
    const auto check_one = [&](const Type& leaf, const void* at) {
        const auto asset = load<Asset>(at);
        if (leaf.kind != Kind::asset || asset.empty()) return;
        const AssetStatus status = inputs_.assets.check_asset(asset, worker);
        if (edges != nullptr && status.id != 0) edges->push_back({status.id, asset_reads_});
        if (!status.problem.empty()) notes.push_back(world::shared_warning(&row, std::string(status.problem)));
    };
    for (const std::uint32_t position : shapes_.of(row, worker, inputs_.step).cells_with_assets) {
        const world::Cell& cell = row.cells()[position];
        const Type& type = *inputs_.types[cell.type].type;
        const RawValues values = runtime::values_at(type, cell.value);
        for (std::size_t index = 0; index < values.count; ++index)
            for_each_leaf(type, values.data + index * type.size, may_hold_assets, check_one);
    }
}

void Filter::touch_holders(std::uint64_t asset) {
    for (const world::Edge* edge = inputs_.runs->first_edge(asset, inputs_.step, asset_reads_); edge != nullptr;
         edge = edge->next)
        inputs_.world.touch(*edge->run->subject);
}

}  // namespace bake::filter

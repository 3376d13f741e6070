// A plugin that uses most of release 1.0's API. It is frozen: later releases must build it as it is.

#include <bake/plugin.hpp>
#include <bake/reflect/constant.hpp>
#include <bake/standard/physics.hpp>
#include <bake/standard/transforms.hpp>

namespace {

enum class Style : std::uint32_t { hut, hall };

struct Building {
    static constexpr bake::StaticText default_motto{"Welcome"};

    Style kind = Style::hut;
    std::int32_t rooms = 1;
    bake::String motto = default_motto;
    bake::Entity neighbour;
    bake::EntityPrefab lamp;
    bake::File plan;
    static constexpr auto schema =
        bake::authoring("Building", bake::field("kind", &Building::kind).values("hut", "hall"),
                        bake::field("rooms", &Building::rooms).min(0).max(9).alias("size"),
                        bake::field("motto", &Building::motto), bake::field("neighbour", &Building::neighbour),
                        bake::field("lamp", &Building::lamp), bake::field("plan", &Building::plan));
};

struct House {
    float score = 0;
    bake::Asset model;
    bake::List<float> sizes;
    bake::EntityPrefab lamp;
    static constexpr auto schema =
        bake::component("House", bake::field("score", &House::score), bake::field("model", &House::model),
                        bake::field("sizes", &House::sizes), bake::field("lamp", &House::lamp))
            .alias("Home");
};

struct Remark {
    bake::String text;
    static constexpr auto schema = bake::component("Remark", bake::field("text", &Remark::text)).buffer();
};

struct Rank {
    std::uint32_t value = 0;
    static constexpr auto schema = bake::component("Rank", bake::field("value", &Rank::value));
};

struct Rooms {
    std::int32_t count = 0;
    static constexpr auto schema = bake::temporary("Rooms", bake::field("count", &Rooms::count));
};

struct Tax {
    float rate = 0;
    static constexpr auto schema = bake::baking("Tax", bake::field("rate", &Tax::rate));
};

float survey(bake::GameObject object, bake::GameObject neighbour) {
    float score = static_cast<float>(object.layer() + object.tag().size()) + object.world_pose().position.x +
                  object.world_axes().y.y + object.local_pose().position.y;
    score +=
        (object.is_static() ? 10.0F : 0.0F) + (object.is_active() == object.is_active_in_hierarchy() ? 20.0F : 0.0F);
    for (const bake::GameObject child : object.children()) score += child.get<Building>() != nullptr ? 100.0F : 0.0F;
    for (const bake::BoxCollider& box : object.all<bake::BoxCollider>()) score += box.size.x;
    if (neighbour && neighbour == object.parent()) score += object.pose_in(neighbour).value_or(bake::Pose{}).position.x;
    return score;
}

void bake_building(const Building& building, bake::Baker& baker) {
    const bake::EntityBuilder entity = baker.entity(bake::TransformUsage::renderable);
    const std::vector<float> sizes{static_cast<float>(baker.read_file(building.plan).value_or("").size()),
                                   baker.published<Tax>()->rate};
    entity.add(House{survey(baker.object(), baker.object(building.neighbour)),
                     baker.asset(building.kind == Style::hall ? "hall" : "hut"), baker.list(sizes), building.lamp});
    entity.add(Rooms{building.rooms});
    entity.add_buffer<Remark>();
    entity.append(Remark{building.motto});
    baker.request_usage(building.neighbour, bake::TransformUsage::dynamic);
    for (int room = 1; room < building.rooms; ++room) {
        baker
            .create_entity("room" + std::to_string(room), bake::TransformUsage::renderable, bake::Pose::from({0, 3, 0}))
            .add(Rooms{room});
    }
    if (building.rooms == 0) baker.warn("it has no room");
}

void furnish(const Rooms& rooms, House* house, bake::EntityRef entity, bake::Context& context,
             bake::Without<bake::Static> /*filter*/) {
    if (house != nullptr) house->score += 0.5F;
    if (rooms.count == 0) entity.destroy();
    if (rooms.count == 1) entity.create("bed").append(Remark{context.string(entity.name())});
    if (rooms.count == 2 && entity.is_additional()) entity.remove<bake::LocalTransform>();
}

void number_tree(bake::Tree& tree, bake::With<House> /*filter*/) {
    std::uint32_t next = 0;
    for (const bake::TreeEntity entity : tree.entities()) {
        entity.set(Rank{++next * 100 + static_cast<std::uint32_t>(entity.index() * 2 + tree.index_limit())});
        const auto* parent = entity.get<const bake::Parent>();
        if (parent != nullptr && tree.is_destroyed(parent->value) && !tree.find(parent->value))
            entity.warn("it is an orphan");
    }
    for (auto [entity, house, remarks] : tree.query<const House, Remark>()) {
        remarks[0].text = tree.string(std::to_string(static_cast<int>(house.score)));
        for (const bake::TreeEntity below : entity.subtree()) entity.append(Remark{tree.string(below.name())});
        entity.create("chimney").set(Rank{entity.section()});
    }
}

void take_census(bake::Query<Rank, bake::Without<bake::Prefab>> ranks, bake::World& world) {
    std::uint32_t next = 0;
    for (auto [entity, rank] : ranks)
        rank.value += 10000 * ++next + (world.find(entity.entity()).has_moving_ancestor() ? 1 : 0);
    const bake::EntityRef census = world.create("census");
    census.set(Rank{static_cast<std::uint32_t>(ranks.size())});
    census.set_section(7);
}

}  // namespace

BAKE_PLUGIN(village, plugin) {
    plugin.components<House, Remark, Rank, Rooms, Tax>();
    plugin.system("village.tax",
                  [](bake::World& world) { world.publish(Tax{world.setting("season") == "winter" ? 0.25F : 0.5F}); },
                  {.group = bake::groups::pre_baking});
    plugin.baker("village.building", bake_building);
    plugin.group("village.life", {.after = {"physics.mass"}});
    plugin.system("village.furnish", furnish, {.group = "village.life", .before = {"village.number"}});
    plugin.system("village.number", number_tree, {.group = "village.life"});
    plugin.system("village.census", take_census, {.prefer = bake::Order::Prefer::last});
}

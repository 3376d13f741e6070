#include <bake/plugin.hpp>

struct Buoy {
    float volume = 1;
    static constexpr auto schema = bake::authoring("Buoy", bake::field("volume", &Buoy::volume).min(0));
};

struct Displacement {
    float volume;
    static constexpr auto schema = bake::temporary("Displacement", bake::field("volume", &Displacement::volume));
};

struct Lift {
    float newtons;
    static constexpr auto schema = bake::component("Lift", bake::field("newtons", &Lift::newtons));
};

void bake_buoy(const Buoy& buoy, bake::Baker& baker) {
    auto entity = baker.entity(bake::TransformUsage::dynamic);
    entity.add(Displacement{buoy.volume});
    entity.add(Lift{});
}

void compute_lift(const Displacement& displacement, Lift& lift) {
    lift.newtons = 9810 * displacement.volume;
}

BAKE_PLUGIN(water, plugin) {
    plugin.components<Displacement, Lift>();
    plugin.baker("water.buoy", bake_buoy);
    plugin.system("water.lift", compute_lift, {.after = {"physics.mass"}});
}

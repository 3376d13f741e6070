// A game that uses most of release 1.0's runtime API. It is frozen: later releases must build it as it is.

#include <bake/runtime/column.hpp>
#include <bake/runtime/instance.hpp>
#include <bake/standard/transforms.hpp>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>

namespace {

struct Home {
    bake::EntityPrefab lamp;
    double score = 0;
    bake::Asset model;
    static constexpr auto schema =
        bake::component("Home", bake::field("lamp", &Home::lamp), bake::field("score", &Home::score),
                        bake::field("model", &Home::model));
};

class World : public bake::GameWorld {
public:
    std::vector<bool> alive{false};

    bake::Result<void> create(std::span<bake::Entity> entities) override {
        for (bake::Entity& entity : entities) {
            entity = {alive.size()};
            alive.push_back(true);
        }
        return {};
    }
    void destroy(bake::Entity entity) override { alive[entity.bits] = false; }
    bool is_alive(bake::Entity entity) const override { return alive[entity.bits]; }
};

class Homes : public bake::ComponentStore<Home> {
public:
    explicit Homes(std::map<std::uint64_t, Home>& homes) : homes_(homes) {}

    void insert(std::span<const bake::Entity> entities, std::span<const Home> values) override {
        for (std::size_t index = 0; index < entities.size(); ++index) homes_[entities[index].bits] = values[index];
    }
    void update(bake::Entity entity, const Home& before, const Home& after) override {
        bake::merge_changes(before, after, homes_[entity.bits]);
    }
    void remove(bake::Entity entity) override { homes_.erase(entity.bits); }

private:
    std::map<std::uint64_t, Home>& homes_;
};

void list_file(const bake::SceneFile& file) {
    std::cout << file.name() << ' ' << bake::format_version << ' ' << file.entity_count() << ' ' << file.types().size()
              << ' ' << bool(file.check()) << ' ' << *bake::scene_digest(file) << '\n';
    for (const bake::SectionInfo& info : file.sections()) {
        const bake::Section section = *file.load(info.index);
        std::cout << "section " << info.index << ' ' << section.assets()->size() << ' '
                  << *file.path(info.first_entity);
        for (const auto& column : *bake::read_columns<bake::LocalToWorld>(section))
            std::cout << ' ' << column.values().size() << column.is_in_place();
        std::cout << '\n';
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const bake::SceneFile file = *bake::SceneFile::open(argv[1], {.verify_checksums = true, .threads = 2});
    list_file(file);

    World world;
    std::map<std::uint64_t, Home> homes;
    world.add_store(std::make_unique<Homes>(homes));
    bake::Instance instance = *bake::Instance::create(
        world, file, {.resolve_asset = [](std::string_view name) { return bake::Result<std::uint64_t>(name.size()); }});
    const auto report = [&](const bake::Result<void>& result) {
        double sum = 0;
        for (const auto& [entity, home] : homes)
            sum += world.alive[entity] ? home.score + static_cast<double>(home.model.resource()) : 0;
        std::cout << bool(result) << ' ' << std::count(world.alive.begin(), world.alive.end(), true) << ' ' << sum
                  << '\n';
    };
    report(instance.load_section(2));
    report(instance.load_all());
    const auto has_lamp = [](const auto& item) { return bool(item.second.lamp); };
    std::cout << bool(instance.instantiate(std::find_if(homes.begin(), homes.end(), has_lamp)->second.lamp)) << '\n';

    std::ifstream stream(argv[2], std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(stream), {});
    const bake::Patch patch = *bake::read_patch(std::as_bytes(std::span(bytes)));
    report(instance.apply(patch));
    list_file(instance.file());
    report(instance.apply(patch));
    std::cout << bake::apply_patch(file, patch)->bytes().size() << ' ' << bool(instance.find(file.load(0)->ids()[0]))
              << '\n';
    report(instance.move_to(file));
    instance.unload_section(2);
    report({});
}

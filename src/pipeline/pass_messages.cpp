#include "pipeline/pass.hpp"

namespace bake::pipeline {

scene::Message Pass::message_of(const world::Note& note) const {
    std::string text = note.text;
    if (note.named != 0) {
        const world::Row* named = world.find(note.named);
        text += (named != nullptr && named->created_at != world::never ? quote(world.path(*named)) : note.unnamed) +
                note.tail;
    }
    if (note.row == nullptr) return {note.severity, {}, text};

    scene::Message message{
        note.severity,
        {},
        (note.row->is_additional ? "entity " : "object ") + quote(world.path(*note.row)) + ": " + text};
    const world::Row* object = world::World::object_of(*note.row);
    if (object == nullptr) return message;
    message.place = note.component != world::Note::no_component ? object->data->components()[note.component].place()
                                                                : object->data->place();
    if (note.severity == Severity::error && !world.hierarchy().is_linked)
        message.marks = world.hierarchy().chain(object->slot);
    return message;
}

bool Pass::was_read(const scene::AuthoringType& type) const {
    if (!runs)
        return std::ranges::any_of(workers,
                                   [&](const Worker& worker) { return worker.asked_types.contains(type.index); });
    return runs->first_edge(authoring_id(type.index), world::baker_step,
                            runs->reads.with(0, {world::Aspect::Kind::global})) != nullptr;
}

void Pass::add_messages(scene::MessageList& messages) const {
    const auto add = [&](const std::vector<world::Note>& notes) {
        for (const world::Note& note : notes) messages.add(message_of(note));
    };
    add(own_notes);
    for (const Worker& worker : workers) add(worker.notes);
    if (runs) {
        for (const world::Run* run : runs->with_notes()) add(run->rare().notes);
    }
    if (is_filtered_) messages.add_unbaked_types([this](const scene::AuthoringType& type) { return was_read(type); });
}

}  // namespace bake::pipeline

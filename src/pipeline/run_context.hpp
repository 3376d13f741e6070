#pragma once

#include <optional>
#include <stdexcept>

#include "pipeline/pass.hpp"

namespace bake::pipeline {

/// Thrown through a plugin's code when it uses its context wrongly.
class Misuse : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One run after another on one thread: their records, messages and failures, and what all runs can read.
class RunContext final : public detail::ContextHost {
public:
    RunContext(Pass& pass, Worker& worker) : pass_(pass), worker_(worker), is_recording_(pass.inputs.memo != nullptr) {}

    /// `subject` is null for the world. `ordinal` tells apart the runs of one actor on one subject.
    void begin(const plugins::Actor& actor, world::Row* subject, std::uint32_t ordinal, scene::Place place = {}) {
        actor_ = &actor;
        subject_ = subject;
        ordinal_ = ordinal;
        place_ = place;
    }

    /// The effects of this run's earlier record, if all that it read is unchanged. `fingerprint(read)` is asked for
    /// the kinds that are not common to all runs.
    template <class Fingerprint>
    std::optional<std::string_view> reusable_effects(const Fingerprint& fingerprint) {
        const char* const* start = pass_.inputs.memo->find(key());
        if (start == nullptr) return rerun(nullptr);
        const Record record = Record::at(*start);
        for (std::string_view reads = record.reads; !reads.empty();) {
            const auto read = take_item<Read>(reads);
            const std::uint64_t now = read.kind <= ReadKind::type_exists ? common_fingerprint(read) : fingerprint(read);
            if (now != read.fingerprint) return rerun(&read);
        }
        worker_.records.push_back({owner(), record.bytes});
        return record.effects;
    }

    /// Calls a plugin's code, and turns what it throws into an error.
    template <class Call>
    void guard(const Call& call) {
        detail::RunObserver* observer = actor_->is_from_library ? pass_.inputs.observer : nullptr;
        if (observer != nullptr) {
            const auto refusal = observer->enter({actor_->hash, subject_ != nullptr ? subject_->id() : 0, actor_->label,
                                                  subject_ != nullptr ? subject_->name.view() : ""});
            if (refusal && !refusal->empty()) report(Severity::error, *refusal);
            if (refusal) return;
        }
        try {
            call();
        } catch (...) {
            report_exception();
        }
        if (observer != nullptr) observer->leave();
    }

    bool is_recording() const { return is_recording_; }
    void note(const Read& read) { append_item(reads_, read); }
    void note(const Effect& effect) { append_item(effects_, effect); }
    /// Stores the record of a run that was not reused.
    void finish();

    /// The registered type that a plugin's own description stands for.
    const world::ComponentType& component_type(const Type& type) {
        const auto* const* known = worker_.types_by_address.find(reinterpret_cast<std::uintptr_t>(&type));
        return known != nullptr ? **known : resolve_type(type);
    }

    /// Makes an id for a new entity, which must not have been made before.
    std::uint64_t claim_id(const world::Row* owner, std::string_view key);

    /// Adds a message without recording it.
    void emit(Severity severity, const world::Row* row, std::string_view text);
    void report_about(Severity severity, const world::Row* row, std::string_view text);
    /// An empty string for encoding into, reused from call to call.
    std::string& scratch() { return scratch_.erase(); }

    detail::Handle copy(const void* elements, std::size_t count, std::size_t element_size) override;
    std::optional<std::string_view> setting(std::string_view key) override;
    std::optional<std::string_view> read_file(std::string_view path, bool is_from_scene) override;
    const void* published(const Type& type) override;
    void report(Severity severity, std::string_view message) override { report_about(severity, subject_, message); }

private:
    std::uint64_t key() const;
    std::uint32_t owner() const { return subject_ != nullptr ? pass_.storage.object_of(*subject_) : world::no_owner; }
    std::nullopt_t rerun(const Read* changed);
    std::uint64_t common_fingerprint(const Read& read);
    void note_common(ReadKind kind, std::uint64_t subject, std::string_view argument);
    const world::ComponentType& resolve_type(const Type& type);
    void report_exception();

    Pass& pass_;
    Worker& worker_;
    bool is_recording_;
    const plugins::Actor* actor_ = nullptr;
    world::Row* subject_ = nullptr;
    std::uint32_t ordinal_ = 0;
    scene::Place place_;
    std::string reads_;
    std::string effects_;
    std::string scratch_;
};

}  // namespace bake::pipeline

#include "cli/cache/entry_store.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <vector>

#include "core/files.hpp"
#include "core/output_file.hpp"
#include "core/text.hpp"

// The ledger lets a run learn the cache's size without visiting every entry. Its first line is "=N", the total at
// the last visit, and each store appends "+N". If it is missing, damaged or long, the next trim visits them again.

namespace bake::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view entry_suffix = ".bake-cache";
constexpr std::size_t longest_ledger = 64U << 10U;

struct EntryHeader {
    std::uint64_t checksum = 0;
    std::uint64_t head_size = 0;
};

std::uint64_t entry_checksum(Hash128 key, std::string_view head, std::string_view body) {
    return hash_mix(hash_text(head, hash_mix(key.low, key.high)), hash_text(body));
}

struct StoredFile {
    fs::file_time_type used;
    fs::path path;
    std::uint64_t size = 0;
};

/// Least recently used first.
std::vector<StoredFile> stored_files(const fs::path& folder) {
    std::vector<StoredFile> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        if (entry->path().extension() != entry_suffix) continue;
        std::error_code gone;
        const StoredFile file{entry->last_write_time(gone), entry->path(), entry->file_size(gone)};
        if (!gone) files.push_back(file);
    }
    std::sort(files.begin(), files.end(), [](const auto& a, const auto& b) { return a.used < b.used; });
    return files;
}

}  // namespace

std::optional<EntryStore::Entry> EntryStore::load(Hash128 key, unsigned threads) const {
    const std::string path = path_of(key);
    Result<Pages> file = read_file(path, threads);
    EntryHeader header;
    if (!file || file->size() < sizeof header) return std::nullopt;
    std::memcpy(&header, file->data(), sizeof header);
    const std::string_view contents = file->text().substr(sizeof header);
    if (header.head_size > contents.size()) return std::nullopt;
    Entry entry{std::move(*file), contents.substr(0, header.head_size), contents.substr(header.head_size)};
    if (entry_checksum(key, entry.head, entry.body) != header.checksum) return std::nullopt;
    touch_file(path);
    return entry;
}

Result<void> EntryStore::store(Hash128 key, std::string_view head, std::string_view body) {
    const EntryHeader header{entry_checksum(key, head, body), head.size()};
    const std::uint64_t size = sizeof header + head.size() + body.size();
    has_stored_ = true;
    if (size > std::min<std::uint64_t>(capacity_, max_input_size)) return {};
    // First, so that a kill makes the ledger too high and never too low.
    if (Result<void> noted = append_to_file(ledger_path(), "+" + std::to_string(size) + "\n"); !noted) return noted;
    return write_atomically(path_of(key), {as_text(std::as_bytes(std::span(&header, 1))), head, body});
}

void EntryStore::trim() const {
    if (!has_stored_ || ledger_is_within_capacity()) return;
    const std::vector<StoredFile> files = stored_files(folder_);
    std::uint64_t total = 0;
    for (const StoredFile& file : files) total += file.size;
    // Making some room spares the next runs a visit.
    const std::uint64_t goal = total > capacity_ ? capacity_ - capacity_ / 10 : capacity_;
    for (auto file = files.begin(); file != files.end() && total > goal; ++file) {
        std::error_code error;
        fs::remove(file->path, error);
        if (!error) total -= file->size;
    }
    static_cast<void>(write_atomically(ledger_path(), {"=" + std::to_string(total) + "\n"}));
}

std::string EntryStore::path_of(Hash128 key) const {
    return folder_ + "/" + id_text(key.high) + id_text(key.low) + std::string(entry_suffix);
}

bool EntryStore::ledger_is_within_capacity() const {
    const Result<Pages> ledger = read_file(ledger_path());
    if (!ledger || ledger->size() > longest_ledger) return false;
    std::uint64_t room = capacity_;
    char sign = '=';
    for (std::string_view rest = ledger->text(); !rest.empty(); sign = '+') {
        std::uint64_t size = 0;
        const auto [end, error] = std::from_chars(rest.data() + 1, rest.data() + rest.size(), size);
        if (rest.front() != sign || error != std::errc() || size > room) return false;
        room -= size;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(end - rest.data()) + 1));
    }
    return sign == '+';
}

}  // namespace bake::cli

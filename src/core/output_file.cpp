#include "core/output_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <system_error>

#include "core/descriptor.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"

namespace bake {
namespace {

constexpr mode_t new_file_mode = 0666;

Error write_failure(int code) {
    return {"cannot write the file: " + std::generic_category().message(code)};
}

/// Opening these names again would lose the position of a redirection such as ">>".
std::optional<int> named_descriptor(std::string_view path) {
    if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
    if (path == "/dev/stderr") return STDERR_FILENO;
    for (const std::string_view prefix : {"/dev/fd/", "/proc/self/fd/"}) {
        if (!path.starts_with(prefix)) continue;
        int number = 0;
        const char* end = path.data() + path.size();
        if (std::from_chars(path.data() + prefix.size(), end, number).ptr == end) return number;
    }
    return std::nullopt;
}

Result<void> write_parts(int descriptor, FileParts parts) {
    for (std::string_view rest : parts) {
        while (!rest.empty()) {
            const ssize_t count = ::write(descriptor, rest.data(), rest.size());
            if (count >= 0) {
                rest.remove_prefix(static_cast<std::size_t>(count));
            } else if (errno == EAGAIN) {
                pollfd writable{descriptor, POLLOUT, 0};
                poll(&writable, 1, -1);
            } else if (errno != EINTR) {
                return write_failure(errno);
            }
        }
    }
    return {};
}

/// Some network file systems report a full disk only on closing.
Result<void> close_checked(Descriptor file) {
    if (close(file.release()) != 0 && errno != EINTR) return write_failure(errno);
    return {};
}

std::string folder_of(const std::string& path) {
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    return folder.empty() ? "." : folder.string();
}

Descriptor open_creating(const std::string& folder, const std::string& path, int flags) {
    Descriptor file(open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, new_file_mode));
    if (file || errno != ENOENT) return file;
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (!error) return Descriptor(open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, new_file_mode));
    errno = error.value();
    return file;
}

Result<void> append_parts(const std::string& path, FileParts parts) {
    if (const std::optional<int> descriptor = named_descriptor(path)) return write_parts(*descriptor, parts);
    Descriptor file = open_creating(folder_of(path), path, O_CREAT | O_APPEND);
    if (!file) return write_failure(errno);
    if (Result<void> written = write_parts(file.get(), parts); !written) return written;
    return close_checked(std::move(file));
}

Result<std::string> follow_links(std::filesystem::path path) {
    constexpr int most_links = 40;
    for (int links = 0; links < most_links; ++links) {
        std::error_code not_a_link;
        const std::filesystem::path target = std::filesystem::read_symlink(path, not_a_link);
        if (not_a_link) return path.string();
        path = path.parent_path() / target;
    }
    return write_failure(ELOOP);
}

/// Processes in different containers may share a folder and a process id, hence the clock.
std::string temporary_name(const std::string& folder) {
    static std::atomic<std::uint64_t> count = 0;
    const auto now = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
    return folder + "/.bake-" + id_text(hash_mix(hash_mix(now, static_cast<std::uint64_t>(getpid())), count++));
}

Result<void> fill_file(int descriptor, FileParts parts) {
    std::size_t size = 0;
    for (const std::string_view part : parts) size += part.size();
    // Ext4 starts writing a file out when it is renamed over another, unless its blocks are allocated already.
    if (size != 0) fallocate(descriptor, 0, 0, static_cast<off_t>(size));
    return write_parts(descriptor, parts);
}

/// The file gets its name only when it is complete, so a kill leaves no part behind. False if that is unsupported.
Result<bool> write_then_name(const std::string& folder, const std::string& name, FileParts parts) {
    Descriptor file = open_creating(folder, folder, O_TMPFILE);
    if (!file) return false;
    if (const Result<void> filled = fill_file(file.get(), parts); !filled) return filled.error();
    const std::string self = "/proc/self/fd/" + std::to_string(file.get());
    if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) return false;
    if (const Result<void> closed = close_checked(std::move(file)); !closed) return closed.error();
    return true;
}

Result<void> write_new_file(const std::string& folder, const std::string& name, FileParts parts) {
    const Result<bool> named = write_then_name(folder, name, parts);
    if (!named) return named.error();
    if (*named) return {};
    Descriptor file = open_creating(folder, name, O_CREAT | O_EXCL);
    if (!file) return write_failure(errno);
    if (Result<void> filled = fill_file(file.get(), parts); !filled) return filled;
    return close_checked(std::move(file));
}

}  // namespace

bool is_stream(const std::string& path) {
    struct stat status {};
    return named_descriptor(path) ||
           (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

Result<StagedFile> StagedFile::write(const std::string& path, FileParts parts) {
    StagedFile staged;
    if (is_stream(path)) {
        if (const Result<void> written = append_parts(path, parts); !written) return written.error();
        return staged;
    }
    const Result<std::string> target = follow_links(path);
    if (!target) return target.error();
    if (target->ends_with('/')) return write_failure(EISDIR);
    const std::string folder = folder_of(*target);
    staged.target_ = *target;
    staged.temporary_ = temporary_name(folder);
    if (const Result<void> written = write_new_file(folder, staged.temporary_, parts); !written) return written.error();
    return staged;
}

StagedFile::StagedFile(StagedFile&& other) noexcept
    : target_(std::move(other.target_)), temporary_(std::exchange(other.temporary_, {})) {}

StagedFile::~StagedFile() {
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

Result<void> StagedFile::commit() {
    if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) return write_failure(errno);
    temporary_.clear();
    return {};
}

Result<void> write_atomically(const std::string& path, FileParts parts) {
    Result<StagedFile> staged = StagedFile::write(path, parts);
    if (!staged) return staged.error();
    return staged->commit();
}

bool touch_file(const std::string& path) {
    return utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0;
}

Result<void> append_to_file(const std::string& path, std::string_view text) {
    return append_parts(path, {text});
}

}  // namespace bake

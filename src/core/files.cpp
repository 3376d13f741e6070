#include "core/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "core/descriptor.hpp"
#include "core/parallel.hpp"

namespace bake {
namespace {

namespace fs = std::filesystem;

Error read_failure(int code) {
    return {"cannot read the file: " + std::generic_category().message(code)};
}

Error too_large() {
    return {"the file is larger than the limit of 2 GiB (2147483648 bytes)"};
}

Pages padded(std::size_t size) {
    Pages pages(size + read_padding);
    pages.truncate(size);
    return pages;
}

/// For files whose size is not known in advance, or changed while they were read.
Result<Pages> read_stream(int descriptor) {
    Pages buffer = padded(4096);
    std::size_t size = 0;
    while (true) {
        if (size == buffer.size()) {
            if (size > max_input_size) return too_large();
            Pages larger = padded(std::min(size * 4, max_input_size + 1));
            std::memcpy(larger.data(), buffer.data(), size);
            buffer = std::move(larger);
        }
        const ssize_t count = read(descriptor, buffer.data() + size, buffer.size() - size);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return read_failure(errno);
        if (count > 0) size += static_cast<std::size_t>(count);
    }
    buffer.truncate(size);
    return buffer;
}

bool read_exactly(int descriptor, const Pages& buffer, unsigned threads) {
    std::atomic<bool> complete = true;
    parallel_ranges(threads, buffer.size(), std::size_t{4} << 20U, [&](std::size_t begin, std::size_t end, unsigned) {
        const ssize_t count = pread(descriptor, buffer.data() + begin, end - begin, static_cast<off_t>(begin));
        if (count != static_cast<ssize_t>(end - begin)) complete = false;
    });
    char extra = 0;
    return complete && pread(descriptor, &extra, 1, static_cast<off_t>(buffer.size())) == 0;
}

}  // namespace

Result<Pages> read_file(const std::string& path, unsigned threads) {
    if (path.find('\0') != std::string::npos) return read_failure(ENOENT);
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0) return read_failure(errno);
    if (S_ISREG(status.st_mode)) {
        const auto size = static_cast<std::size_t>(status.st_size);
        if (size > max_input_size) return too_large();
        Pages buffer = padded(size);
        if (read_exactly(file.get(), buffer, threads)) return buffer;
    }
    return read_stream(file.get());
}

Result<Pages> read_standard_input() {
    return read_stream(STDIN_FILENO);
}

Pages padded_copy(std::string_view bytes) {
    Pages pages = padded(bytes.size());
    if (!bytes.empty()) std::memcpy(pages.data(), bytes.data(), bytes.size());
    return pages;
}

std::string resolve_path(const std::string& holder, std::string_view path) {
    std::string slashed(path);
    std::replace(slashed.begin(), slashed.end(), '\\', '/');
    const fs::path joined = fs::path(holder).parent_path() / slashed;
    std::string tidy = joined.lexically_normal().string();
    // ".." after a symbolic link does not undo it.
    if (slashed.find("..") != std::string::npos && canonical_path(tidy) != canonical_path(joined.string())) {
        return canonical_path(joined.string());
    }
    return tidy;
}

std::string canonical_path(const std::string& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    const fs::path canonical = fs::weakly_canonical(absolute, error);
    return (error ? absolute.lexically_normal() : canonical).string();
}

}  // namespace bake

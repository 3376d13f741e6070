// Preloaded into bake, this lets half of the first large write through. Then the disk is full or, with FAULT=kill,
// the process is killed.

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those of the C library are reserved.
extern "C" ssize_t write(int descriptor, const void* bytes, size_t size) {
    static bool has_begun = false;
    if (size < 4096) return syscall(SYS_write, descriptor, bytes, size);
    if (!has_begun) {
        has_begun = true;
        return syscall(SYS_write, descriptor, bytes, size / 2);
    }
    const char* fault = std::getenv("FAULT");  // NOLINT(concurrency-mt-unsafe): nothing sets a variable.
    if (fault != nullptr && std::strcmp(fault, "kill") == 0) kill(getpid(), SIGKILL);
    errno = ENOSPC;
    return -1;
}

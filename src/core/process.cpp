#include "core/process.hpp"

#include <link.h>
#include <malloc.h>
#include <poll.h>
#include <sys/auxv.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <span>
#include <system_error>

#include "core/files.hpp"
#include "core/text.hpp"

namespace bake {
namespace {

constexpr const char* own_executable = "/proc/self/exe";

sigset_t stop_signals() {
    sigset_t signals{};
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    return signals;
}

std::string_view build_id_in(std::string_view notes, std::size_t alignment) {
    const auto aligned = [&](std::size_t size) { return (size + alignment - 1) / alignment * alignment; };
    ElfW(Nhdr) note{};
    while (notes.size() >= sizeof note) {
        std::memcpy(&note, notes.data(), sizeof note);
        const std::size_t start = aligned(sizeof note + note.n_namesz);
        if (start + note.n_descsz > notes.size()) break;
        if (note.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof note).starts_with("GNU")) {
            return notes.substr(start, note.n_descsz);
        }
        notes.remove_prefix(std::min(notes.size(), aligned(start + note.n_descsz)));
    }
    return {};
}

/// The linker's hash of the object, or else our own.
std::string code_identity(const dl_phdr_info& object) {
    for (const ElfW(Phdr) & segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
        if (segment.p_type != PT_NOTE) continue;
        const auto* notes = reinterpret_cast<const char*>(object.dlpi_addr + segment.p_vaddr);
        const std::string_view id = build_id_in({notes, segment.p_memsz}, segment.p_align == 8 ? 8 : 4);
        if (!id.empty()) return std::string(id);
    }
    const Result<Pages> file = read_file(*object.dlpi_name == '\0' ? own_executable : object.dlpi_name);
    return file ? id_text(hash_text(file->text())) : object.dlpi_name;
}

std::string_view environment_value(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing here sets a variable.
    return value == nullptr ? "" : value;
}

}  // namespace

void survive_failed_writes() {
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

void keep_freed_memory() {
#ifdef M_TRIM_THRESHOLD
    // NOLINTBEGIN(concurrency-mt-unsafe): called before any thread starts.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    // NOLINTEND(concurrency-mt-unsafe)
#endif
}

void exit_on_stop_signals() {
    for (const int number : {SIGINT, SIGTERM}) static_cast<void>(std::signal(number, [](int) { _exit(0); }));
    const sigset_t signals = stop_signals();
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

StopSignalsHeld::StopSignalsHeld() {
    const sigset_t signals = stop_signals();
    pthread_sigmask(SIG_BLOCK, &signals, &previous_);
}

StopSignalsHeld::~StopSignalsHeld() {
    pthread_sigmask(SIG_SETMASK, &previous_, nullptr);
}

Error restart_process(std::vector<std::string> arguments) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    const StopSignalsHeld held;
    // By its own name if possible, which the process then keeps in `ps`.
    std::error_code ignored;
    execv(std::filesystem::read_symlink(own_executable, ignored).c_str(), pointers.data());
    execvp(pointers[0], pointers.data());
    return {"cannot restart: " + std::generic_category().message(errno)};
}

Hash128 loaded_code_identity() {
    std::vector<dl_phdr_info> objects;
    dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t, void* list) {
            const bool is_kernel = object->dlpi_addr != 0 && object->dlpi_addr == getauxval(AT_SYSINFO_EHDR);
            if (!is_kernel) static_cast<std::vector<dl_phdr_info>*>(list)->push_back(*object);
            return 0;
        },
        &objects);
    std::vector<std::string> identities(objects.size());
    std::transform(objects.begin(), objects.end(), identities.begin(), code_identity);
    std::sort(identities.begin(), identities.end());
    std::string joined;
    for (const std::string& identity : identities) joined += identity;
    return hash_wide(joined);
}

unsigned terminal_width() {
    constexpr unsigned usual_width = 80;
    winsize size{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || environment_value("TERM") == "dumb") return 0;
    return size.ws_col != 0 ? size.ws_col : usual_width;
}

bool output_reader_has_left() {
    pollfd output{STDOUT_FILENO, 0, 0};
    return poll(&output, 1, 0) == 1 && (output.revents & POLLERR) != 0;
}

bool has_environment_flag(const char* name) {
    return !environment_value(name).empty();
}

}  // namespace bake

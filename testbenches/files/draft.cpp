#include "testbenches/files/draft.hpp"

#include <unistd.h>

namespace weft {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): all that a signal handler can reach
std::atomic<Draft*> latest;

}  // namespace

Draft::Draft(std::string path) : path_{std::move(path)}, owner_{getpid()}, earlier_{latest.load()} {
    latest = this;
}

Draft::~Draft() {
    remove();
    std::atomic<Draft*>* link = &latest;
    while (*link != this) link = &link->load()->earlier_;
    *link = earlier_.load();
}

bool Draft::has_twin() const {
    for (const Draft* draft = earlier_; draft != nullptr; draft = draft->earlier_) {
        if (draft->path_ == path_) return true;
    }
    return false;
}

void Draft::remove_all() {
    for (const Draft* draft = latest; draft != nullptr; draft = draft->earlier_) draft->remove();
}

void Draft::remove() const {
    if (owner_ == getpid()) unlink(path_.c_str());
}

}  // namespace weft

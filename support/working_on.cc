#include "support/working_on.h"

namespace toolsweep {
namespace {

thread_local std::string_view file_at_hand;
thread_local WorkingOn::Watcher file_watcher;

void TurnToFile(std::string_view path) {
  if (file_watcher && path != file_at_hand) file_watcher(path);
  file_at_hand = path;
}

}  // namespace

WorkingOn::WorkingOn(std::string_view path) : outer_(file_at_hand) { TurnToFile(path); }

WorkingOn::~WorkingOn() { TurnToFile(outer_); }

void WorkingOn::Watch(Watcher watcher) { file_watcher = std::move(watcher); }

}  // namespace toolsweep

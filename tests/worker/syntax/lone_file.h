#pragma once

#include <deque>
#include <string>
#include <utility>

#include "worker/syntax/project.h"

namespace toolsweep {

/// A parsed file that has no neighbours.
inline SourceFile LoneFile(std::string path, std::string text) {
  static const FileIndex kNoFiles("/", {});
  static Project project(kNoFiles);
  static std::deque<std::string> texts;
  return {project, std::move(path), texts.emplace_back(std::move(text)), ""};
}

}  // namespace toolsweep

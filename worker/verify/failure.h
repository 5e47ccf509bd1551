#pragma once

#include <utility>

#include "shards/diagnosis.h"
#include "support/error.h"

namespace toolsweep {

/// What keeps a tool from passing, with its kind.
class Finding : public Error {
 public:
  template <typename... Args>
  Finding(Diagnosis diagnosis, fmt::format_string<Args...> format, Args&&... args)
      : Error(format, std::forward<Args>(args)...), diagnosis_(diagnosis) {}

  Diagnosis diagnosis() const { return diagnosis_; }

 private:
  Diagnosis diagnosis_;
};

/// The environment is at fault, so no tool of this job can be judged.
class Blocker : public Finding {
 public:
  using Finding::Finding;
};

/// This tool could not be tried, which says nothing about whether it works.
class Untestable : public Finding {
 public:
  using Finding::Finding;
};

/// The tool is at fault.
class CheckFailed : public Finding {
 public:
  using Finding::Finding;
};

}  // namespace toolsweep

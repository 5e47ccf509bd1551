#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>

#include "worker/syntax/source_file.h"

namespace toolsweep {

/// A file, or some of the routes in it, that the survey could not read.
struct SurveyProblem {
  std::string path;
  std::string reason;

  static SurveyProblem UnknownRoutePath(Node written) {
    return {written.file().path(),
            fmt::format("the route path on line {} is not a constant", written.line())};
  }

  static SurveyProblem TooManyRoutes(std::string file) {
    return {std::move(file), "its routes are too many or nested too deeply to read all"};
  }
};

}  // namespace toolsweep

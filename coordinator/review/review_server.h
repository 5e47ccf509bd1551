#pragma once

#include <memory>
#include <string>

#include "coordinator/review/inspector.h"

namespace toolsweep {

struct ReviewOptions {
  fs::path root;
  fs::path program;  ///< The toolsweep binary, to start a worker with.
  ExplainTool explain;
  int port = 0;  ///< 0 for any free one.
};

/// Serves the review page on 127.0.0.1 for as long as it lives. It answers only requests that
/// name this server in `Host`, come from its own page or from none, and have the token of this
/// object as the first part of their path. A cookie would be sent to every other local server too.
class ReviewServer {
 public:
  explicit ReviewServer(const ReviewOptions& options);
  ~ReviewServer();

  /// With the token.
  std::string url() const;

 private:
  class Site;
  std::unique_ptr<Site> site_;
};

}  // namespace toolsweep

#pragma once

#include <string>

#include "support/files.h"
#include "support/json_fwd.h"

namespace toolsweep {

/// What an app prints, which may be the password or the cookie of each request. It collects in a
/// private temporary file, and goes to `path` only at the end, when every secret is known.
class AppLog {
 public:
  AppLog(fs::path path, const Json& app);
  AppLog(const AppLog&) = delete;
  AppLog& operator=(const AppLog&) = delete;
  ~AppLog();

  int descriptor() const { return output_.get(); }

  /// The last few megabytes at most, without secrets.
  std::string Text() const;

 private:
  fs::path path_;
  TempDir folder_;
  Fd output_;
};

}  // namespace toolsweep

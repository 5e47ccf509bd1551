#include "coordinator/phases/verify/app_log.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "shards/secrets.h"
#include "support/json.h"

namespace toolsweep {
namespace {

constexpr off_t kMostLogBytes = off_t{4} << 20;

}  // namespace

AppLog::AppLog(fs::path path, const Json& app)
    : path_(std::move(path)),
      output_(open((folder_.path() / "output").c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC,
                   0600)) {
  if (!output_) ThrowSystemError("write", folder_.path());
  RememberSecretsOf(app);
}

AppLog::~AppLog() {
  try {
    PublishFile(path_, Text());
  } catch (const std::exception&) {
    // No result depends on the log, and what went wrong with the app has been said.
  }
}

std::string AppLog::Text() const {
  const off_t size = std::max<off_t>(lseek(descriptor(), 0, SEEK_END), 0);
  const off_t start = std::max<off_t>(size - kMostLogBytes, 0);
  std::string text(size - start, '\0');
  text.resize(std::max<ssize_t>(pread(descriptor(), text.data(), text.size(), start), 0));
  // A line that has lost its start may hold the rest of a secret.
  if (start > 0) text.erase(0, text.find('\n'));
  return HideSecrets(std::move(text));
}

}  // namespace toolsweep

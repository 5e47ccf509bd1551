#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "worker/verify/session.h"

namespace toolsweep {

/// What becomes of the writes that an act sends.
enum class Guard {
  kNone,         ///< They go out.
  kWrites,       ///< They are stopped.
  kLinksToo,     ///< So is a GET that may be the tool's write.
  kServerError,  ///< As kLinksToo, but they are answered with HTTP 500.
};

/// What the browser saw of one act.
struct CallRecord {
  ToolReply reply;
  std::vector<Request> requests;  ///< All, in order.
  std::vector<Request> writes;    ///< Sent or stopped, without those that the page makes by itself.
  std::vector<Request> stopped;
  std::optional<std::string> new_place;
  bool ran_ahead = false;  ///< The page did more after it had settled.
};

/// The browser's storage at one moment.
struct StorageCheckpoint {
  std::string slot;
  Json storage;
  Json cookies;
};

/// A session's page while tools are tried on it. It knows what the page does by itself, which is
/// not held against a tool. From the first act on a document until that is left, no write goes out
/// but those of an act that may send them.
class Scene {
 public:
  explicit Scene(Session& session) : session_(session) {}

  Session& session() { return session_; }
  Probe& probe() { return session_.probe(); }
  BrowserPage& page() { return session_.page(); }

  /// Loads the page afresh.
  void Open(const std::string& url);

  /// Makes this the page, untouched and with all that it does by itself run and noted. It is
  /// loaded only if need be.
  void Show(const std::string& url);

  /// Calls `act`, then `at_rest` once the page has settled and the tool has had its patience, and
  /// then runs all that the page would do in the next minute.
  CallRecord Observe(const Json& tool, Guard guard, const std::function<ToolReply()>& act,
                     const std::function<void()>& at_rest = {});

  /// Ends the document. Returns the writes that it tried between acts and on leaving.
  std::vector<Request> Leave();

  /// Whether the page sends all of `writes` on being left, also when no tool has run. Loads it.
  bool SendsOnLeaving(const std::string& url, const std::vector<Request>& writes);

  /// Whether the page made this request, or one just like it, by itself.
  bool IsPagesOwn(const Request& request) const;
  const std::vector<Request>& own_requests() const { return own_; }

  /// A GET, or a declared read, for data that the page did not ask for by itself.
  bool IsNewRead(const Request& request) const;

  /// Reads that only open the way to a control are let through from now on.
  void AllowReads(const std::vector<Request>& requests);

  /// Checkpoints of different `slot`s can exist at the same time.
  StorageCheckpoint SaveStorage(const std::string& slot);

  /// Both leave the document first. Credentials keep their present value. The second leaves alone
  /// what may have come from the server: cookies and ids.
  void RestoreStorage(const StorageCheckpoint& checkpoint);
  void ForgetCopies(const StorageCheckpoint& checkpoint) { Restore(checkpoint, true); }

 private:
  void Study();
  void HoldWrites();
  bool IsWrite(const Request& request) const;
  bool Stops(const Json& tool, Guard guard, const Request& request) const;
  void Restore(const StorageCheckpoint& checkpoint, bool keep_handles);

  Session& session_;
  std::optional<Browser::WriteBlock> block_;  ///< Holds between acts.
  int studied_ = 0;                           ///< The document that `own_` is about.
  std::vector<Request> own_;
  std::vector<Request> allowed_reads_;
};

/// Why the current page cannot be one of a working app, or empty.
std::string WhyBroken(Session& session);

}  // namespace toolsweep

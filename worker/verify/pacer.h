#pragma once

#include <functional>
#include <optional>

#include "worker/browser/page.h"

namespace toolsweep {

/// Waits for a page without sleeping. Requests, frames, sockets, workers and databases take their
/// real time. Once only timers are left, the page's clock jumps ahead. The page's half is
/// templates/verify/pace.ts.
///
/// It also brings under a Browser::WriteBlock what DevTools cannot stop: messages on a WebSocket,
/// and writes that a service worker would answer.
class Pacer {
 public:
  Pacer(Browser& browser, BrowserPage& page);

  /// Lets the page run until `done`. False if half a minute of its time passes first.
  bool Await(const std::function<bool()>& done);

  /// Await, and then Settle.
  void AwaitAndSettle(const std::function<bool()>& done);

  /// Until the page has loaded and has nothing to do within the next half second of its time. A
  /// page that never rests is taken as it is.
  void Settle();

  /// From here on, timers that the page sets are new ones.
  void Mark() { mark_ = {page_.documents(), pulse_.serial}; }

  /// Runs all that the page, which has just settled, would do within the next minute: new timers as
  /// often as they fall due, and older ones once. In a document that has not been marked, only
  /// intervals are old. False if there was nothing to run.
  bool RunAhead();

  /// Whether any timer is due within the next minute, and runs each of those once.
  bool has_timers() const;
  void RunTimersOnce();

  /// Lets the page send what it sends when it is left. It does nothing more after that.
  void Leave();
  bool has_left() const { return left_ == page_.documents(); }

  /// Whether this document can be changed by something that gives no warning, such as a socket.
  bool has_channels() const { return pulse_.uses_channels; }

  /// Whether any document of this tab has opened IndexedDB.
  bool uses_database() const { return uses_database_; }

 private:
  /// What the page waits for. Times are in milliseconds.
  struct Pulse {
    int serial = 0;
    std::optional<double> next_timeout;
    std::optional<double> next_new;
    std::optional<double> last_old;
    bool waiting = false;
    bool uses_channels = false;
  };

  struct MarkedTimers {
    int document = 0;
    int serial = 0;
  };

  /// Skips, and then waits until only timers are left or `done`.
  void Advance(double skip, const std::function<bool()>& done = {});
  void RunNearTimers();
  bool Step(double skip, std::string_view helper = "step");
  void OnQuestion(const Json& called);

  Browser& browser_;
  BrowserPage& page_;
  Pulse pulse_;
  MarkedTimers mark_;
  std::size_t activity_at_pulse_ = 0;
  bool is_resting_ =
      false;       ///< The last Advance went on to its end, and nothing has happened since.
  int left_ = -1;  ///< The document that was left.
  bool uses_database_ = false;
};

}  // namespace toolsweep

#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/url.h"
#include "worker/browser/browser.h"
#include "worker/browser/console_log.h"
#include "worker/browser/network_log.h"

namespace toolsweep {

struct ToolReply {
  /// The `error` of a call that was given up.
  static constexpr std::string_view kSilence = "no answer came";

  bool completed = false;  ///< Says only that the tool returned, not that it worked.
  Json output;
  std::string error;
};

/// Where a script runs. The page's own scripts cannot see into the isolated world.
enum class World { kIsolated, kPage };

/// A tab with cookies and storage of its own, which can reach the given origins and nothing else.
/// It accepts every alert and confirmation.
class BrowserPage {
 public:
  /// `script` runs first in every document, in a world that the page's own scripts cannot see.
  /// Throws an Error if the browser has no WebMCP.
  BrowserPage(Browser& browser, const std::vector<Url>& origins, const std::string& script);
  BrowserPage(const BrowserPage&) = delete;
  BrowserPage& operator=(const BrowserPage&) = delete;
  ~BrowserPage();

  /// Loads a new document even if only the fragment differs. Throws a PageError if no server
  /// answers; an HTTP error is a page like any other.
  void Navigate(const std::string& url);

  /// The value of `expression`, awaited. Throws a PageError if it throws, or if the document goes
  /// away first.
  Json Evaluate(const std::string& expression, World world = World::kIsolated);
  /// Its two halves. The first returns a call of DevTools.
  int StartEvaluation(const std::string& expression, World world = World::kIsolated);
  Json FinishEvaluation(int call);

  /// Runs `script` first in every document, in the page's own world. What it passes to the global
  /// function `binding` goes to `listener`, which may Send but not Call.
  void Inject(const std::string& script, const std::string& binding,
              std::function<void(const Json& called)> listener);

  /// Calls a tool through the browser's own WebMCP, as an agent does.
  ToolReply InvokeTool(const std::string& name, const Json& input,
                       Millis limit = DevTools::kCallLimit);
  /// Its two halves, for a call that waits for a person. StartTool returns the call's id.
  std::string StartTool(const std::string& name, const Json& input);
  bool HasReply(const std::string& id) const { return replies_.contains(id); }
  ToolReply AwaitReply(const std::string& id, Millis limit = DevTools::kCallLimit);

  /// Any other command for this tab.
  Json Call(std::string_view method, const Json& params = Json::object());
  void Send(std::string_view method, const Json& params) {
    devtools_.Send(session_, method, params);
  }

  bool WaitUntil(const std::function<bool()>& done, Millis limit) {
    return devtools_.WaitUntil(done, limit);
  }
  void Pause(Millis time) {
    WaitUntil([] { return false; }, time);
  }

  Json Cookies();
  void ReplaceCookies(const Json& cookies);

  /// Empty if the browser no longer has it.
  std::string ResponseBody(const Request& request);

  /// A PNG in base64, or empty if the page cannot be drawn.
  std::string Screenshot();

  bool MayReach(const std::string& url) const;

  /// The origins that requests in the log were kept from reaching.
  std::set<std::string> BlockedOrigins() const;

  /// The HTTP status of the current document, or 0.
  int DocumentStatus() const;

  /// The tools that the document has registered now, by name.
  const std::map<std::string, Json>& tools() const { return tools_; }
  const std::string& url() const { return url_; }
  bool loading() const { return loading_; }

  /// True while the browser shows its own page in place of one that it could not load.
  bool shows_error_page() const { return shows_error_page_; }

  /// How many documents this tab has shown.
  int documents() const { return documents_; }

  /// The first exception that the document's scripts did not catch, or empty.
  const std::string& script_error() const { return console_.first_exception(); }
  ConsoleLog& console() { return console_; }
  NetworkLog& network() { return network_; }

 private:
  void OnEvent(const std::string& event, const Json& params);
  void OnPageEvent(const std::string& event, const Json& params);
  void OnRuntimeEvent(const std::string& event, const Json& params);
  void OnToolEvent(const std::string& event, const Json& params);

  DevTools& devtools_;
  std::set<std::string> origins_;
  std::string context_;
  std::string session_;
  std::string frame_;
  std::string loader_;
  std::string world_;
  std::string url_;
  bool loading_ = false;
  bool shows_error_page_ = false;
  int documents_ = 0;
  NetworkLog network_;
  ConsoleLog console_;
  std::function<void(const Json&)> on_binding_;
  std::map<std::string, Json> tools_;
  std::map<std::string, Json> replies_;
};

}  // namespace toolsweep

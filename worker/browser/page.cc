#include "worker/browser/page.h"

#include <algorithm>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::string_view kWorldName = "toolsweep";

/// A development server may compile the whole app before it sends the first page.
constexpr Millis kNavigationLimit{120000};

/// The proxy's errors say how a connection failed, and not why.
std::string WhyNotLoaded(const std::string& error, bool blocked) {
  if (blocked) return "it leads to a blocked origin";
  return Contains(error, "ERR_SOCKS") ? "net::ERR_CONNECTION_REFUSED" : error;
}

}  // namespace

BrowserPage::BrowserPage(Browser& browser, const std::vector<Url>& origins,
                         const std::string& script)
    : devtools_(browser.devtools()) {
  // Without the first rule, Chromium would exempt every port of this machine.
  std::vector<std::string> exempt = {"<-loopback>"};
  for (const Url& origin : origins) {
    origins_.insert(origin.Origin());
    if (browser.proxy().empty()) exempt.push_back(fmt::format("{}:{}", origin.host, origin.port));
  }
  const Json proxy = {{"proxyServer", browser.proxy().empty() ? kNowhereProxy : browser.proxy()},
                      {"proxyBypassList", Join(exempt, ",")}};
  context_ = StringAt(devtools_.Call("", "Target.createBrowserContext", proxy), "browserContextId");
  devtools_.Send("", "Browser.setDownloadBehavior",
                 {{"behavior", "deny"}, {"browserContextId", context_}});

  // A tab's main frame has the id of its target.
  const Json tab = {{"url", "about:blank"}, {"browserContextId", context_}};
  frame_ = StringAt(devtools_.Call("", "Target.createTarget", tab), "targetId");
  session_ = StringAt(
      devtools_.Call("", "Target.attachToTarget", {{"targetId", frame_}, {"flatten", true}}),
      "sessionId");

  for (const char* method : {"Inspector.enable", "Page.enable", "Runtime.enable", "Network.enable"})
    Send(method, Json::object());
  Send("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
  Send("Emulation.setDeviceMetricsOverride",
       {{"width", 1366}, {"height", 900}, {"deviceScaleFactor", 1}, {"mobile", false}});
  Send("Page.addScriptToEvaluateOnNewDocument", {{"source", script}, {"worldName", kWorldName}});
  try {
    Call("WebMCP.enable");
  } catch (const PageError&) {
    throw Error("{} has no native WebMCP; install Chromium 156 or later", browser.version());
  }
  // Last, because a constructor that throws would leave the listener dangling.
  devtools_.Listen(
      session_, [this](const std::string& event, const Json& params) { OnEvent(event, params); });
}

BrowserPage::~BrowserPage() {
  devtools_.StopListening(session_);
  try {
    devtools_.Send("", "Target.disposeBrowserContext", {{"browserContextId", context_}});
  } catch (...) {
    // The browser has gone, or is about to, and the tab with it.
  }
}

Json BrowserPage::Call(std::string_view method, const Json& params) {
  return devtools_.Call(session_, method, params);
}

void BrowserPage::Navigate(const std::string& url) {
  // Going to a fragment of the current document would load nothing.
  const std::optional<Url> target = Url::Parse(url);
  if (target && Contains(url, "#") && PlaceOf(url_) != kEmptyPagePath)
    Navigate(target->Origin().append(kEmptyPagePath));
  const int before = documents_;
  const Json result = devtools_.Call(session_, "Page.navigate", {{"url", url}}, kNavigationLimit);
  const std::string error = StringAt(result, "errorText");
  if (!error.empty() && error != "net::ERR_HTTP_RESPONSE_CODE_FAILURE") {
    const auto is_blocked = [&](const Request& request) {
      return request.id == StringAt(result, "loaderId") && !MayReach(request.url);
    };
    throw PageError("{} did not load: {}", url,
                    WhyNotLoaded(error, std::ranges::any_of(network_.requests(), is_blocked)));
  }
  if (!WaitUntil([&] { return documents_ > before; }, kNavigationLimit))
    throw PageError("{} did not load in time", url);
}

Json BrowserPage::Evaluate(const std::string& expression, World world) {
  return FinishEvaluation(StartEvaluation(expression, world));
}

int BrowserPage::StartEvaluation(const std::string& expression, World world) {
  if (!WaitUntil([this] { return !world_.empty(); }, DevTools::kCallLimit))
    throw PageError("the page runs no scripts");
  Json params = {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}};
  if (world == World::kIsolated) params["uniqueContextId"] = world_;
  return devtools_.Start(session_, "Runtime.evaluate", params);
}

Json BrowserPage::FinishEvaluation(int call) {
  // While the tab waits for another document, the browser holds commands back.
  WaitUntil([&] { return devtools_.IsAnswered(call); }, DevTools::kCallLimit);
  const Json reply = devtools_.Finish(call, loading_ ? kNavigationLimit : Millis{1000});
  if (const Json& details = Member(reply, "exceptionDetails"); !details.is_null()) {
    throw PageError("{}", ExceptionText(details));
  }
  return Member(Member(reply, "result"), "value");
}

void BrowserPage::Inject(const std::string& script, const std::string& binding,
                         std::function<void(const Json&)> listener) {
  on_binding_ = std::move(listener);
  Send("Runtime.addBinding", {{"name", binding}});
  Call("Page.addScriptToEvaluateOnNewDocument", {{"source", script}});
}

ToolReply BrowserPage::InvokeTool(const std::string& name, const Json& input, Millis limit) {
  return AwaitReply(StartTool(name, input), limit);
}

std::string BrowserPage::StartTool(const std::string& name, const Json& input) {
  replies_.clear();
  return StringAt(
      Call("WebMCP.invokeTool", {{"frameId", frame_}, {"toolName", name}, {"input", input}}),
      "invocationId");
}

ToolReply BrowserPage::AwaitReply(const std::string& id, Millis limit) {
  if (!WaitUntil([&] { return HasReply(id); }, limit)) {
    Send("WebMCP.cancelInvocation", {{"invocationId", id}});
    return {.error = std::string(ToolReply::kSilence)};
  }
  const Json& reply = replies_.at(id);
  const std::string status = StringAt(reply, "status");
  if (status == "Completed") {
    // Chromium hands over some answers, such as those that are not ASCII, as JSON text.
    const Json parsed = Json::parse(StringAt(reply, "output"), nullptr, /*allow_exceptions=*/false);
    return {.completed = true, .output = parsed.is_object() ? parsed : Member(reply, "output")};
  }
  const std::string thrown = ExceptionText(reply);
  return {.error = thrown.empty() ? StringAt(reply, "errorText", status) : thrown};
}

Json BrowserPage::Cookies() {
  return Member(devtools_.Call("", "Storage.getCookies", {{"browserContextId", context_}}),
                "cookies");
}

void BrowserPage::ReplaceCookies(const Json& cookies) {
  devtools_.Call("", "Storage.clearCookies", {{"browserContextId", context_}});
  devtools_.Call("", "Storage.setCookies", {{"cookies", cookies}, {"browserContextId", context_}});
}

std::string BrowserPage::ResponseBody(const Request& request) {
  try {
    const Json response = Call("Network.getResponseBody", {{"requestId", request.id}});
    return IsTrue(response, "base64Encoded") ? "" : StringAt(response, "body");
  } catch (const PageError&) {
    return "";
  }
}

std::string BrowserPage::Screenshot() {
  try {
    return StringAt(Call("Page.captureScreenshot", {{"optimizeForSpeed", true}}), "data");
  } catch (const PageError&) {
    return "";
  }
}

bool BrowserPage::MayReach(const std::string& url) const {
  const std::optional<Url> parsed = Url::Parse(url);
  return parsed && origins_.contains(parsed->Origin());
}

std::set<std::string> BrowserPage::BlockedOrigins() const {
  std::set<std::string> blocked;
  for (const Request& request : network_.requests()) {
    // A service worker may have answered in the origin's place.
    if (request.status == 0 && !MayReach(request.url))
      blocked.insert(Url::Parse(request.url)->Origin());
  }
  return blocked;
}

int BrowserPage::DocumentStatus() const {
  const std::vector<Request>& requests = network_.requests();
  const auto document =
      std::find_if(requests.rbegin(), requests.rend(),
                   [this](const Request& request) { return request.id == loader_; });
  return document == requests.rend() ? 0 : document->status;
}

void BrowserPage::OnEvent(const std::string& event, const Json& params) {
  if (event == "Inspector.targetCrashed") throw BrowserLost("the tab crashed");
  if (event.starts_with("Network.")) network_.Record(event, params);
  if (event.starts_with("Page.")) OnPageEvent(event, params);
  if (event.starts_with("Runtime.")) OnRuntimeEvent(event, params);
  if (event.starts_with("WebMCP.")) OnToolEvent(event, params);
}

void BrowserPage::OnPageEvent(const std::string& event, const Json& params) {
  const Json& frame = Member(params, "frame");
  if (event == "Page.javascriptDialogOpening") {
    Send("Page.handleJavaScriptDialog", {{"accept", true}});
  } else if (event == "Page.frameNavigated" && StringAt(frame, "id") == frame_) {
    ++documents_;
    shows_error_page_ = frame.contains("unreachableUrl");
    url_ =
        StringAt(frame, "unreachableUrl", StringAt(frame, "url") + StringAt(frame, "urlFragment"));
    loader_ = StringAt(frame, "loaderId");
    network_.OnNewDocument(loader_);
    console_.OnNewDocument();
    // The browser does not report the tools of the old document as removed.
    tools_.clear();
  } else if (StringAt(params, "frameId") == frame_) {
    if (event == "Page.navigatedWithinDocument") url_ = StringAt(params, "url");
    if (event == "Page.frameStartedLoading") loading_ = true;
    if (event == "Page.frameStoppedLoading") loading_ = false;
  }
}

void BrowserPage::OnRuntimeEvent(const std::string& event, const Json& params) {
  if (event == "Runtime.executionContextCreated") {
    const Json& context = Member(params, "context");
    if (StringAt(context, "name") == kWorldName &&
        StringAt(Member(context, "auxData"), "frameId") == frame_) {
      world_ = StringAt(context, "uniqueId");
    }
  } else if (event == "Runtime.executionContextsCleared") {
    world_.clear();
  } else if (event == "Runtime.bindingCalled") {
    on_binding_(params);
  } else {
    console_.Record(event, params);
  }
}

void BrowserPage::OnToolEvent(const std::string& event, const Json& params) {
  // A tool that navigates is answered twice, and the first answer is its own.
  if (event == "WebMCP.toolResponded") replies_.emplace(StringAt(params, "invocationId"), params);
  for (const Json& tool : Member(params, "tools")) {
    if (StringAt(tool, "frameId") != frame_) continue;
    if (event == "WebMCP.toolsAdded") tools_[StringAt(tool, "name")] = tool;
    if (event == "WebMCP.toolsRemoved") tools_.erase(StringAt(tool, "name"));
  }
}

}  // namespace toolsweep

#include <httplib.h>

#include "support/text.h"
#include "tests/bridge/bridged_site.h"

namespace toolsweep {
namespace {

using namespace std::string_literals;

const std::string kTagStart = R"(<script type="module" src="/.webmcp/bridge.js" )"
                              R"(data-packs="c2pa,mcp-server-client" data-mcp-url="/mcp")";
const std::string kTag = kTagStart + "></script>";
const std::string kPlainPage =
    "<!doctype html><html><head><title>Shop</title></head><body><h1>Welcome to our "
    "shop</h1></body></html>";
const httplib::Headers kNavigation = {{"Sec-Fetch-Dest", "document"},
                                      {"Sec-Fetch-Mode", "navigate"},
                                      {"Accept", "text/html,*/*;q=0.8"},
                                      {"Accept-Encoding", "gzip, br"}};
const httplib::Headers kScriptsFetch = {
    {"Sec-Fetch-Dest", "empty"}, {"Sec-Fetch-Mode", "cors"}, {"Accept-Encoding", "gzip, br"}};

Json WithHeader(const std::string& name, const std::string& value) {
  return {{"headers", {{name, value}}}};
}

httplib::Headers NavigationWith(const std::string& name, const std::string& value) {
  httplib::Headers headers = kNavigation;
  headers.emplace(name, value);
  return headers;
}

class Injection : public BehindEachEdge {
 protected:
  httplib::Response Get(const std::string& path, const httplib::Headers& headers = kNavigation) {
    const httplib::Result result = client_.Get(path, headers);
    EXPECT_TRUE(result) << path << ": " << result.error();
    return result ? *result : httplib::Response();
  }

  /// What a browser gets for a page that the origin serves so.
  std::string Through(std::string_view body, const Json& options = Json::object()) {
    origin_.Serve("page.html", body, options);
    return Get("/page.html").body;
  }

  OriginServer origin_;
  BridgeEdge edge_{GetParam(), origin_.url(), {"--origin-trial", "dG9rZW4="}};
  httplib::Client client_{edge_.url()};
};

TEST_P(Injection, EachPageGetsTheTagOnceAndKeepsEveryByte) {
  for (const std::string& page : {
           kPlainPage,
           "<HTML><HEAD LANG=en></HEAD><BODY>Shouting</BODY></HTML>\r\n"s,
           "<!doctype html><title>No head</title><p>and no body"s,
           "\xEF\xBB\xBF<p>A byte order mark"s,
           R"(<!-- <head> --><head><script>print("</head></body>")</script></head><head></head>)"s,
           "<p>" + std::string(300000, 'x'),
       }) {
    EXPECT_EQ(Through(page), page + kTag) << Shorten(page, 40);
  }
  for (const char* type : {"text/html; charset=iso-8859-1", "TEXT/HTML;charset=Shift_JIS",
                           "text/html; charset=unheard-of", "text/html"}) {
    const std::string page = "<p title=\"\xE9\x93\xFA\">caf\xE9 \x93\xFA\x96\x7B \xFF</p>";
    EXPECT_EQ(Through(page, WithHeader("content-type", type)), page + kTag) << type;
  }
  for (const char* how : {"offers", "encoding"})
    EXPECT_EQ(Through(kPlainPage, {{how, "gzip"}}), kPlainPage + kTag) << how;
  EXPECT_EQ(Through(kPlainPage, {{"offers", "br"}}), kPlainPage + kTag);
  EXPECT_EQ(Get("/page.html", {}).body, kPlainPage + kTag) << "as curl asks";

  const std::string has_it = "<head>" + kTag + "</head>";
  EXPECT_EQ(Through(has_it), has_it);
  const std::string reordered = R"(<script src="/.webmcp/bridge.js" type="module"></script>)";
  EXPECT_EQ(Through(reordered), reordered);
  const std::string error_page = Through(kPlainPage, {{"status", 404}});
  EXPECT_EQ(error_page, GetParam() == "nginx" ? kPlainPage : kPlainPage + kTag);
}

TEST_P(Injection, TheTagBearsTheNonceThatScriptsNeed) {
  const auto nonce_under = [&](const std::string& header, const std::string& policy) {
    const std::string body = Through("<p>", WithHeader(header, policy));
    return body.substr(std::min(body.size(), 3 + kTagStart.size()));
  };
  const std::string enforced = "content-security-policy";
  for (const char* policy : {"script-src 'self' 'nonce-a+B/9_-='", "default-src 'nonce-a+B/9_-='",
                             "style-src 'nonce-no'; SCRIPT-SRC 'strict-dynamic' 'nonce-a+B/9_-='",
                             "default-src 'nonce-no'; script-src 'nonce-a+B/9_-='",
                             "script-src 'nonce-no';script-src-elem 'nonce-a+B/9_-='"}) {
    EXPECT_EQ(nonce_under(enforced, policy), R"( nonce="a+B/9_-="></script>)") << policy;
  }
  EXPECT_EQ(nonce_under(enforced + "-report-only", "script-src 'nonce-x'"),
            R"( nonce="x"></script>)");
  for (const char* policy :
       {"script-src 'self'; style-src 'nonce-no'", "script-src 'nonce-\"><b>'"})
    EXPECT_EQ(nonce_under(enforced, policy), "></script>") << policy;
}

TEST_P(Injection, AllElsePassesUnchanged) {
  for (const char* type :
       {"application/json", "text/plain", "image/svg+xml", "application/xhtml+xml"})
    EXPECT_EQ(Through(kPlainPage, WithHeader("content-type", type)), kPlainPage) << type;
  EXPECT_EQ(Through(kPlainPage, WithHeader("content-disposition", "attachment")), kPlainPage);
  for (const std::string& wide : {"\xFF\xFE<\0p\0>\0"s, "\xFE\xFF\0<\0p\0>"s})
    EXPECT_EQ(Through(wide), wide);
  EXPECT_EQ(Through("<\0p\0>\0"s, WithHeader("content-type", "text/html; charset=UTF-16LE")),
            "<\0p\0>\0"s);

  origin_.Serve("row.html", "<tr><td>A piece of a page</td></tr>");
  EXPECT_EQ(Get("/row.html", kScriptsFetch).body, "<tr><td>A piece of a page</td></tr>");
  origin_.Serve("data.php", "{}", WithHeader("content-type", "text/html"));
  EXPECT_EQ(Get("/data.php", {}).body, "{}");

  origin_.Serve("app.js", std::string(5000, ';'), {{"offers", "br"}});
  httplib::Client direct(origin_.url());
  direct.set_decompress(false);
  client_.set_decompress(false);
  const httplib::Response script = Get("/app.js", kScriptsFetch);
  EXPECT_EQ(script.body, direct.Get("/app.js", kScriptsFetch)->body);
  EXPECT_EQ(script.get_header_value("Content-Encoding"), "br");
  EXPECT_EQ(script.get_header_value("ETag"), "\"first\"");
  EXPECT_FALSE(script.has_header("Origin-Trial"));

  const std::string upload(3 << 20, 'u');
  client_.set_url_encode(false);
  for (const httplib::Headers& headers : {kNavigation, kScriptsFetch}) {
    EXPECT_TRUE(client_.Post("/echo?a=%2F+b", headers, upload, "text/plain")->body ==
                fmt::format("POST /echo?a=%2F+b {} {}", edge_.url().substr(7), upload));
  }
}

TEST_P(Injection, RangesValidatorsAndRedirectsKeepTheirMeaning) {
  origin_.Serve("page.html", kPlainPage);
  const httplib::Response whole = Get("/page.html");
  EXPECT_EQ(whole.get_header_value("ETag"), "W/\"first\"");
  EXPECT_EQ(whole.get_header_value("Origin-Trial"), "dG9rZW4=");

  const httplib::Response part = Get("/page.html", NavigationWith("Range", "bytes=15-40"));
  EXPECT_EQ(part.status, 206);
  EXPECT_EQ(part.body, kPlainPage.substr(15, 26));

  const httplib::Response cached =
      Get("/page.html", NavigationWith("If-None-Match", "W/\"first\""));
  EXPECT_EQ(cached.status, 304);
  EXPECT_EQ(cached.body, "");

  // On one connection, so that a stray body would spoil the next answer.
  client_.set_keep_alive(true);
  const httplib::Result head = client_.Head("/page.html", kNavigation);
  EXPECT_EQ(head->status, 200);
  EXPECT_NE(head->get_header_value("Content-Length"), std::to_string(kPlainPage.size()));
  EXPECT_EQ(Get("/page.html").body, kPlainPage + kTag);

  origin_.Serve("old.html", kPlainPage, {{"status", 302}, {"headers", {{"location", "/new"}}}});
  const httplib::Response moved = Get("/old.html");
  EXPECT_EQ(moved.get_header_value("Location"), "/new");
  EXPECT_EQ(moved.body, kPlainPage);

  EXPECT_EQ(Get("/.webmcp/bridge.js").get_header_value("Cache-Control"), "no-cache");
  for (const char* path : {"/.webmcp/", "/.webmcp/tag", "/.webmcp/missing.js", "/nginx/nginx.conf"})
    EXPECT_GE(Get(path, kScriptsFetch).status, 403) << path;
}

TEST_P(Injection, PagesEventsAndSocketsFlowAsTheyCome) {
  const std::string start = "<!doctype html><head><title>Slow</title></head><h1>First</h1>";
  origin_.Serve("slow.html", start + "<p>Second</p>", {{"holdAt", start.size()}});
  origin_.Serve("events", "data: one\n\ndata: two\n\n",
                {{"holdAt", 11}, {"headers", {{"content-type", "text/event-stream"}}}});
  BridgeVisitor visitor({edge_.url()});
  visitor.page().Call("Page.navigate", {{"url", edge_.url() + "/slow.html"}});
  ASSERT_TRUE(visitor.Await("document.body?.textContent === 'First'"));
  visitor.Run("fetch('/release', {method: 'POST'})");
  const std::vector<std::string> tools = {"inspect_image_c2pa", "scan_images_c2pa"};
  EXPECT_EQ(visitor.AwaitTools(tools), tools);
  EXPECT_EQ(visitor.Run("document.body.textContent + document.scripts.length"), "FirstSecond1");

  EXPECT_EQ(visitor.Run(R"(new Promise((resolve) => {
    const source = new EventSource('/events');
    source.onmessage = ({data}) => data === 'one' ? fetch('/release') : (source.close(), resolve(data));
  }))"),
            "two");
  EXPECT_EQ(visitor.Run(R"(new Promise((resolve) => {
    const socket = new WebSocket('/chat');
    socket.onopen = () => socket.send('hello');
    socket.onmessage = socket.onerror = ({data}) => resolve(data);
  }))"),
            "heard hello");
}

TEST_P(Injection, WithoutWebMcpNothingMoreIsLoaded) {
  origin_.Serve("index.html",
                "<script>delete Document.prototype.modelContext;"
                "delete Navigator.prototype.modelContext</script>");
  BridgeVisitor visitor({edge_.url()});
  visitor.Open("/");
  // Once this has been there and back, so would anything that the bridge had asked for before.
  visitor.Run("import('/.webmcp/bridge.js').then(() => fetch('/release'))");
  std::vector<std::string> loaded;
  for (const Request& request : visitor.page().network().requests()) {
    if (Contains(request.url, "mcp")) loaded.push_back(PlaceOf(request.url));
  }
  EXPECT_THAT(loaded, testing::ElementsAre("/.webmcp/bridge.js"));
}

INSTANTIATE_TEST_SUITE_P(Edge, Injection, BehindEachEdge::Edges(), BehindEachEdge::Name);

}  // namespace
}  // namespace toolsweep

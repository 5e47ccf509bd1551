#include <httplib.h>

#include "shards/manifest.h"
#include "support/text.h"
#include "tests/bridge/bridged_site.h"
#include "tests/testing/free_port.h"
#include "tests/testing/program.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A repository that has been through the inventory, for a site at `base_url`.
class SweptSite {
 public:
  SweptSite(const fs::path& source, const std::string& base_url) {
    fs::copy(source, repo_.root(), fs::copy_options::recursive);
    repo_.CommitAll();
    Sweep({"inventory"});
    Edit([&](Json& manifest) { manifest["app"]["baseUrl"] = base_url; });
    Sweep({"policy", "no-commit", "--disposable-data"});
  }

  const TempRepo& repo() const { return repo_; }

  /// Gives all that it prints.
  std::string Sweep(std::vector<std::string> arguments, int status = 0) const {
    const CommandResult result = Toolsweep(repo_.root(), std::move(arguments));
    EXPECT_EQ(result.status, status) << result.out << result.err;
    return result.out + result.err;
  }

  Json State() const { return ParseJson(repo_.Read(kManifestFile), kManifestFile); }

  void Edit(const std::function<void(Json&)>& change) const {
    Json manifest = State();
    change(manifest);
    repo_.Write(kManifestFile, PrettyJson(manifest));
  }

  void SetKey(const std::string& id, const char* key, const Json& value) const {
    Edit([&](Json& manifest) {
      for (Json& tool : manifest["tools"]) {
        if (IdOf(tool) == id) tool[key] = value;
      }
    });
  }

  /// "search_guides verified" for each tool.
  std::set<std::string> Statuses() const {
    std::set<std::string> lines;
    const Json manifest = State();
    for (const Json& tool : manifest["tools"])
      lines.insert(IdOf(tool) + " " + StringAt(tool, "status"));
    return lines;
  }

  std::string Changes() const { return repo_.Shell("git status --porcelain -- . ':!.webmcpify'"); }

 private:
  static constexpr const char* kManifestFile = ".webmcpify/manifest.json";
  TempRepo repo_;
};

class ManifestPack : public BehindEachEdge {};

TEST_P(ManifestPack, TheExamplesStaticSiteIsVerifiedWithNoEdit) {
  const fs::path source = SourceFolder() / "examples/helpdesk/apps/site";
  const std::string port = std::to_string(FreeLoopbackPort());
  const std::string origin = "http://127.0.0.1:" + port;
  Child server({.arguments = {"node", source / "server.js"}, .environment = {{"PORT", port}}});
  while (!httplib::Client(origin).Get("/")) ASSERT_FALSE(server.Wait(Millis(20)));

  const SweptSite site(source, origin);
  site.Sweep({"approve", "--read-only", "--client"});
  site.Sweep({"approve", "add_suggestion", "--note", "Test data"});
  const BridgeEdge edge(GetParam(), origin, {}, site.repo().root());
  EXPECT_EQ(edge.written()["leftOut"], Json::array());

  site.Sweep({"verify", "--bridge", edge.url()});
  EXPECT_THAT(site.Statuses(), ElementsAre("add_suggestion verified", "search_guides verified",
                                           "toggle_dark_theme verified"));
  EXPECT_THAT(httplib::Client(origin).Get("/api/suggestions")->body, HasSubstr("topic"));
  EXPECT_THAT(site.Sweep({"run"}), HasSubstr("Phase: done"));
  EXPECT_EQ(site.Changes(), "");
}

INSTANTIATE_TEST_SUITE_P(Edge, ManifestPack, BehindEachEdge::Edges(), BehindEachEdge::Name);

/// The same id is harmless on one page and closes the account on the other.
void ServeReadingRoom(const OriginServer& origin) {
  origin.Serve("index.html", R"(<!doctype html><html><body><h1>Reading room</h1>
    <button id="go">Dark theme</button>
    <button class="size">Large print</button><button class="size" disabled>Small print</button>
    <button id="mute">Mute sounds</button>
    <form action="/found.html"><label>Search books <input name="q"></label><button>Search</button></form>
    <script>
      const remember = (key) => { localStorage.setItem(key, 'on'); document.body.append(key); };
      document.getElementById('go').addEventListener('click', () => remember('dark'));
      document.querySelector('.size').addEventListener('click', () => remember('large'));
      document.getElementById('mute').addEventListener('click', () => remember('mute'));
    </script></body></html>)");
  origin.Serve("found.html", "<!doctype html><html><body><h1>Three books</h1></body></html>");
  origin.Serve("account.html", R"(<!doctype html><html><body>
    <button id="go">Delete account</button>
    <script>
      document.getElementById('go').addEventListener('click', () => fetch('/account', {method: 'DELETE'}));
    </script></body></html>)");
}

TEST(ManifestPackGate, OnlyWhatIsApprovedIsServedAndOnlyWhereItsControlIs) {
  using Names = std::vector<std::string>;
  const OriginServer origin;
  ServeReadingRoom(origin);
  const SweptSite site(origin.folder(), origin.url());
  const BridgeEdge edge("nginx", origin.url(), {"--packs", "manifest"}, site.repo().root());
  EXPECT_EQ(edge.written()["tools"], Json::array());

  site.Sweep({"reject", "mute_sounds"});
  site.Sweep({"approve", "--read-only", "--client"});
  site.SetKey("delete_account", "status", "approved");
  Json written = edge.Write();
  EXPECT_THAT(StringsAt(written, "tools"), ElementsAre("update_dark_theme", "search_books"));
  ASSERT_EQ(written["leftOut"].size(), 2U) << written["leftOut"];
  EXPECT_THAT(StringAt(written["leftOut"][0], "reason"), HasSubstr("gate"));
  EXPECT_EQ(written["leftOut"][1]["id"], "update_large_print");
  EXPECT_EQ(written["leftOut"][1]["needsSourceEdit"], true);
  site.Sweep({"reject", "delete_account"});

  BridgeVisitor visitor({edge.url()});
  visitor.Open("/");
  const Names served = {"search_books", "update_dark_theme"};
  ASSERT_EQ(visitor.AwaitTools(served), served);
  // The other page's button at the other page's address, with the runtime known to be at work.
  visitor.Run("history.pushState(null, '', '/account.html'); go.textContent = 'Delete account'");
  EXPECT_EQ(visitor.AwaitTools({}), Names());

  EXPECT_THAT(site.Sweep({"verify"}, 1), HasSubstr("toolsweep verify --bridge URL"));
  site.Sweep({"verify", "--bridge", edge.url()});
  EXPECT_THAT(site.Statuses(), ElementsAre("delete_account rejected", "mute_sounds rejected",
                                           "search_books verified", "update_dark_theme verified",
                                           "update_large_print approved"));
  EXPECT_EQ(site.Changes(), "");

  EXPECT_THAT(site.Sweep({"reject", "search_books"}),
              HasSubstr("The bridge still serves search_books"));
  EXPECT_THAT(site.Sweep({"check"}, 1), HasSubstr("search_books is still served"));
  edge.Write();
  EXPECT_EQ(site.State()["pipeline"]["blockers"], Json::array());

  // The rest goes into the source, whose runtime then works beside the bridge's.
  site.Sweep({"integrate"});
  site.repo().Shell("cp -r *.html webmcp " + ShellWord(origin.folder().string()));
  BridgeVisitor later({edge.url()});
  later.Open("/");
  const Names both = {"update_dark_theme", "update_large_print"};
  EXPECT_EQ(later.AwaitTools(both), both);
  EXPECT_EQ(later.Call("update_dark_theme")["status"], "ok");
  EXPECT_EQ(later.Call("update_large_print")["status"], "ok");
}

TEST(ManifestPackGate, AppsThatShareAnOriginAreEachKeptToTheirOwnPath) {
  FileMap files;
  for (const char* app : {"blog", "shop"}) {
    files[fmt::format("{}/index.html", app)] = fmt::format(
        "<!doctype html><body><button id=go>Pin {0}</button><script>document.getElementById('go')"
        ".addEventListener('click', () => localStorage.setItem('{0}', 'on'))</script></body>",
        app);
  }
  const TempRepo source(files);
  const SweptSite site(source.root(), "http://127.0.0.1/");
  site.Sweep({"approve", "--client"});
  const TempDir out;
  EXPECT_THAT(site.Sweep({"bridge", "--out", out.path()}, 2),
              HasSubstr("blog, shop. Name with --app"));
  const std::vector<std::string> both = {"bridge", "--out", out.path(), "--app",
                                         "blog",   "--app", "shop"};
  EXPECT_THAT(site.Sweep(both, 2), HasSubstr("its own path"));

  site.Edit([](Json& manifest) {
    for (Json* app : {&manifest["app"], &manifest["apps"].front()})
      (*app)["baseUrl"] = fmt::format("http://127.0.0.1/{}/", StringAt(*app, "id"));
  });
  EXPECT_THAT(site.Sweep(both), HasSubstr("It serves 2 tools"));
  const Json tools = site.State()["tools"];
  EXPECT_THAT(StringAt(tools[0]["bridged"]["drive"], "page"), HasSubstr("(?:/blog("));
  EXPECT_THAT(StringAt(tools[1]["bridged"]["drive"], "page"), HasSubstr("(?:/shop("));
}

}  // namespace
}  // namespace toolsweep

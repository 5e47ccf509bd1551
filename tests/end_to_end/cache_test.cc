// The cache only saves time: whatever was edited, an inventory with it equals one without.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <random>

#include "shards/state_dir.h"
#include "support/text.h"
#include "tests/testing/program.h"
#include "tests/testing/temp_repo.h"

namespace toolsweep {
namespace {

class CachedInventory : public testing::Test {
 protected:
  /// Gives the tools, and leaves the number of areas that went to a worker in `analysed_`.
  Json Inventory(const TempDir& cache, std::vector<std::string> scope = {}) {
    scope.insert(scope.begin(), "inventory");
    Command command = ToolsweepCommand(repo_.root(), scope);
    command.environment["XDG_CACHE_HOME"] = cache.path();
    const CommandResult result = RunCommand(command, std::chrono::minutes(5));
    EXPECT_EQ(result.status, 0) << result.err;
    constexpr std::string_view kProgress = "inventory: 0/";
    const std::size_t at = result.err.find(kProgress);
    analysed_ = at == std::string::npos ? 0 : std::stoi(result.err.substr(at + kProgress.size()));
    has_surveyed_ = Contains(result.err, "map: 0/");
    const Json state = ParseJson(repo_.Read(kManifestPath), "the manifest");
    return {{"areas", state["areas"]},
            {"tools", state["tools"]},
            {"coverage", state["routeCoverage"]},
            {"unread", state["pipeline"]["unread"]}};
  }

  /// Runs both from the same manifest, and returns the tools by their source files.
  std::map<std::string, Json> ExpectWarmEqualsCold() {
    const std::string before = repo_.Read(kManifestPath);
    const Json cold = Inventory(TempDir());
    repo_.Write(kManifestPath, before);
    EXPECT_EQ(Json::diff(cold, Inventory(cache_)), Json::array());
    std::map<std::string, Json> tools;
    for (const Json& tool : cold["tools"]) tools[OwnFile(tool)] = tool;
    return tools;
  }

  void Replace(const std::string& path, std::string_view from, std::string_view to) const {
    ASSERT_THAT(repo_.Read(path), testing::HasSubstr(std::string(from)));
    repo_.Write(path, ReplaceAll(repo_.Read(path), from, to));
  }

  TempRepo repo_;
  TempDir cache_;
  int analysed_ = 0;
  bool has_surveyed_ = false;
};

class CachedShop : public CachedInventory {
 protected:
  CachedShop() {
    const FileMap files = {
        {"package.json", R"({"dependencies": {"react": "19"}, "devDependencies": {"vite": "7"}})"},
        {"tsconfig.json", R"({"compilerOptions": {"paths": {"@api": ["./lib/api.ts"]}}})"},
        {"index.html", R"(<script type="module" src="/src/main.tsx"></script>)"},
        {"src/main.tsx", "import './cart/Cart'; import './news/News'; import './help/Help';"},
        {"lib/api.ts", "export const send = () => fetch('/cart', {method: 'PUT'});"},
        {"lib/other.ts", "export const send = () => fetch('/other', {method: 'PATCH'});"},
        {"src/cart/Cart.tsx",
         "import {send} from '@api';\n"
         "export const Cart = () => <button onClick={send}>Save cart</button>;"},
        {"src/news/News.tsx",
         "export const News = () =>\n"
         "  <button onClick={() => fetch('/news', {method: 'POST'})}>Subscribe</button>;"},
        {"src/help/Help.tsx", "export const Help = () => <p>Help</p>;"}};
    for (const auto& [path, text] : files) repo_.Write(path, text);
    repo_.CommitAll();
    Inventory(cache_);
  }

  std::string RequestOfCart() {
    return CompactJson(ExpectWarmEqualsCold()["src/cart/Cart.tsx"]["effects"]);
  }
};

TEST_F(CachedShop, AnalysesNothingWhenNothingThatMattersHasChanged) {
  ASSERT_GT(analysed_, 0);
  const std::string manifest = repo_.Read(kManifestPath);
  Inventory(cache_);
  EXPECT_EQ(analysed_, 0);
  EXPECT_EQ(repo_.Read(kManifestPath), manifest);

  Replace("src/help/Help.tsx", "<p>Help", "<p>Ask us");
  ExpectWarmEqualsCold();
  EXPECT_EQ(analysed_, 0);

  fs::remove_all(repo_.root() / kStateFolder);
  EXPECT_EQ(Inventory(cache_)["tools"], Json::parse(manifest)["tools"]);
  EXPECT_EQ(analysed_, 0);
}

TEST_F(CachedShop, OutlivesAChangeToHowTheAppIsRun) {
  Json manifest = ParseJson(repo_.Read(kManifestPath), "the manifest");
  manifest["app"]["baseUrl"] = "http://localhost:4999";
  manifest["app"]["authFixtures"]["admin"]["account"] = "admin@example.test";
  repo_.Write(kManifestPath, PrettyJson(manifest));
  ExpectWarmEqualsCold();
  EXPECT_FALSE(has_surveyed_);
  EXPECT_EQ(analysed_, 0);
}

TEST_F(CachedInventory, SurveysAgainAfterAnEditToAPageOnlyIfItsGuardsChange) {
  const std::string page = "pages/cart.tsx";
  repo_.Write("package.json", R"({"dependencies": {"react": "19", "next": "15"}})");
  repo_.Write(page, R"(export default function Cart() {
    return <button onClick={() => fetch('/cart', {method: 'PUT'})}>Save cart</button>; })");
  repo_.CommitAll();
  Inventory(cache_);
  Replace(page, "'/cart'", "'/bag'");
  EXPECT_EQ(ExpectWarmEqualsCold()[page]["auth"], "none");
  EXPECT_FALSE(has_surveyed_);

  Replace(page, "return <", "if (!user) redirect('/login');\n return <");
  EXPECT_EQ(ExpectWarmEqualsCold()[page]["auth"], "session");
  EXPECT_TRUE(has_surveyed_);
}

TEST_F(CachedShop, FollowsAnEditToAFileThatIsOnlyImported) {
  // The same size and the same time of modification.
  const auto modified = fs::last_write_time(repo_.root() / "lib/api.ts");
  Replace("lib/api.ts", "/cart", "/bags");
  fs::last_write_time(repo_.root() / "lib/api.ts", modified);
  EXPECT_THAT(RequestOfCart(), testing::HasSubstr("/bags"));
  EXPECT_EQ(analysed_, 1);
}

TEST_F(CachedShop, FollowsSettingsAndNewFilesThatRedirectAnImport) {
  Replace("tsconfig.json", "api.ts", "other");
  EXPECT_THAT(RequestOfCart(), testing::HasSubstr("/other"));
  repo_.Write("lib/other", "not a script");
  EXPECT_THAT(RequestOfCart(), testing::Not(testing::HasSubstr("/other")));
}

TEST_F(CachedShop, SeesAFileThatComesToUseAComponent) {
  Replace("src/cart/Cart.tsx", "() => <button onClick={send}>",
          "({go}) => <button onClick={() => go()}>");
  ExpectWarmEqualsCold();
  repo_.Write("src/help/Help.tsx",
              "import {Cart} from '../cart/Cart';\n"
              "export const Help = () => <Cart go={() => fetch('/help', {method: 'POST'})} />;");
  Json tools;
  for (const auto& entry : ExpectWarmEqualsCold()) tools.push_back(entry.second);
  EXPECT_THAT(CompactJson(tools), testing::HasSubstr("/help"));
}

TEST_F(CachedShop, SeesEachWayInWhichTheListOfFilesChanges) {
  const auto has_tool_in = [&](const std::string& path) {
    const bool has = ExpectWarmEqualsCold().contains(path);
    // This one keeps the list, now that nothing has just been written.
    Inventory(cache_);
    return has;
  };
  fs::create_directories(repo_.root() / "src/empty/inner");
  const std::string late = "src/empty/inner/Late.tsx";
  EXPECT_FALSE(has_tool_in(late));
  repo_.Write(late, ReplaceAll(repo_.Read("src/news/News.tsx"), "/news", "/late"));
  EXPECT_TRUE(has_tool_in(late));
  repo_.Write(".git/info/exclude", "Late.tsx\n");
  EXPECT_FALSE(has_tool_in(late));
  repo_.Write("src/.gitignore", ".gitignore\n!Late.tsx\n");
  EXPECT_TRUE(has_tool_in(late));
  repo_.Shell("echo .gitignore > src/.gitignore");
  EXPECT_FALSE(has_tool_in(late));
  repo_.Shell("git add --force " + late);
  EXPECT_TRUE(has_tool_in(late));
  fs::remove(repo_.root() / late);
  EXPECT_FALSE(has_tool_in(late));
}

TEST_F(CachedShop, RestoresWhatWasDeletedFromTheManifest) {
  Json state = Json::parse(repo_.Read(kManifestPath));
  state["tools"].erase(0);
  repo_.Write(kManifestPath, PrettyJson(state));
  EXPECT_EQ(ExpectWarmEqualsCold().size(), 2);
}

TEST_F(CachedShop, DoesNotForgetAnEditOutsideTheScope) {
  Replace("lib/api.ts", "/cart", "/bags");
  Inventory(cache_, {"--path", "src/news/**"});
  EXPECT_THAT(CompactJson(Inventory(cache_, {"--path", "src/**"})), testing::HasSubstr("/bags"));
}

TEST_F(CachedShop, SurvivesDamageToEachOfItsFiles) {
  std::vector<fs::path> entries;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(cache_.path())) {
    if (entry.is_regular_file()) entries.push_back(entry);
  }
  ASSERT_GE(entries.size(), 3);
  for (const fs::path& entry : entries) {
    std::string bytes = ReadFile(entry);
    for (std::size_t at = bytes.size() / 3; at < bytes.size(); at += 7) bytes[at] ^= 1;
    PublishFile(entry, bytes);
    Replace("lib/api.ts", "/cart", "/cart/x");
    ExpectWarmEqualsCold();
  }
}

/// Every app of the example, under edits that move, spoil and mend code at random.
TEST_F(CachedInventory, EqualsAColdOneAfterSeededEdits) {
  const fs::path example = SourceFolder() / "examples/helpdesk";
  const std::string listing =
      repo_.Shell(fmt::format("git -C '{}' ls-files ':!*lock.json'", example.string()));
  std::vector<std::string> sources;
  for (const std::string_view path : Split(listing, '\n')) {
    repo_.Write(path, ReadFile(example / path));
    if (!path.ends_with("package.json") && !path.ends_with(".css")) sources.emplace_back(path);
  }
  Inventory(cache_);

  std::mt19937 random(7);
  const char* wanted = std::getenv("TOOLSWEEP_CACHE_EDITS");
  int spared = 0;
  for (int edit = wanted != nullptr ? std::atoi(wanted) : 24; edit > 0 && !HasFailure(); --edit) {
    const std::string& path = sources[random() % sources.size()];
    const std::string& other = sources[random() % sources.size()];
    const std::string text = repo_.Read(path);
    const std::size_t line = std::min(text.find('\n', random() % (text.size() + 1)), text.size());
    const std::size_t next = std::min(text.find('\n', line + 1), text.size());
    const std::array<std::string, 6> versions = {
        "\n" + text,
        text.substr(0, line) + text.substr(next),
        text.substr(0, next) + text.substr(line),
        ReplaceAll(ReplaceAll(text, "POST", "DELETE"), "/", "/x/"),
        repo_.Read(other),
        ReadFile(example / path)};
    const std::size_t version = random() % versions.size();
    SCOPED_TRACE(fmt::format("version {} of {}", version, path));
    repo_.Write(path, versions[version]);
    ExpectWarmEqualsCold();
    spared += analysed_ <= 2 ? 1 : 0;
  }
  EXPECT_GT(spared, 0) << "the cache was never used";
}

}  // namespace
}  // namespace toolsweep

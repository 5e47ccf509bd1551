#include "tests/end_to_end/board_site.h"

#include <chrono>
#include <thread>

#include "shards/tool.h"
#include "support/text.h"
#include "tests/testing/program.h"
#include "tests/testing/tool_entries.h"

namespace toolsweep {
namespace {

constexpr const char* kBoardTools = R"({
  "add": {"properties": {"text": {"type": "string"}, "detail": {"type": "string"}},
    "required": ["text"], "undo": {"kind": "remove"},
    "examples": {"valid": {"text": "Test note", "detail": "Some particulars"}, "invalid": {}},
    "effects": [{"kind": "request", "method": "POST", "path": "/api/add"}],
    "drive": {"control": "#add", "commit": "submit",
      "fields": [{"param": "text", "name": "text"}, {"param": "detail", "name": "detail"}]}},
  "star": {"properties": {"key": {"type": "string"}}, "required": ["key"], "undo": {"kind": "repeat"},
    "examples": {"valid": {"key": "Apples"}, "invalid": {}},
    "drive": {"control": "[data-star]", "commit": "click", "row": true}},
  "rename": {"properties": {"title": {"type": "string"}, "colour": {"type": "string"}},
    "required": ["title"], "undo": {"kind": "restore"},
    "examples": {"valid": {"title": "New title", "colour": "*"}, "invalid": {}},
    "drive": {"control": "#rename", "commit": "submit",
      "fields": [{"param": "title", "name": "title"}, {"param": "colour", "name": "colour"}]}},
  "contact": {"properties": {"message": {"type": "string"}}, "required": ["message"],
    "examples": {"valid": {"message": "Hello there"}, "invalid": {}},
    "drive": {"control": "#contact", "commit": "submit",
      "fields": [{"param": "message", "name": "message"}]}},
  "filter": {"mutating": false, "properties": {"show": {"type": "string"}}, "required": ["show"],
    "examples": {"valid": {"show": "Starred"}, "invalid": {}},
    "drive": {"control": "#filter", "commit": "change", "fields": [{"param": "show"}]}},
  "search": {"mutating": false, "properties": {"words": {"type": "string"}}, "required": ["words"],
    "examples": {"valid": {"words": "Pears"}, "invalid": {}},
    "drive": {"control": "#search", "commit": "change", "fields": [{"param": "words"}]}},
  "theme": {"mutating": "client", "drive": {"control": "#theme", "commit": "click"}},
  "list": {"mutating": false, "examples": {"valid": {}, "invalid": null},
    "drive": {"read": "#list li", "row": true}}})";

constexpr const char* kBoardSocket = R"(<script>function socket() {{
  const link = new WebSocket("{}".replace("http", "ws"));
  setInterval(() => link.send("ping"), 5000);
  link.onmessage = (event) => event.data !== "pong" && app.load();
  return (call, body) => link.send(JSON.stringify(["{}", call, JSON.stringify(body)]));
}}</script>)";

void ChangeBoard(Json& data, const std::string& call, const Json& given, const std::string& quirk) {
  Json& notes = data["notes"];
  const Json id = given.contains("id") ? given["id"] : Json(1);
  const auto note = std::ranges::find(notes, id, [](const Json& each) { return each["id"]; });
  if (call == "add") {
    if (quirk == "replaces") notes.clear();
    for (int copies = quirk == "duplicates" ? 2 : 1; copies > 0; --copies) {
      data["lastId"] = data["lastId"].get<int>() + 1;
      notes.push_back({{"id", data["lastId"]}, {"text", StringAt(given, "text")}});
    }
  } else if (call == "star" || call == "toggle" || call == "peek") {
    Json& starred = (quirk == "stars-last" ? notes.back() : *note)["starred"];
    starred = starred == false;
  } else if (call == "remove" && quirk == "removes-all") {
    notes.clear();
  } else if (call == "remove" && quirk != "keeps-removed" && note != notes.end()) {
    notes.erase(note);
  } else if (call == "settings") {
    data["title"] = given["title"];
    if (quirk != "drops-colour") data["colour"] = given["colour"];
  }
}

}  // namespace

BoardSite::BoardSite()
    : socket_([this](const std::string& message) {
        if (message == "ping") return "pong";
        const Json call = ParseJson(message, "a message");
        Answer(call[0], call[1], call[2]);
        return "changed";
      }) {}

Json BoardSite::FirstData() {
  return ParseJson(R"({"title": "Fruit", "colour": "red", "lastId": 3, "notes": [
    {"id": 1, "text": "Apples", "starred": false}, {"id": 2, "text": "Pears", "starred": true},
    {"id": 3, "text": "Plums", "starred": false}]})",
                   "the first data");
}

Json BoardSite::DataOf(const std::string& name) {
  const std::lock_guard lock(mutex_);
  Json data = data_.at(name);
  data["lastId"] = FirstData()["lastId"];
  data.erase("queued");
  return data;
}

SiteResponse BoardSite::Answer(const std::string& name, const std::string& call,
                               const std::string& body) {
  const std::lock_guard lock(mutex_);
  Json& data = data_.at(name);
  const std::string& quirk = quirks_.at(name);
  if (quirk == "slow") std::this_thread::sleep_for(std::chrono::milliseconds(150));
  if (call == "board" || call == "query") {
    // What was queued shows only at the third time of asking.
    if (Json& queued = data["queued"];
        queued.is_array() && (queued[2] = queued[2].get<int>() + 1) == 3)
      ChangeBoard(data, queued[0], queued[1], "");
    return {.body = CompactJson(data)};
  }
  if (quirk == "fails") return {.body = "{}", .status = 500};
  if (quirk == "reports-error") return {.body = R"({"ok": false, "error": "Quota exceeded"})"};
  if (quirk == "wants-login") return RedirectTo("/login");

  const Json given = body.empty() ? Json::object() : ParseJson(body, "a request");
  if (quirk == "queues") {
    data["queued"] = {call, given, 0};
  } else if (quirk != "forgets") {
    ChangeBoard(data, call, given, quirk);
  }
  return {.body = "{}"};
}

Json BoardSite::Serve(const BoardCase& board) {
  const std::string name = board.name;
  data_[name] = FirstData();
  quirks_[name] = board.quirk;
  for (const char* call : {"board", "query", "add", "star", "toggle", "peek", "remove", "settings",
                           "contact", "seen"}) {
    for (const char* method : {"GET", "POST", "PUT"}) {
      site_.On(fmt::format("{} /{}/api/{}", method, name, call),
               [this, name, call](const SiteRequest& request) {
                 return Answer(name, call, request.body);
               });
    }
  }

  Json entry = ParseJson(kBoardTools, "the tools")[board.tool];
  entry.update({{"id", name}, {"route", fmt::format("/{}/", name)}, {"auth", {"none"}}});
  entry.update(ParseJson(board.entry, name));
  Json tool = ToolEntry(CompactJson(entry));
  const bool is_by_hand = *board.execute != '\0';
  if (is_by_hand) tool.erase("drive");

  std::string html = ReadFile(SourceFolder() / "tests/end_to_end/board/page.html");
  html += fmt::format(kBoardSocket, socket_.origin(), name);
  html += is_by_hand ? RegisterScript(tool, board.execute) : ExposeScript({tool});
  html += fmt::format("<script>{}</script>", board.script);
  site_.ServePage(fmt::format("/{}/", name), html);
  site_.ServePage(fmt::format("/{}/about", name), html);

  // Nothing here can be healed, so the attempts would only repeat the first.
  tool.update(
      {{"area", "board"}, {"kind", "imperative"}, {"status", "integrated"}, {"attempts", 3}});
  tool.update(ParseJson(board.approved, name));
  tool["approval"] = {{"note", "For the test."}, {"at", "2027-01-01"}};
  return tool;
}

void BoardSite::VerifyBoards(std::span<const BoardCase> cases, const Json& app) {
  site_.ServePage("/", "Boards");
  site_.ServePage("/login", "Sign in");
  Json manifest = ParseJson(R"({"webmcpify": 3, "tools": [], "log": [],
    "app": {"stack": "static", "disposableData": true},
    "areas": [{"id": "board", "paths": ["board/"], "status": "inventoried"}],
    "pipeline": {"phase": "verify", "commitPolicy": "no-commit", "commitWebmcpifyDir": false,
      "setup": {}, "blockers": []}})",
                            "the manifest");
  manifest["app"].update({{"baseUrl", site_.origin()}, {"backendOrigins", {socket_.origin()}}});
  manifest["app"].update(app);
  for (const BoardCase& board : cases) manifest["tools"].push_back(Serve(board));
  repo_.Write(".webmcpify/manifest.json", PrettyJson(manifest));

  const CommandResult run = Toolsweep(repo_.root(), {"verify", "--workers", "2"});
  const Json after = ParseJson(repo_.Read(".webmcpify/manifest.json"), "the manifest");
  for (const Json& tool : after["tools"]) tools_[IdOf(tool)] = tool;
  bool any_broken = false;
  for (const BoardCase& board : cases) {
    const Json& tool = ToolOf(board.name);
    const bool is_broken = *board.diagnosis != '\0';
    any_broken |= is_broken;
    const Json& failure = Member(tool, "failure");
    EXPECT_EQ(StatusOf(tool) != Status::kVerified, is_broken) << board.name;
    EXPECT_EQ(StringAt(failure, "diagnosis"), board.diagnosis)
        << board.name << ": " << StringAt(failure, "detail");
  }
  EXPECT_EQ(run.status != 0, any_broken) << run.out << run.err;
}

}  // namespace toolsweep

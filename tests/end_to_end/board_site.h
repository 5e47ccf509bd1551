#pragma once

#include <gmock/gmock.h>

#include <map>
#include <mutex>
#include <span>
#include <string>

#include "support/json.h"
#include "tests/testing/temp_repo.h"
#include "tests/testing/test_site.h"
#include "tests/testing/test_socket.h"

namespace toolsweep {

/// One copy of the app in board/page.html, with one tool, changed in some way.
struct BoardCase {
  const char* name;
  /// "add", "star", "rename", "contact", "filter", "search", "theme" or "list".
  const char* tool;
  /// What verification must say of it. Empty if it must be verified.
  const char* diagnosis = "";

  /// Runs in the page before it starts. It has `socket()`, which sends API calls by a WebSocket.
  const char* script = "";
  /// The body of the tool's function, if it is written by hand and not driven by the runtime.
  const char* execute = "";
  /// The name of what its server does differently. See board_site.cc.
  const char* quirk = "";
  /// Members that replace the tool's, in the page and the manifest, or only in the manifest.
  const char* entry = "{}";
  const char* approved = "{}";
};

/// Serves boards side by side, each with data of its own, and runs the real binary on them.
class BoardSite : public testing::Test {
 protected:
  BoardSite();

  /// Runs `toolsweep verify` on a manifest with a tool for each case, and checks each against its
  /// diagnosis. `app` has further members for the manifest's.
  void VerifyBoards(std::span<const BoardCase> cases, const Json& app = Json::object());

  /// From the manifest afterwards.
  const Json& ToolOf(const std::string& name) const { return tools_.at(name); }

  /// What a board's server holds now, and held at first.
  Json DataOf(const std::string& name);
  static Json FirstData();

  TempRepo repo_;
  TestSite site_;

 private:
  Json Serve(const BoardCase& board);
  SiteResponse Answer(const std::string& name, const std::string& call, const std::string& body);

  std::mutex mutex_;  // Guards `data_`.
  std::map<std::string, Json> data_;
  std::map<std::string, std::string> quirks_;
  std::map<std::string, Json> tools_;
  TestSocket socket_;
};

}  // namespace toolsweep

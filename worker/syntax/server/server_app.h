// What the server's side of an app says about its templates: which route renders which, and
// where a name leads. All of it is read from the bytes on first use, and none of it runs.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/server_folders.h"
#include "worker/syntax/server/outline.h"

namespace toolsweep {

struct ServerRoute {
  /// In capitals; empty for any.
  std::string method;
  /// With ":name" for each parameter.
  std::string path;
  /// By which templates refer to it.
  std::string name;
  /// The function, class or controller action that answers it, and the file that holds that.
  std::string handler;
  std::string file;
  /// The source of the handler, and of the helpers in its file that it calls.
  std::string code;
  std::vector<std::string_view> templates;
  bool needs_session = false;
  std::vector<std::string> roles;

  bool Answers(std::string_view asked) const {
    return method.empty() || asked.empty() || method == asked;
  }
};

class ServerApp;

/// Each file of frameworks/ defines one.
struct ServerFramework {
  std::string_view stack;
  Tongue code = Tongue::kPython;
  Tongue markup = Tongue::kJinja;
  std::vector<ServerRoute> (*read_routes)(ServerApp&) = nullptr;
};

/// A function, class or variable, and the file that holds it.
struct ServerDefinition {
  std::string_view file;
  const ServerStatement* statement = nullptr;

  explicit operator bool() const { return statement != nullptr; }
};

class ServerApp {
 public:
  ServerApp(const FileIndex& files, ServerFolder folder);

  const FileIndex& files() const { return files_; }
  const ServerFolder& folder() const { return folder_; }
  const ServerFramework& framework() const { return *framework_; }

  /// Empty if the file cannot be read. The view lives as long as the app.
  std::string_view Text(std::string_view path);
  const ServerOutline& Outline(std::string_view path);
  /// The app's files with that ending, without tests and vendored code.
  std::vector<std::string_view> SourcesEndingIn(std::string_view suffix) const;
  /// The file whose path ends with the whole segments `tail`, and lies nearest to `from`.
  std::string_view FindSource(std::string_view tail, std::string_view from) const;

  /// The template that `name` means in the file `from`, with or without its extensions. A leading
  /// underscore of a file's name is optional. Empty if there is none.
  std::string_view FindTemplate(std::string_view name, std::string_view from) const;

  const std::vector<ServerRoute>& routes();
  /// A name may leave out or add a namespace. Null if no route fits.
  const ServerRoute* RouteNamed(std::string_view name, std::string_view method);
  const ServerRoute* RouteAt(std::string_view path, std::string_view method);

 private:
  using ByName = std::multimap<std::string_view, std::string_view>;

  const FileIndex& files_;
  ServerFolder folder_;
  const ServerFramework* framework_ = nullptr;
  ByName templates_;
  ByName sources_;
  std::map<std::string, std::string, std::less<>> texts_;
  std::map<std::string, ServerOutline, std::less<>> outlines_;
  std::optional<std::vector<ServerRoute>> routes_;
  std::multimap<std::string_view, const ServerRoute*> routes_by_name_;
};

}  // namespace toolsweep

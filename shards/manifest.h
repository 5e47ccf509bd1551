#pragma once

#include <string>
#include <string_view>

#include <vector>

#include "shards/phase.h"
#include "shards/tool.h"
#include "support/json.h"

namespace toolsweep {

/// The whole state of a run; docs/manifest.md describes the format. It stays a JSON document, so
/// that unknown keys and the order of keys survive.
///
/// Adding a key to a JSON object moves its other values. Pointers to tools therefore last until
/// a tool or a top-level key is added, and pointers into `pipeline` until a key is added there.
class Manifest {
 public:
  /// Empty, in the detect phase.
  Manifest();

  /// Throws an InputError with line and cause unless `text` is a manifest of version 2 to 4.
  Manifest(std::string_view text, std::string_view origin);

  int version() const { return document_["webmcpify"].get<int>(); }
  Json& document() { return document_; }
  const Json& document() const { return document_; }
  Json& pipeline() { return document_["pipeline"]; }
  const Json& pipeline() const { return document_["pipeline"]; }
  Json& areas() { return document_["areas"]; }
  const Json& areas() const { return document_["areas"]; }
  Json& tools() { return document_["tools"]; }
  const Json& tools() const { return document_["tools"]; }

  Phase phase() const;
  void set_phase(Phase phase);

  /// The main app first.
  std::vector<Json*> Apps();

  /// The main app unless the area, or the tool's area, names another.
  const Json& AppOfArea(const Json& area) const;
  const Json& AppOf(const Json& tool) const;

  /// The app with the deepest root that holds the file; `otherwise` if none does, or none deeper.
  const Json& AppAround(std::string_view path, const Json& otherwise);

  Json* FindTool(std::string_view id);

  /// Both leave out the tools that lie outside `pipeline.scope`.
  std::vector<Json*> ToolsWith(Status status);
  std::size_t CountWith(Status status) const;

  /// Appends a dated line to `log`.
  void Log(std::string_view event);

  /// Replaces the blockers recorded under `topic`. Those that people wrote stay.
  void SetBlockers(std::string_view topic, const std::vector<std::string>& blockers);
  std::vector<std::string> Blockers() const;

 private:
  Json document_;
};

/// As YYYY-MM-DD, in UTC.
std::string Today();

bool IsPending(const Json& area);

/// An area's files and folders, however a person spelt them: "./src/cart" or "src/cart/**".
std::vector<std::string> PathsOf(const Json& area);

/// The folder in which an app's commands run, relative to the root: normalised, and empty for ".".
std::string RootOf(const Json& app);

/// What to call an app in a message.
std::string AppName(const Json& app);

/// All that the survey and the inventory are told of an app. A change to anything else, such as a
/// login or a command, leaves their cached results standing.
Json AppForAnalysis(const Json& app);

}  // namespace toolsweep

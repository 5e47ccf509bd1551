#include "shards/tool.h"

#include <algorithm>
#include <charconv>
#include <functional>

#include "support/hash.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {
namespace {

/// Whatever the order of its keys, which a program that rewrites the manifest may change.
std::string HashOfValue(const Json& value) { return HashHex(CanonicalJson(value)); }

}  // namespace

std::string_view StatusName(Status status) {
  constexpr std::array<std::string_view, 8> kNames = {"discovered", "approved", "rejected",
                                                      "integrated", "verified", "failed",
                                                      "skipped",    "unknown"};
  return kNames.at(static_cast<std::size_t>(status));
}

Status StatusOf(const Json& tool) {
  const std::string name = AsciiLower(StringAt(tool, "status"));
  for (Status status : kStatuses) {
    if (StatusName(status) == name) return status;
  }
  return Status::kUnknown;
}

void SetStatus(Json& tool, Status status) { tool["status"] = StatusName(status); }

Mutation MutationOf(const Json& tool) {
  if (Member(tool, "mutating") == false) return Mutation::kNone;
  return AsciiLower(StringAt(tool, "mutating")) == "client" ? Mutation::kClient : Mutation::kServer;
}

std::string_view MutationName(Mutation mutation) {
  constexpr std::array<std::string_view, 3> kNames = {"read-only", "client", "server"};
  return kNames.at(static_cast<std::size_t>(mutation));
}

std::string IdOf(const Json& tool_or_area) { return StringAt(tool_or_area, "id"); }

int AttemptsOf(const Json& tool) {
  const Json& attempts = Member(tool, "attempts");
  return attempts.is_number() ? attempts.get<int>() : 0;
}

bool IsAnalysed(const Json& tool) { return Member(tool, "identity").is_string(); }

bool IsGated(const Json& tool) {
  return !StringAt(tool, "gate").empty() &&
         StringAt(Member(tool, "approval"), "liftedGate").empty();
}

bool IsWired(const Json& tool) { return Member(tool, "edits").is_array(); }

bool IsAccepted(const Json& tool) {
  const Status status = StatusOf(tool);
  return status != Status::kDiscovered && status != Status::kRejected && status != Status::kUnknown;
}

std::string FileOfSource(std::string_view source) {
  // npos + 1 is the start.
  return std::string(source.substr(0, source.find(':', source.rfind('/') + 1)));
}

int LineOfSource(std::string_view source) {
  int line = 0;
  std::from_chars(source.data() + source.rfind(':') + 1, source.data() + source.size(), line);
  return line;
}

std::vector<std::string> RoutesOfTool(const Json& tool) {
  std::vector<std::string> routes = StringsAt(tool, "otherRoutes");
  routes.insert(routes.begin(), StringAt(tool, "route", "/"));
  return routes;
}

std::string OwnFile(const Json& tool) {
  const Json& sources = Member(tool, "source");
  if (!sources.is_array()) return "";
  const auto first = std::find_if(sources.begin(), sources.end(), std::mem_fn(&Json::is_string));
  return first == sources.end() ? "" : FileOfSource(first->get_ref<const std::string&>());
}

std::vector<std::string> AuthOf(const Json& tool) {
  std::vector<std::string> words = StringsAt(tool, "auth");
  if (words.empty()) words.push_back(StringAt(tool, "auth", "none"));
  return words;
}

void AddNote(Json& tool, std::string_view note) {
  std::string notes = StringAt(tool, "notes");
  if (Contains(notes, note)) return;
  tool["notes"] = notes.append(notes.empty() ? "" : " ").append(note);
}

Json DefinitionOf(const Json& tool) {
  Json definition = {{"name", IdOf(tool)}};
  for (const char* key : {"description", "inputSchema", "annotations", "drive"}) {
    definition[key] = Member(tool, key);
  }
  if (MutationOf(tool) != Mutation::kNone) definition["mutating"] = MutationName(MutationOf(tool));
  if (IsTrue(tool, "fillOnly")) definition["fillOnly"] = true;
  return definition;
}

std::string HashOfDefinition(const Json& tool) { return HashOfValue(DefinitionOf(tool)); }

std::string Fingerprint(const Json& tool, std::string_view key) {
  return HashOfValue(Member(tool, key)).substr(0, 8);
}

}  // namespace toolsweep

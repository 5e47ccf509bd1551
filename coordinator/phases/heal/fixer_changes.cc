#include "coordinator/phases/heal/fixer_changes.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "coordinator/phases/baseline.h"
#include "coordinator/phases/integrate/batch.h"
#include "coordinator/phases/integrate/generated_files.h"
#include "coordinator/phases/integrate/undo.h"
#include "coordinator/phases/repository.h"
#include "coordinator/phases/security.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::array<std::string_view, 5> kRepairableKeys = {"drive", "route", "otherRoutes",
                                                             "examples", "patienceMs"};

/// What a person approved, and what a change could make a failed check pass with.
constexpr std::array<std::string_view, 8> kApprovedKeys = {
    "description", "inputSchema", "mutating", "annotations", "expect", "auth", "cleanup", "undo"};

bool IsOneOf(std::string_view key, const auto& keys) { return std::ranges::count(keys, key) > 0; }

/// Whatever the order of keys, which a program that rewrites JSON may change.
bool IsSameValue(const Json& a, const Json& b) { return nlohmann::json(a) == nlohmann::json(b); }

std::set<std::string> KeysThatDiffer(const Json& before, const Json& after) {
  std::set<std::string> keys;
  for (const Json* object : {&before, &after}) {
    for (const auto& entry : object->items()) {
      if (!IsSameValue(Member(before, entry.key()), Member(after, entry.key())))
        keys.insert(entry.key());
    }
  }
  return keys;
}

/// A file cut at each marker that has no value.
struct MarkedText {
  explicit MarkedText(std::string_view content) {
    static const RE2 marker(R"re((?s)(.*?)(\s+(data-mcp-[\w-]+)(?:="")?))re");
    re2::StringPiece rest(content);
    for (std::string before, text, name; RE2::Consume(&rest, marker, &before, &text, &name);) {
      bare += before;
      markers[{bare.size(), name}] = {text, content.size() - rest.size() - text.size()};
    }
    bare.append(rest.data(), rest.size());
  }

  struct Found {
    std::string text;
    std::size_t offset;
  };
  std::string bare;
  std::map<std::pair<std::size_t, std::string>, Found> markers;  ///< By place in `bare`, and name.
};

class FixerChangeReader {
 public:
  FixerChangeReader(Run& run, Json& tool)
      : run_(run),
        tool_(tool),
        allowed_(WhatMayChange(run.manifest(), tool)),
        repair_{&tool, std::string(kFixerKind)} {}

  void Read(const std::string& path, const FileChange& change) {
    if (!change.before)
      throw Error("it added {}, which is no part of the tool's integration", path);
    if (!change.after) throw Error("it deleted {}", path);
    if (path == kManifestPath)
      return ReadEntry(ParseJson(*change.before, path), ParseJson(*change.after, path));
    if (path == StringAt(allowed_, "table")) return ReadTable(path, *change.before, *change.after);
    if (IsOneOf(path, StringsAt(allowed_, "markers")))
      return ReadMarkers(path, *change.before, *change.after);
    if (IsOneOf(path, StringsAt(allowed_, "files")))
      return ReadOwnCode(path, *change.before, *change.after);
    throw Error("it changed {}, which is no part of the tool's integration", path);
  }

  FixerAnswer Finish() {
    PointDriveAtMarkers();
    std::vector<std::string> approved;
    std::vector<std::string> changed;
    for (const auto& entry : repair_.values.items()) {
      (IsOneOf(entry.key(), kApprovedKeys) ? approved : changed)
          .push_back(fmt::format("`{}`", entry.key()));
    }
    if (!approved.empty()) return {Proposal(approved), true};
    for (const auto& file : repair_.files) changed.push_back(file.first);
    if (changed.empty()) throw Error("it changed nothing");
    for (const auto& [path, before] : replaced_)
      repair_.copies[path] = KeepCopy(run_, path, before);
    repair_.what = fmt::format("The fixer changed {}.", Join(changed, ", "));
    return {repair_};
  }

 private:
  void TakeValues(const Json& before, const Json& after) {
    for (const std::string& key : KeysThatDiffer(before, after)) {
      if (!IsOneOf(key, kRepairableKeys) && !IsOneOf(key, kApprovedKeys)) {
        throw Error("it changed the tool's `{}`, which is not for a fixer to decide", key);
      }
      const Json& value = Member(after, key);
      if (repair_.values.contains(key) && !IsSameValue(repair_.values[key], value)) {
        throw Error("it gave the tool one `{}` in the manifest and another in the table", key);
      }
      if (!IsSameValue(value, Member(tool_, key))) repair_.values[key] = value;
    }
    if (repair_.values.contains("drive") &&
        !(IsWired(tool_) && repair_.values["drive"].is_object())) {
      throw Error("only a tool that toolsweep wired has a `drive`, and that must be an object");
    }
  }

  void ReadEntry(Json before, Json after) {
    const auto index = static_cast<std::size_t>(&tool_ - &run_.manifest().tools()[0]);
    const Json& tools = Member(after, "tools");
    if (!tools.is_array() || tools.size() != before["tools"].size() || !tools[index].is_object()) {
      throw Error("it added tools to the manifest, or took some out");
    }
    TakeValues(std::exchange(before["tools"][index], nullptr),
               std::exchange(after["tools"][index], nullptr));
    if (!IsSameValue(before, after))
      throw Error("it changed the manifest outside the tool's entry");
  }

  void ReadTable(const std::string& path, const std::string& before, const std::string& after) {
    const Json old_table = DefinitionsInTable(before);
    const Json table = DefinitionsInTable(after);
    if (table.is_null())
      throw Error("{} may hold nothing but the tools' definitions, as JSON", path);
    for (const std::string& name : KeysThatDiffer(old_table, table)) {
      if (name != IdOf(tool_)) throw Error("it changed {}, another tool, in {}", name, path);
    }
    TakeValues(Member(old_table, IdOf(tool_)), Member(table, IdOf(tool_)));
  }

  /// A marker that it took out stays, since others may need it. One that it put in under a name
  /// that is in use gets a name of its own.
  void ReadMarkers(const std::string& path, const std::string& before, const std::string& after) {
    const MarkedText old_text(before);
    const MarkedText text(after);
    if (text.bare != old_text.bare) throw Error("it changed more than markers in {}", path);
    std::string content = before;
    for (auto added = text.markers.rbegin(); added != text.markers.rend(); ++added) {
      if (old_text.markers.contains(added->first)) continue;
      const auto& [place, name] = added->first;
      const std::string own_name = NameFor(name);
      const std::string insertion =
          ReplaceAll(Trim(added->second.text), name, own_name).insert(0, " ");
      const std::size_t offset = OffsetOf(place, old_text);
      repair_.markers.push_back(
          {{"path", path},
           {"text", insertion},
           {"line", LineBeforeEdits(before, RecordedInsertions(run_, path), offset)},
           {"by", kFixerKind}});
      content.insert(offset, insertion);
    }
    if (content != before) repair_.files[path] = std::move(content);
  }

  static std::size_t OffsetOf(std::size_t place, const MarkedText& text) {
    std::size_t offset = place;
    for (const auto& [key, found] : text.markers) {
      if (key.first < place) offset += found.text.size();
    }
    return offset;
  }

  std::string NameFor(const std::string& name) {
    const bool is_taken = Contains(CompactJson(run_.manifest().tools()), name);
    const std::string seed =
        fmt::format("{} {} {}", IdOf(tool_), name, Member(tool_, "repairs").size());
    return renamed_[name] = is_taken ? "data-mcp-" + HashHex(seed).substr(0, 6) : name;
  }

  void PointDriveAtMarkers() {
    if (renamed_.empty()) return;
    std::string drive = CompactJson(repair_.values.value("drive", Member(tool_, "drive")));
    for (const auto& [name, own_name] : renamed_) {
      const std::string selector = fmt::format("[{}]", name);
      if (!Contains(drive, selector))
        throw Error("it added {}, which the tool's drive does not use", name);
      drive = ReplaceAll(drive, selector, fmt::format("[{}]", own_name));
    }
    repair_.values["drive"] = Json::parse(drive);
  }

  /// The audit would take our word for what we write, so its checks are made here.
  void ReadOwnCode(const std::string& path, const std::string& before, const std::string& after) {
    const Json& app = run_.manifest().AppOf(tool_);
    if (const auto secret = FindSecret(after, app); secret && !FindSecret(before, app)) {
      throw Error("it put {} into {}", *secret, path);
    }
    const std::vector<std::string> known = EndpointsIn(before);
    for (const std::string& endpoint : EndpointsIn(after)) {
      if (IsOneOf(endpoint, known) ||
          Contains(CompactJson(Member(tool_, "effects")), CompactJson(endpoint)))
        continue;
      throw Error("it made {} use {}, which it did not before", path, endpoint);
    }
    if (MutationOf(tool_) != Mutation::kNone && SubmitsAutomatically(after, IdOf(tool_))) {
      throw Error("it left `toolautosubmit` on a form that changes state");
    }
    repair_.files[path] = after;
    replaced_[path] = before;
  }

  /// No code is taken, and of the drive only the fields, which a new schema needs.
  Repair Proposal(const std::vector<std::string>& approved) const {
    Repair proposal{&tool_, repair_.kind,
                    fmt::format("The fixer proposes another {}, which needs a new approval.",
                                Join(approved, ", ")),
                    repair_.values};
    if (proposal.values.contains("drive")) {
      Json drive = Member(tool_, "drive");
      if (proposal.values["drive"].contains("fields"))
        drive["fields"] = proposal.values["drive"]["fields"];
      proposal.values["drive"] = std::move(drive);
    }
    if (proposal.values.contains("mutating") && proposal.values["mutating"].is_null()) {
      proposal.values["mutating"] = false;  // As a table spells it.
    }
    return proposal;
  }

  Run& run_;
  Json& tool_;
  const Json allowed_;
  Repair repair_;
  std::map<std::string, std::string> renamed_;
  std::map<std::string, std::string> replaced_;
};

}  // namespace

Json WhatMayChange(const Manifest& manifest, const Json& tool) {
  std::set<std::string> files;
  for (const std::string& source : StringsAt(tool, "source")) files.insert(FileOfSource(source));
  Json table;
  for (const Json& edit : Member(tool, "edits")) {
    if (IsTableEdit(edit)) table = Member(edit, "path");
    if (!MarkerOf(edit).empty()) files.insert(StringAt(edit, "path"));
  }
  std::erase_if(files, [&](const std::string& path) { return IsUntouchable(manifest, path); });
  return {{"keys", kRepairableKeys},
          {"table", table},
          {"markers", table.is_null() ? Json::array() : Json(files)},
          {"files", IsWiredByOthers(tool) ? Json(files) : Json::array()}};
}

FixerAnswer ReadFixerChanges(Run& run, Json& tool, const FileChanges& changes) {
  FixerChangeReader reader(run, tool);
  for (const auto& [path, change] : changes) reader.Read(path, change);
  return reader.Finish();
}

}  // namespace toolsweep

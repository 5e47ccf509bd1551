#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "support/json.h"
#include "tests/testing/temp_repo.h"
#include "worker/survey/survey.h"

namespace toolsweep {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// Code that makes a file a candidate and a page.
inline const std::string kPage = "\nexport default () => <button onClick={save} />;";

inline std::string Needs(const std::string& dependency) {
  return Json{{"dependencies", {{dependency, "*"}}}}.dump();
}

class SurveyedApp {
 public:
  explicit SurveyedApp(const FileMap& files, const Json& app = {{"entry", "main.tsx"}},
                       const std::vector<std::string>& other_roots = {}) {
    const TempRepo repo(files);
    const FileIndex index = repo.Index();
    Project project(index);
    survey_ = SurveyApp(project, {{"app", app}, {"otherRoots", other_roots}});
  }

  std::vector<std::string> Routes() const { return Column("routes", "path"); }
  std::vector<std::string> Files() const { return Column("files", "path"); }
  std::vector<std::string> Problems() const { return Column("problems", "reason"); }

  /// Each route of a file as "/path", followed by " session" or " role:x" unless it is public.
  std::vector<std::string> RoutesOf(const std::string& path) const {
    for (const Json& file : survey_["files"]) {
      if (file["path"] != path) continue;
      std::vector<std::string> routes;
      for (const Json& route : file["routes"]) {
        std::string& text = routes.emplace_back(StringAt(route, "path"));
        if (route["auth"] == "session") text += " session";
        for (const std::string& role : StringsAt(route, "auth")) text += " " + role;
      }
      return routes;
    }
    return {"no candidate"};
  }

 private:
  std::vector<std::string> Column(const char* list, const char* key) const {
    std::vector<std::string> values;
    for (const Json& entry : survey_[list]) values.push_back(StringAt(entry, key));
    return values;
  }

  Json survey_;
};

}  // namespace toolsweep

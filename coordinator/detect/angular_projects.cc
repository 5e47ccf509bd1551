#include "coordinator/detect/angular_projects.h"

#include "support/json.h"
#include "support/packages.h"
#include "support/paths.h"

namespace toolsweep {

std::vector<AngularProject> FindAngularProjects(const FileIndex& files, std::string_view folder) {
  const Json workspace = ReadJsonConfig(files, JoinPath(folder, "angular.json"));
  std::vector<AngularProject> found;
  for (const Json& project : Member(workspace, "projects")) {
    const Json& targets = Member(project, project.contains("targets") ? "targets" : "architect");
    const Json& options = Member(Member(targets, "build"), "options");
    const std::string root = JoinPath(folder, StringAt(project, "root"));
    const std::string entry =
        JoinPath(folder, StringAt(options, "browser", StringAt(options, "main")));
    if (StringAt(project, "projectType") != "library" && files.Contains(entry) &&
        IsWithin(entry, root))
      found.push_back({root, entry});
  }
  return found;
}

}  // namespace toolsweep

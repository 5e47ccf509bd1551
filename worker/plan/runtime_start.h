#pragma once

#include <map>
#include <string>
#include <vector>

#include "worker/plan/insertion.h"
#include "worker/syntax/source_file.h"

namespace toolsweep {

struct RuntimeStart {
  std::vector<Insertion> insertions;
  std::map<std::string, std::string> new_files;
};

/// Makes a page or an entry module load `runtime_index` in the browser. `server_component`: the
/// entry is a layout that runs only on the server. Throws an Error if there is no place for it.
RuntimeStart PlanRuntimeStart(const SourceFile& entry, const std::string& runtime_index,
                              bool server_component);

}  // namespace toolsweep

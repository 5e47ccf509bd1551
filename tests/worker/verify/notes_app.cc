#include "tests/worker/verify/notes_app.h"

#include "support/process.h"
#include "support/text.h"

namespace toolsweep {

NotesApp::NotesApp()
    : tool_(ToolEntry(R"({"properties": {"text": {"type": "string"}}, "required": ["text"],
        "examples": {"valid": {"text": "Test note"}, "invalid": {}}, "undo": {"kind": "remove"},
        "effects": [{"kind": "request", "method": "POST", "path": "/notes"}],
        "drive": {"control": "form", "commit": "submit", "fields": [{"param": "text", "name": "text"}]}})")),
      app_({{"baseUrl", site_.origin()}}) {
  SetNotes("First\n");
  site_.On("GET /api/notes", [this](const SiteRequest&) {
    return SiteResponse{.body = Notes(), .type = "text/plain"};
  });
  site_.On("POST /api/notes", [this](const SiteRequest& request) {
    SetNotes(Notes() + request.body + "\n");
    return SiteResponse{.body = "{}", .status = 201};
  });
  site_.On("PUT /api/notes", [this](const SiteRequest& request) {
    SetNotes(request.body + "\n");
    return SiteResponse{.body = "{}"};
  });
  site_.On("POST /api/delete", [this](const SiteRequest& request) {
    SetNotes(ReplaceAll(Notes(), request.body + "\n", ""));
    return SiteResponse{.body = "{}"};
  });
}

std::string NotesApp::NotesHtml() {
  return R"(<h1>Notes</h1><ul id=list></ul><p id=toast role=status></p>
    <form id=form><input name=text><button>Add</button></form><script>
    const post = (path, body) => fetch(path, {method: "POST", body});
    let deletable = true;
    function show(note) {
      const row = list.appendChild(document.createElement("li"));
      row.append(note);
      if (!deletable) return;
      const button = row.appendChild(document.createElement("button"));
      button.append("Delete");
      button.onclick = () => confirm("Sure?") && post("/api/delete", note).then(load);
    }
    async function load() {
      const notes = await (await fetch("/api/notes")).text();
      list.replaceChildren();
      notes.split("\n").filter(Boolean).forEach(show);
    }
    let add = (note) => post("/api/notes", note).then(load);
    form.onsubmit = (event) => {
      event.preventDefault();
      add(form.text.value).then(() => toast.append("Added " + form.text.value));
    };
    addEventListener("DOMContentLoaded", load);
    </script>)";
}

Json NotesApp::VerifyOnNotes(const std::string& extra) {
  site_.ServePage("/", NotesHtml() + extra + ExposeScript({tool_}));
  return Verify();
}

Json NotesApp::VerifyOn(const std::string& html, const std::string& tool) {
  tool_ = ToolEntry(tool);
  site_.ServePage("/", "<h1>Page</h1>" + html + ExposeScript({tool_}));
  return Verify();
}

Json NotesApp::Ask(const Json& question) {
  if (question.contains("reset")) {
    RunCommand(ShellCommand(app_["resetCommand"], folder_.path()), std::chrono::minutes(1));
    return Json::object();
  }
  LoginKeeper& keeper = keepers_.try_emplace(CompactJson(app_), folder_.path(), app_).first->second;
  return keeper.Answer(role_, question).value();
}

Json NotesApp::RunJob(const std::string& presence) {
  const Json assignment = {{"tool", tool_}, {"presence", presence}, {"production", production_}};
  return verifier_.Run({{"app", app_}, {"role", role_}, {"tools", Json::array({assignment})}});
}

Json NotesApp::Verify(const std::string& presence) {
  Json job = RunJob(presence);
  EXPECT_TRUE(job["blocker"].is_null()) << job["blocker"];
  return job["results"][0];
}

}  // namespace toolsweep

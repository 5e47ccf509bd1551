#pragma once

#include <string>

#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {

/// What the scripts of these tests may use.
inline const std::string kAngularImports = R"(
  import { Component, Directive, EventEmitter, HostListener, Injectable, Input, Output, ViewChild,
           effect, inject, input, model, output, signal } from '@angular/core';
  import { HttpClient } from '@angular/common/http';
  import { FormBuilder, FormControl, FormGroup, Validators } from '@angular/forms';
  import { MatDialog, MatDialogRef } from '@angular/material/dialog';
  import { Subject, switchMap } from 'rxjs';
)";

/// A script with one component, whose template is inline.
inline std::string AngularComponent(const std::string& name, const std::string& selector,
                                    const std::string& markup, const std::string& members,
                                    const std::string& top = "") {
  return kAngularImports + top + "\n@Component({selector: '" + selector + "', template: `" +
         markup + "`})\nexport class " + name + " {\nhttp = inject(HttpClient);\n" + members + "}";
}

/// The component `Notes`, with an external template and an `http` member.
inline FileMap AngularFiles(const std::string& markup, const std::string& members,
                            const std::string& top = "", FileMap files = {}) {
  files["package.json"] = R"({"dependencies": {"@angular/core": "19"}})";
  files["notes.html"] = markup;
  files["notes.ts"] = kAngularImports + top +
                      "\n@Component({selector: 'app-notes', templateUrl: './notes.html'})\n"
                      "export class Notes {\nhttp = inject(HttpClient);\n" +
                      members + "}";
  return files;
}

inline TinyApp AngularApp(const std::string& markup, const std::string& members,
                          const std::string& top = "", const FileMap& files = {}) {
  return TinyApp(AngularFiles(markup, members, top, files));
}

}  // namespace toolsweep

// The dialog for a tool's name and description.
import { sentence } from "./api.js";
import { sealed, send } from "./decisions.js";
import { byId, fieldOf, fill, prose } from "./dom.js";
import { tell } from "./toasts.js";
import type { Detail } from "./types.js";
import { reveal } from "./view.js";

const dialog = byId<HTMLDialogElement>("edit");
const form = byId<HTMLFormElement>("edit-form");
const error = byId("edit-error");

/** `expect` is told the description that the tool is about to have. */
export function openEditor(tool: Detail, expect: (description: string) => void): void {
  const before = tool.description;
  fieldOf(form, "toolName").value = tool.id;
  fieldOf(form, "description").value = before;
  fill(error);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    const name = fieldOf(form, "toolName").value;
    const description = fieldOf(form, "description").value.trim();
    expect(description);
    form.ariaBusy = "true";
    const { refused } = await send({ action: "edit", tools: sealed([tool]), name, description });
    form.ariaBusy = "false";
    if (refused) {
      expect(before);
      return fill(error, prose(sentence(refused)));
    }
    dialog.close();
    reveal(name);
    tell(`Saved \`${name}\`.`);
  };
  dialog.showModal();
}

byId("edit-cancel").addEventListener("click", () => dialog.close());
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

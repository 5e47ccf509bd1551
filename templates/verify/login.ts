import { all, fold, isUsable, isVisible, lineage, namesOf, press } from "../runtime/dom.js";
import { pressKey, textOf, until } from "../runtime/dom.js";
import { FIELD, findField } from "../runtime/fields.js";
import { widgetFor } from "../runtime/widgets.js";

const ATTEMPT_MS = 500;
const PASSWORD = "input[type=password]";
const TYPED = "input:not([type=hidden],[type=checkbox],[type=radio],[type=submit],[type=button])";
const PRESSED = "button, [role=button], input[type=submit], input[type=button]";
const SIGNS_IN =
  /^((sign|log) ?(in|on)|anmelden|einloggen|(se )?connecter|connexion|iniciar sesi[oó]n|entrar|accedi|inloggen)$/;
const SIGNS_OUT =
  /\b((sign|log) ?(out|off)|abmelden|ausloggen|d[eé]connexion|d[eé]connecter|cerrar sesi[oó]n|sair|esci|uitloggen)\b/;
const GOES_ON = /^(next|continue|submit|weiter|suivant|continuer|siguiente|continuar)\b/;

const isCalled = (element: HTMLElement, words: RegExp) =>
  namesOf(element).some((name) => words.test(name));

/** A step names its target by CSS or by words, and words need not be a valid selector. */
function bySelector(target: string): HTMLElement[] {
  try {
    return all(target).filter(isVisible);
  } catch {
    return [];
  }
}

function field(target: string): HTMLElement | undefined {
  const words = { name: target, id: target, label: target, placeholder: target };
  const found =
    bySelector(target).find((element) => element.matches(FIELD)) ?? findField(document.body, words);
  return found && isUsable(found) ? found : undefined;
}

function clickable(target: string): HTMLElement | undefined {
  const named = (selector: string) =>
    all(selector).filter((element) => namesOf(element).includes(fold(target)));
  // A header often links to the sign-in page in the same words as the form's button.
  const candidates = [
    ...named("form button, [type=submit]"),
    ...named("button, a, [role], label"),
    ...bySelector(target),
  ];
  return candidates.find(isUsable);
}

/** The form around a field, or what serves as one: the nearest part with a button to go on. */
function formAround(input: HTMLElement): HTMLElement {
  const goesOn = (button: HTMLElement) => isCalled(button, SIGNS_IN) || isCalled(button, GOES_ON);
  return (
    input.closest("form") ??
    lineage(input).find((scope) => all(PRESSED, scope).some(goesOn)) ??
    input.parentElement ??
    input
  );
}

/** False while the form's button is disabled. */
function submit(input: HTMLElement): boolean {
  const buttons = all(PRESSED, formAround(input)).filter(isVisible);
  const button =
    buttons.find((each) => isCalled(each, SIGNS_IN)) ??
    buttons.find((each) => each.matches("[type=submit]")) ??
    buttons.find((each) => isCalled(each, GOES_ON));
  if (button && !isUsable(button)) return false;
  if (button) press(button);
  else if (pressKey(input, "Enter")) (input as HTMLInputElement).form?.requestSubmit();
  return true;
}

/** Without what changes from one load to the next, such as generated ids. */
function signatureOf(form: HTMLElement): string {
  const parts = [...all(TYPED, form), ...all(PRESSED, form)].filter(isVisible);
  return parts.map((part) => `${part.getAttribute("type")} ${namesOf(part)[0] ?? ""}`).join();
}

export function formSignature(target: string): string {
  const input = field(target);
  return input ? signatureOf(formAround(input)) : "";
}

/** A form that sets a new password, or confirms a step with the old one, is not for signing in. */
function isLoginForm(form: HTMLElement): boolean {
  const typed = all(TYPED, form).filter(isVisible);
  const passwords = typed.filter((input) => input.matches(PASSWORD));
  if (typed.length > 3 || passwords.length > 1) return false;
  if (all(PRESSED, form).some((button) => isCalled(button, SIGNS_IN))) return true;
  const hints = typed.map((input) => input.getAttribute("autocomplete")).join();
  return /^(username|email)[^,]*,current-password/.test(hints) && !offers(SIGNS_OUT);
}

function loginForms(signature: string): HTMLElement[] {
  const forms = new Set(all(TYPED).filter(isVisible).map(formAround));
  return Array.from(forms).filter((form) => signatureOf(form) === signature || isLoginForm(form));
}

function offers(words: RegExp): boolean {
  return all(`a, ${PRESSED}`).some((each) => isCalled(each, words) && isVisible(each));
}

/** What the page shows that suggests that nobody is signed in. */
export function loginSigns(signature: string) {
  const asksForPassword = all(PASSWORD).some(isVisible);
  return {
    showsForm: loginForms(signature || "unknown").length > 0,
    asksForPassword,
    offersLogin: !asksForPassword && offers(SIGNS_IN) && !offers(SIGNS_OUT),
  };
}

/** Targets for the steps that would fill in the page's login form, or null if it has none. */
export function describeLogin(): { account: string; password: string } | null {
  // The first stage of two asks only for an address, as a newsletter's form does.
  const isFirstStage = (form: HTMLElement) =>
    all(TYPED, form).filter(isVisible).length === 1 &&
    all(PRESSED, form).some((button) => isCalled(button, GOES_ON)) &&
    /\b(sign|log) ?in\b/i.test(document.title + " " + all("h1, h2, h3").map(textOf).join(" "));
  const form = loginForms("unknown")[0] ?? all("form").find(isFirstStage);
  const typed = form ? all(TYPED, form).filter(isVisible) : [];
  const account = typed.find((input) => !input.matches(PASSWORD));
  const named = ["name", "placeholder", "id"].map((key) => account?.getAttribute(key));
  const target = [...(account ? namesOf(account) : []), ...named].find(Boolean);
  return target ? { account: target, password: PASSWORD } : null;
}

function isReached(target: string): boolean {
  if (target.startsWith("/"))
    return target === location.pathname || target === location.pathname + location.hash;
  return (
    bySelector(target).length > 0 || fold(textOf(document.documentElement)).includes(fold(target))
  );
}

/**
 * False if the step's target is not there yet. Two verbs are the verifier's own: "continue" sends a
 * form that does not ask for a password yet, and "leave" waits for the login form to go.
 */
export async function loginStep(
  verb: "fill" | "submit" | "click" | "waitFor" | "continue" | "leave",
  target: string,
  value: string,
): Promise<boolean> {
  if (verb === "waitFor") return until(() => isReached(target), ATTEMPT_MS);
  if (verb === "leave") {
    const hasLeft = () => {
      const { showsForm, asksForPassword, offersLogin } = loginSigns(target);
      return !showsForm && !offersLogin && (!asksForPassword || offers(SIGNS_OUT));
    };
    return until(hasLeft, ATTEMPT_MS);
  }
  const element = await until(
    () => (verb === "click" ? clickable(target) : field(target)),
    ATTEMPT_MS,
  );
  if (!element) return false;
  if (verb === "fill") await widgetFor(element).write(value);
  else if (verb === "click") press(element);
  else if (verb === "submit" || !all(PASSWORD).some(isVisible)) return submit(element);
  return true;
}

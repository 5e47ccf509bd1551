// What a page keeps in the browser, and how to put it back.

import { stored } from "../runtime/snapshot.js";

type Entries = [string, string][];
interface WebStorage {
  local: Entries;
  session: Entries;
}
/** By database and store, the keys and the values. */
type Records = Record<string, Record<string, [IDBValidKey[], unknown[]]>>;

/** Records can hold more than JSON does, so their copy stays in a database of its own. */
const BACKUP = "toolsweep-backup";
const CREDENTIAL = /token|jwt|credential|auth(?!or)|firebaseLocalStorage/i;
const HANDLE = /^(?=.*\d)"?[\w.:/=+-]{8,}"?$/;

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Calls `use` with each store of the app's databases, but for those that hold its login. */
async function eachStore(
  mode: IDBTransactionMode,
  use: (database: string, store: IDBObjectStore) => Promise<unknown>,
): Promise<void> {
  for (const { name } of await indexedDB.databases()) {
    if (!name || name === BACKUP || CREDENTIAL.test(name)) continue;
    const database = await resultOf(indexedDB.open(name));
    for (const store of Array.from(database.objectStoreNames))
      await use(name, database.transaction(store, mode).objectStore(store));
    database.close();
  }
}

async function readRecords(): Promise<Records> {
  const records: Records = {};
  await eachStore("readonly", async (database, store) => {
    const content = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    if (content[0].length > 0) (records[database] ??= {})[store.name] = content;
  });
  return records;
}

async function withBackup<T>(use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const opening = indexedDB.open(BACKUP);
  opening.onupgradeneeded = () => opening.result.createObjectStore(BACKUP);
  const database = await resultOf(opening);
  const result = await resultOf(use(database.transaction(BACKUP, "readwrite").objectStore(BACKUP)));
  database.close();
  return result;
}

/** For comparing and searching only. */
export async function storedText(usesDatabase: boolean): Promise<string> {
  if (!usesDatabase) return stored();
  const records = await readRecords();
  const plain = (_key: string, value: unknown) => (typeof value === "bigint" ? `${value}` : value);
  return stored() + (Object.keys(records)[0] ? JSON.stringify(records, plain) : "");
}

function writeStorage(content: WebStorage): void {
  localStorage.clear();
  sessionStorage.clear();
  for (const [name, value] of content.local) localStorage.setItem(name, value);
  for (const [name, value] of content.session) sessionStorage.setItem(name, value);
}

/** What `restoreStorage` takes. `slot` names the copy of the databases, if any are in use. */
export async function saveStorage(slot: string, usesDatabase: boolean) {
  if (usesDatabase) {
    const records = await readRecords();
    await withBackup((store) => store.put(records, slot));
  }
  return { origin, local: Object.entries(localStorage), session: Object.entries(sessionStorage) };
}

/**
 * Credentials keep their present value, as the server may have replaced them. So do ids, if
 * `keepsHandles`, since a page may need one to find what it has just made on the server.
 */
export async function restoreStorage(
  saved: WebStorage,
  keepsHandles: boolean,
  slot: string,
  usesDatabase: boolean,
): Promise<void> {
  const stays = ([name, value]: [string, string]) =>
    CREDENTIAL.test(name) || (keepsHandles && HANDLE.test(value));
  writeStorage({
    local: [...saved.local, ...Object.entries<string>(localStorage).filter(stays)],
    session: [...saved.session, ...Object.entries<string>(sessionStorage).filter(stays)],
  });
  if (!usesDatabase) return;

  const records = await withBackup<Records | undefined>((store) => store.get(slot));
  await eachStore("readwrite", (database, store) => {
    const [keys, values] = records?.[database]?.[store.name] ?? [[], []];
    store.clear();
    values.forEach((value, at) => store.put(value, store.keyPath === null ? keys[at] : undefined));
    return resultOf(store.count());
  });
}

// One entry of `origins` in a Playwright storage state, with sessionStorage added.

interface Item {
  name: string;
  value: string;
}

interface Keyed {
  name: string;
  keyPath?: string;
  keyPathArray?: string[];
}

interface StoredTable extends Keyed {
  autoIncrement: boolean;
  indexes: (Keyed & { multiEntry: boolean; unique: boolean })[];
  records: { key?: IDBValidKey; value?: unknown }[];
}

interface StoredDatabase {
  name: string;
  version: number;
  stores: StoredTable[];
}

interface StoredOrigin {
  localStorage?: Item[];
  sessionStorage?: Item[];
  indexedDB?: StoredDatabase[];
}

export async function saveOrigin() {
  const itemsOf = (store: Storage) =>
    Object.entries(store).map(([name, value]): Item => ({ name, value: String(value) }));
  return {
    origin: location.origin,
    localStorage: itemsOf(localStorage),
    sessionStorage: itemsOf(sessionStorage),
    isEmpty: localStorage.length + sessionStorage.length === 0,
    hasDatabases: (await indexedDB.databases()).length > 0,
  };
}

function finished(request: IDBOpenDBRequest): Promise<IDBDatabase | undefined> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error(`IndexedDB: ${request.error?.name}`));
  });
}

async function restoreDatabase({ name, version, stores }: StoredDatabase): Promise<void> {
  const pathOf = (keyed: Keyed) => keyed.keyPathArray ?? keyed.keyPath;
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const table of stores) {
      const options = { keyPath: pathOf(table) ?? null, autoIncrement: table.autoIncrement };
      const store = opening.result.createObjectStore(table.name, options);
      for (const index of table.indexes) store.createIndex(index.name, pathOf(index) ?? "", index);
      // Playwright writes values that JSON cannot hold in a format of its own, which is left out.
      for (const record of table.records) if ("value" in record) store.put(record.value, record.key);
    }
  };
  (await finished(opening))?.close();
}

/** Replaces all that the origin has stored. The app itself must not be running. */
export async function restoreOrigin(saved: StoredOrigin): Promise<void> {
  localStorage.clear();
  sessionStorage.clear();
  for (const { name, value } of saved.localStorage ?? []) localStorage.setItem(name, value);
  for (const { name, value } of saved.sessionStorage ?? []) sessionStorage.setItem(name, value);
  for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name ?? "");
  for (const database of saved.indexedDB ?? []) await restoreDatabase(database);
}

import { createContext, useContext, useState, type ReactNode } from 'react';

const COMPACT_ROWS_KEY = 'helpdesk.compactRows';

interface Preferences {
  compactRows: boolean;
  setCompactRows: (compact: boolean) => void;
}

const PreferencesContext = createContext<Preferences | null>(null);

export function PreferencesProvider({ children }: { children: ReactNode }) {
  const [compactRows, setCompact] = useState(() => localStorage.getItem(COMPACT_ROWS_KEY) === 'true');

  function setCompactRows(compact: boolean) {
    localStorage.setItem(COMPACT_ROWS_KEY, String(compact));
    setCompact(compact);
  }

  return <PreferencesContext.Provider value={{ compactRows, setCompactRows }}>{children}</PreferencesContext.Provider>;
}

export function usePreferences() {
  const preferences = useContext(PreferencesContext);
  if (!preferences) throw new Error('usePreferences needs a PreferencesProvider');
  return preferences;
}

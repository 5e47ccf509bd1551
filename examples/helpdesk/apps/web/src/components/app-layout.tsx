import { Button } from '@helpdesk/ui';
import { NavLink, Outlet } from 'react-router-dom';

import { useAnnouncement } from '@/features/announcement/api';
import { useSignOut, useUser } from '@/features/auth/api';
import { RequireRole } from '@/features/auth/guards';

export function AppLayout() {
  const user = useUser();
  const signOut = useSignOut();
  const { data: announcement } = useAnnouncement();

  return (
    <>
      <header className="topbar">
        <strong>Helpdesk</strong>
        <nav>
          <NavLink to="/tickets">Tickets</NavLink>
          <NavLink to="/settings">Settings</NavLink>
          <RequireRole role="admin">
            <NavLink to="/admin">Administration</NavLink>
          </RequireRole>
        </nav>
        <span className="muted">{user?.name}</span>
        <Button onClick={() => signOut.mutate()}>Sign out</Button>
      </header>
      {announcement && <p className={`banner banner-${announcement.tone}`}>{announcement.message}</p>}
      <main>
        <Outlet />
      </main>
    </>
  );
}

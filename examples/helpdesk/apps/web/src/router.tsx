import { createBrowserRouter, Navigate } from 'react-router-dom';

import { AppLayout } from '@/components/app-layout';
import { RequireAuth, RequireRole } from '@/features/auth/guards';
import { AdminPage } from '@/pages/admin';
import { LoginPage } from '@/pages/login';
import { SettingsPage } from '@/pages/settings';
import { TicketPage } from '@/pages/ticket';
import { TicketsPage } from '@/pages/tickets';

export const router = createBrowserRouter([
  { path: '/login', element: <LoginPage /> },
  {
    path: '/',
    element: (
      <RequireAuth>
        <AppLayout />
      </RequireAuth>
    ),
    children: [
      { index: true, element: <Navigate to="/tickets" replace /> },
      { path: 'tickets', element: <TicketsPage /> },
      { path: 'tickets/:ticketId', element: <TicketPage /> },
      { path: 'settings', element: <SettingsPage /> },
      {
        path: 'admin',
        element: (
          <RequireRole role="admin" fallback={<p>Only admins can open this page.</p>}>
            <AdminPage />
          </RequireRole>
        ),
      },
    ],
  },
]);

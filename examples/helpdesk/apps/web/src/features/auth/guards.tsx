import type { ReactNode } from 'react';
import { Navigate } from 'react-router-dom';

import { useSession, useUser, type Role } from './api';

export function RequireAuth({ children }: { children: ReactNode }) {
  const session = useSession();
  if (session.isPending) return null;
  if (!session.data?.user) return <Navigate to="/login" replace />;
  return <>{children}</>;
}

interface RequireRoleProps {
  role: Role;
  fallback?: ReactNode;
  children: ReactNode;
}

export function RequireRole({ role, fallback = null, children }: RequireRoleProps) {
  const user = useUser();
  return <>{user?.role === role ? children : fallback}</>;
}

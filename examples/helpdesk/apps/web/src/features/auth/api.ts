import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';

import { api } from '@/lib/api';

export type Role = 'admin' | 'member' | 'viewer';

export interface User {
  id: string;
  name: string;
  email: string;
  role: Role;
  signature: string;
}

interface Session {
  user: User | null;
}

export const sessionKey = ['session'];

export function useSession() {
  return useQuery({ queryKey: sessionKey, queryFn: () => api.get<Session>('/session'), staleTime: Infinity });
}

export function useUser() {
  return useSession().data?.user ?? null;
}

/** Viewers may read and star tickets, but not change them. The server checks this again. */
export function useCanWrite() {
  return useUser()?.role !== 'viewer';
}

/** Whether the user may remove something that `ownerId` wrote. The server checks this again. */
export function useCanRemove(ownerId: string) {
  const user = useUser();
  return user?.role === 'admin' || user?.id === ownerId;
}

export function useSignIn() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: (credentials: { email: string; password: string }) => api.post<Session>('/session', credentials),
    onSuccess: (session) => queryClient.setQueryData(sessionKey, session),
  });
}

export function useSignOut() {
  return useMutation({
    mutationFn: () => api.delete('/session'),
    // A full page load drops everything cached for this user.
    onSuccess: () => window.location.assign('/login'),
  });
}

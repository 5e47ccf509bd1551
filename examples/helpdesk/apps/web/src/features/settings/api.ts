import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { z } from 'zod';

import { sessionKey, type User } from '@/features/auth/api';
import { api } from '@/lib/api';

export const profileSchema = z.object({
  name: z.string().trim().min(1, 'Enter a name').max(60),
  signature: z.string().max(200).optional(),
});

export type Profile = z.infer<typeof profileSchema>;

interface ApiKey {
  id: string;
  name: string;
}

export function useUpdateProfile() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: (profile: Profile) => api.patch<User>('/profile', profile),
    onSuccess: (user) => queryClient.setQueryData(sessionKey, { user }),
  });
}

export function useApiKeys() {
  return useQuery({ queryKey: ['api-keys'], queryFn: () => api.get<ApiKey[]>('/api-keys') });
}

export function useCreateApiKey() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: (name: string) => api.post<ApiKey & { secret: string }>('/api-keys', { name }),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ['api-keys'] }),
  });
}

import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { z } from 'zod';

import { api } from '@/lib/api';

export const announcementSchema = z.object({
  message: z.string().trim().min(1, 'Enter a message').max(160),
  tone: z.enum(['info', 'warning']),
});

export type Announcement = z.infer<typeof announcementSchema>;

const announcementKey = ['announcement'];

export function useAnnouncement() {
  return useQuery({ queryKey: announcementKey, queryFn: () => api.get<Announcement>('/announcement') });
}

export function useUpdateAnnouncement() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: (announcement: Announcement) => api.put<Announcement>('/announcement', announcement),
    onSuccess: (saved) => queryClient.setQueryData(announcementKey, saved),
  });
}

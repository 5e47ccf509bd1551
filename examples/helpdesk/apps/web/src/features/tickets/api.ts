import { keepPreviousData, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { z } from 'zod';

import { api } from '@/lib/api';

export const newTicketSchema = z.object({
  subject: z.string().trim().min(3, 'Say in a few words what is wrong').max(120),
  description: z.string().max(2000).optional(),
  priority: z.enum(['low', 'normal', 'high']),
  blocking: z.boolean().optional(),
});

export type NewTicket = z.infer<typeof newTicketSchema>;

export interface Ticket extends Required<NewTicket> {
  id: string;
  status: 'open' | 'closed';
  requester: string;
  requesterId: string;
  starred: boolean;
}

export function useTickets(filters: URLSearchParams) {
  return useQuery({
    queryKey: ['tickets', 'list', filters.toString()],
    queryFn: () => api.get<Ticket[]>(`/tickets?${filters}`),
    placeholderData: keepPreviousData,
  });
}

export function useTicket(id: string) {
  return useQuery({ queryKey: ['tickets', id], queryFn: () => api.get<Ticket>(`/tickets/${id}`) });
}

function useRefreshTickets() {
  const queryClient = useQueryClient();
  return () => queryClient.invalidateQueries({ queryKey: ['tickets'] });
}

export function useCreateTicket() {
  return useMutation({
    mutationFn: (ticket: NewTicket) => api.post<Ticket>('/tickets', ticket),
    onSuccess: useRefreshTickets(),
  });
}

export function useStarTicket() {
  return useMutation({
    mutationFn: ({ id, starred }: Pick<Ticket, 'id' | 'starred'>) => api.put(`/tickets/${id}/star`, { starred }),
    onSuccess: useRefreshTickets(),
  });
}

export function useCloseTicket() {
  return useMutation({
    mutationFn: (id: string) => api.post(`/tickets/${id}/close`),
    onSuccess: useRefreshTickets(),
  });
}

export function useDeleteTicket() {
  return useMutation({
    mutationFn: (id: string) => api.delete(`/tickets/${id}`),
    onSuccess: useRefreshTickets(),
  });
}

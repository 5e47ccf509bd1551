import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';

import { api } from '@/lib/api';

export interface Comment {
  id: string;
  ticketId: string;
  author: string;
  authorId: string;
  body: string;
}

export function useComments(ticketId: string) {
  return useQuery({
    queryKey: ['comments', ticketId],
    queryFn: () => api.get<Comment[]>(`/tickets/${ticketId}/comments`),
  });
}

export function useCommentActions(ticketId: string) {
  const queryClient = useQueryClient();
  const onSuccess = () => queryClient.invalidateQueries({ queryKey: ['comments', ticketId] });

  const addComment = useMutation({
    mutationFn: (body: string) => api.post<Comment>(`/tickets/${ticketId}/comments`, { body }),
    onSuccess,
  });
  const deleteComment = useMutation({ mutationFn: (id: string) => api.delete(`/comments/${id}`), onSuccess });

  return { addComment, deleteComment };
}

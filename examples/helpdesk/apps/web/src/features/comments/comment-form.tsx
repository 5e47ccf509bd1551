import { Alert, Button, TextArea } from '@helpdesk/ui';
import { zodResolver } from '@hookform/resolvers/zod';
import { useForm } from 'react-hook-form';
import { z } from 'zod';

import { useCommentActions } from './api';

const commentSchema = z.object({ body: z.string().trim().min(1, 'Write something first').max(1000) });

type CommentValues = z.infer<typeof commentSchema>;

export function CommentForm({ ticketId }: { ticketId: string }) {
  const { addComment } = useCommentActions(ticketId);
  const form = useForm<CommentValues>({ resolver: zodResolver(commentSchema), defaultValues: { body: '' } });

  function onSubmit({ body }: CommentValues) {
    addComment.mutate(body, { onSuccess: () => form.reset() });
  }

  return (
    <form onSubmit={form.handleSubmit(onSubmit)}>
      <TextArea label="Your comment" error={form.formState.errors.body?.message} {...form.register('body')} />
      <Alert error={addComment.error} />
      <div className="actions">
        <Button type="submit" variant="primary" loading={addComment.isPending}>
          Add comment
        </Button>
      </div>
    </form>
  );
}

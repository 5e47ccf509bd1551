import { Alert, Button } from '@helpdesk/ui';

import { useCanRemove } from '@/features/auth/api';

import { useCommentActions, useComments, type Comment } from './api';

function CommentItem({ comment }: { comment: Comment }) {
  const canRemove = useCanRemove(comment.authorId);
  const { deleteComment } = useCommentActions(comment.ticketId);

  const handleDelete = () => {
    if (window.confirm('Delete this comment?')) deleteComment.mutate(comment.id);
  };

  return (
    <li>
      <div>
        <strong>{comment.author}</strong>
        <p>{comment.body}</p>
        <Alert error={deleteComment.error} />
      </div>
      {canRemove && (
        <Button variant="ghost" loading={deleteComment.isPending} onClick={handleDelete}>
          Delete comment
        </Button>
      )}
    </li>
  );
}

export function CommentList({ ticketId }: { ticketId: string }) {
  const { data: comments = [] } = useComments(ticketId);

  return (
    <ul className="rows">
      {comments.map((comment) => (
        <CommentItem key={comment.id} comment={comment} />
      ))}
    </ul>
  );
}

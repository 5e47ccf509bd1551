import { db } from '@/lib/requests';

export async function DELETE(_: Request, { params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  db.requests = db.requests.filter((request) => request.id !== id);
  return new Response(null, { status: 204 });
}
